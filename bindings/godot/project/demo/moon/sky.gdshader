// Stars and the Earth, over a Moon that lights the rover from below.
shader_type sky;

const vec3 EARTH = vec3(-0.37, 0.113, -0.92);
const float EARTH_RADIUS = 0.035;  // Twice what it is.

float scatter(vec3 cell) {
	vec3 p = fract(cell * 0.1031);
	p += dot(p, p.zyx + 31.32);
	return fract((p.x + p.y) * p.z);
}

float noise(vec3 p) {
	vec3 share = smoothstep(0.0, 1.0, fract(p));
	float sum = 0.0;
	for (int i = 0; i < 8; i++) {
		vec3 corner = vec3(ivec3(i & 1, (i >> 1) & 1, i >> 2));
		vec3 weight = mix(1.0 - share, share, corner);
		sum += weight.x * weight.y * weight.z * scatter(floor(p) + corner);
	}
	return sum;
}

float billows(vec3 p) {
	return 0.55 * noise(p) + 0.3 * noise(2.3 * p) + 0.15 * noise(5.1 * p);
}

vec3 stars(vec3 way) {
	vec3 p = way * 190.0;
	float brightness = pow(scatter(floor(p)), 70.0);
	return vec3(0.8, 0.85, 1.0) * brightness * smoothstep(0.33, 0.05, length(fract(p) - 0.5));
}

vec3 earth(vec3 normal, vec3 sun, float rim) {
	float land = smoothstep(0.55, 0.58, billows(2.2 * normal + 9.0));
	float cloud = smoothstep(0.48, 0.7, billows(vec3(3.0, 6.0, 3.0) * normal + 40.0));
	vec3 color = mix(mix(vec3(0.08, 0.25, 0.62), vec3(0.45, 0.45, 0.28), land), vec3(1.0), cloud);
	color = mix(color, vec3(0.4, 0.65, 1.0), 0.7 * pow(rim, 5.0));
	return color * (0.04 + smoothstep(-0.1, 0.5, dot(normal, sun)));
}

void sky() {
	vec3 offset = (EYEDIR - normalize(EARTH)) / EARTH_RADIUS;
	float rim = length(offset);
	COLOR = AT_CUBEMAP_PASS ? vec3(0.45) * smoothstep(0.25, -0.1, EYEDIR.y) : stars(EYEDIR);
	if (rim < 1.0) {
		vec3 normal = offset - normalize(EARTH) * sqrt(1.0 - rim * rim);
		COLOR = earth(normal, LIGHT0_DIRECTION, rim) * smoothstep(1.0, 0.96, rim);
	}
}
