// A rover's skin: bare metal, crumpled foil or solar cells.
shader_type spatial;

const int FOIL = 1;
const int CELLS = 2;

uniform vec3 color : source_color;
uniform int finish;

varying vec3 point;
varying vec3 facing;

vec3 scatter(vec3 cell) {
	vec3 p = fract(cell * vec3(0.1031, 0.103, 0.0973));
	p += dot(p, p.yxz + 33.33);
	return fract((p.xxy + p.yxx) * p.zyx) - 0.5;
}

// A tilt that is the same all over each of many small facets.
vec3 crumple(vec3 p) {
	float nearest = 9.0;
	vec3 tilt = vec3(0.0);
	for (int i = 0; i < 8; i++) {
		vec3 cell = floor(p) + vec3(ivec3(i & 1, (i >> 1) & 1, i >> 2));
		float gap = distance(p, cell + 0.7 * scatter(cell));
		if (gap < nearest) {
			nearest = gap;
			tilt = scatter(cell + 17.0);
		}
	}
	return tilt;
}

void vertex() {
	point = VERTEX;
	facing = abs(NORMAL);
}

void fragment() {
	ALBEDO = min(color, vec3(0.66));  // White would burn out in this sun.
	METALLIC = 0.2;
	ROUGHNESS = 0.5;
	if (finish == FOIL) {
		vec3 tilt = crumple(point * vec3(16.0, 16.0, 9.0)) + 0.6 * crumple(point * 37.0);
		NORMAL = normalize(NORMAL + 0.22 * tilt);
		ALBEDO = color * vec3(0.95, 0.88, 0.78) * (1.0 + 0.1 * tilt.x);
		METALLIC = 0.55;
		ROUGHNESS = 0.38;
	} else if (finish == CELLS) {
		vec3 cell = point / vec3(0.125, 0.127, 0.108);
		vec3 edge = smoothstep(0.465 - fwidth(cell), 0.465 + fwidth(cell), abs(fract(cell) - 0.5));
		float seam = clamp(dot(edge, 1.0 - facing), 0.0, 1.0);
		ALBEDO = mix(color * (1.0 + 0.3 * scatter(floor(cell)).x), vec3(0.6), 0.7 * seam);
		ROUGHNESS = 0.25;
	}
}
