// Flies each clod of thrown soil along its parabola, and lets each puff of dust slow, swell and fade.
shader_type spatial;
render_mode skip_vertex_transform, cull_disabled, depth_draw_never, specular_disabled;

const float DUST_LIFE = 1.8;  // s
const float DUST_DRAG = 3.0;  // 1/s

uniform float now;
uniform float gravity;

varying float softness;

void vertex() {
	// The world's node is level, so the lengths and heights of these columns survive its transform.
	vec3 launch = MODEL_MATRIX[0].xyz;
	float age = max(now - MODEL_MATRIX[1].y, 0.0);
	float size = length(MODEL_MATRIX[1].xz);
	bool is_dust = MODEL_MATRIX[2].y < 0.0;

	vec3 flown = launch * age - vec3(0.0, 0.5 * gravity * age * age, 0.0);
	softness = 0.15;
	if (is_dust) {
		flown = launch * (1.0 - exp(-DUST_DRAG * age)) / DUST_DRAG + vec3(0.0, 0.25 * age, 0.0);
		size = age < DUST_LIFE ? size * (8.0 + 30.0 * age) : 0.0;
		COLOR.a = 0.2 * smoothstep(0.0, 0.1, age) * (1.0 - smoothstep(0.0, DUST_LIFE, age));
		softness = 1.0;
	} else if (flown.y < -0.5) {
		size = 0.0;
	}
	VERTEX = (VIEW_MATRIX * vec4(MODEL_MATRIX[3].xyz + flown, 1.0)).xyz + VERTEX * size;
	NORMAL = VIEW_MATRIX[1].xyz;
}

void fragment() {
	ALBEDO = OUTPUT_IS_SRGB ? COLOR.rgb : pow(COLOR.rgb, vec3(2.2));
	ALPHA = COLOR.a * (1.0 - smoothstep(1.0 - softness, 1.0, 2.0 * length(UV - 0.5)));
}
