// Presses a tyre's rubber onto a plane under its hub, and bulges its walls by what they lose in height.
shader_type spatial;

uniform float radius;
uniform float rim_radius;
uniform float deflection;
uniform vec3 up = vec3(0.0, 1.0, 0.0);

void vertex() {
	float reach = length(VERTEX.yz);
	float height = max(radius - rim_radius, 1e-3);
	float share = clamp((reach - rim_radius) / height, 0.0, 1.0);  // From the rim to the tread.
	vec2 outward = VERTEX.yz / max(reach, 1e-6);
	float downward = -dot(outward, normalize((up * mat3(MODEL_MATRIX)).yz + 1e-6));
	float lost = max(radius - (radius - deflection) / max(downward, 1e-3), 0.0);
	VERTEX.yz -= outward * lost * share;
	float bulge = deflection * smoothstep(0.6, 1.0, downward) * sin(2.8 * share);
	VERTEX.x += 0.6 * bulge * clamp(4.0 * VERTEX.x / height, -1.0, 1.0);
}

void fragment() {
	ALBEDO = OUTPUT_IS_SRGB ? COLOR.rgb : pow(COLOR.rgb, vec3(2.2));
	ROUGHNESS = COLOR.r > 0.3 ? 0.45 : 0.85;
}
