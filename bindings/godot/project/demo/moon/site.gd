## The lie of the land: a cratered slope that rises toward -z, in a ring of hills.

const SAMPLES := 641
const SIZE := 400.0  # m
const SPACING := SIZE / (SAMPLES - 1)
const MIDDLE := SIZE / 2 * Vector2.ONE

const TRAP := Vector3(1, 0, -13)
const TRAP_RADIUS := 4.2
const TRAP_SOIL := "chrono_viper_demo"
const BEACONS: Array[Vector3] = [
	Vector3(2, 0, -21), Vector3(-17, 0, -33), Vector3(12, 0, -48), Vector3(0, 0, 0)
]


static func shape(world: SulcoWorld) -> void:
	var heights := _hills()
	_dig(heights, Vector2(TRAP.x, TRAP.z), TRAP_RADIUS + 1, 0.6)
	_dig(heights, Vector2(-17, -33), 9, 1.5)
	var random := RandomNumberGenerator.new()
	random.seed = 11
	for crater in 420:
		var centre := Vector2.from_angle(random.randf() * TAU) * random.randf_range(14, 150)
		var radius := 1.5 + centre.length() / 9 * random.randf() ** 5
		if centre.distance_to(Vector2(TRAP.x, TRAP.z)) > 12:
			_dig(heights, centre, radius, radius * random.randf_range(0.08, 0.2))
	var bytes := heights.to_byte_array()
	world.height_image = Image.create_from_data(SAMPLES, SAMPLES, false, Image.FORMAT_RF, bytes)
	world.map_size = Vector2(SIZE, SIZE)


static func pour_sand(world: SulcoWorld) -> void:
	world.paint(TRAP, TRAP_RADIUS - 1, TRAP_SOIL)
	var shore := FastNoiseLite.new()
	shore.frequency = 0.5
	for patch in 240:
		var outward := Vector3.FORWARD.rotated(Vector3.UP, TAU * patch / 240)
		var reach := TRAP_RADIUS + 1.4 * shore.get_noise_3dv(1.5 * outward)
		for back: float in [0.25, 1.1]:
			world.paint(TRAP + outward * (reach - back), back, TRAP_SOIL)


static func _hills() -> PackedFloat32Array:
	var noise := FastNoiseLite.new()
	noise.seed = 5
	noise.frequency = 0.008
	noise.fractal_octaves = 6
	noise.fractal_gain = 0.45
	var heights := PackedFloat32Array()
	for row in SAMPLES:
		for column in SAMPLES:
			var point := Vector2(column, row) * SPACING - MIDDLE
			var far := smoothstep(45, 200, point.length())
			var slope := -2.6 * tanh(point.y / 30)
			heights.append(slope + 7 * far + noise.get_noise_2dv(point) * (2 + 13 * far))
	return heights


## A bowl inside a rim that fades out at twice its radius.
static func _dig(heights: PackedFloat32Array, centre: Vector2, radius: float, depth: float) -> void:
	var at := (centre + MIDDLE) / SPACING
	var reach := 2 * radius / SPACING
	for row in range(maxi(0, ceili(at.y - reach)), mini(SAMPLES, ceili(at.y + reach))):
		for column in range(maxi(0, ceili(at.x - reach)), mini(SAMPLES, ceili(at.x + reach))):
			var out := at.distance_to(Vector2(column, row)) * SPACING / radius
			var bowl := 1.3 * smoothstep(0, 1, out ** 1.5) - 1
			heights[row * SAMPLES + column] += depth * bowl * smoothstep(2, 1, out)
