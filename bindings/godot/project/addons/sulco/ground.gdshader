// Lifts one chunk's grid by its texture, and shades pressed soil dark and smooth, loose soil light
// and rough.
shader_type spatial;
render_mode diffuse_lambert;

const int QUADS = 64;

uniform sampler2D texels : filter_nearest, repeat_disable;  // Height, lift, compaction, and soil plus wetness.
uniform float spacing;
uniform ivec4 seams = ivec4(1);
uniform vec4 palette[64] : source_color;
uniform vec2 finishes[64];  // How bumpy each soil is, and how wet.
uniform int last_soil;  // Rock.
uniform sampler2D grain : filter_linear_mipmap_anisotropic, repeat_enable;

varying vec3 soil_color;
varying vec2 finish;
varying vec2 place;
varying float pressed;
varying float heaped;

vec4 texel(ivec2 at) {
	return texelFetch(texels, at + 1, 0);
}

int soil_of(vec4 ground) {
	return min(int(ground.a), last_soil);
}

// On an edge, slides a vertex to one that the neighbour has too.
ivec2 stitched(ivec2 at) {
	int along_y = at.x == 0 ? seams.x : (at.x == QUADS ? seams.y : 1);
	int along_x = at.y == 0 ? seams.z : (at.y == QUADS ? seams.w : 1);
	return at - at % ivec2(along_x, along_y);
}

void vertex() {
	ivec2 at = stitched(ivec2(round(vec2(VERTEX.x, -VERTEX.z))));
	vec4 here = texel(at);
	float rise_x = texel(at + ivec2(1, 0)).r - texel(at - ivec2(1, 0)).r;
	float rise_y = texel(at + ivec2(0, 1)).r - texel(at - ivec2(0, 1)).r;
	VERTEX = vec3(float(at.x) * spacing, here.r, -float(at.y) * spacing);
	NORMAL = normalize(vec3(-rise_x, 2.0 * spacing, rise_y));

	soil_color = 0.2 * palette[soil_of(here)].rgb;
	for (int i = 0; i < 4; i++) {
		soil_color += 0.2 * palette[soil_of(texel(at + 2 * ivec2(i & 1, i >> 1) - 1))].rgb;
	}
	finish = finishes[soil_of(here)];
	finish.y = max(finish.y, fract(here.a));
	soil_color *= 1.0 - 0.4 * fract(here.a);
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xz;
	pressed = smoothstep(0.0, 0.006, here.b);
	heaped = int(here.a) >= last_soil ? 0.0 : smoothstep(0.0, 0.008, here.g) * (1.0 - pressed);
}

// The slope of bumps that repeat every `size` metres. Each size is turned, to hide that they do.
vec2 bumps(vec2 point, float size, float turn) {
	mat2 turned = mat2(vec2(cos(turn), sin(turn)), vec2(-sin(turn), cos(turn)));
	return (texture(grain, turned * point / size).xy * 2.0 - 1.0) * turned;
}

void fragment() {
	vec2 fine = bumps(place, 0.7, 0.0);
	vec2 coarse = bumps(place, 4.3, 0.9);
	vec2 broad = bumps(place, 31.0, 2.1);
	vec2 slope = (0.17 * fine + 0.11 * coarse) * (1.0 - 0.6 * pressed + 2.0 * heaped) + 0.1 * broad;
	NORMAL = normalize(NORMAL + mat3(VIEW_MATRIX) * vec3(slope.x, 0.0, slope.y) * finish.x);

	float mottle = 1.0 + 0.05 * (fine.x + coarse.y + broad.x) * finish.x * finish.x;
	ALBEDO = soil_color * mottle * (1.0 - 0.24 * pressed + 0.1 * heaped);
	ROUGHNESS = 1.0 - 0.68 * finish.y;
	SPECULAR = 0.22 * finish.y;
}
