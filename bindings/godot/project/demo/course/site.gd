## A loop in a valley, over road, dirt, sand, mud and snow. Points on it are (x, z).

const SAMPLES := 401
const SIZE := 500.0  # m
const PAINTED := 200.0  # m
const PIXELS := 2000
const GRASS := "grenville_loam_24"
const COLORS: Dictionary[String, Color] = {
	GRASS: Color("5a6e38"),
	"asphalt": Color("404045"),
	"dirt_road": Color("947352"),
	"dry_sand": Color("ccad7a"),
	"mud": Color("47321d"),
	"snow_us": Color("b8bfc9"),
}

const BENDS: Array[Vector2] = [
	Vector2(-42, 30),
	Vector2(-42, 0),
	Vector2(-42, -30),
	Vector2(-28, -55),
	Vector2(0, -62),
	Vector2(28, -52),
	Vector2(44, -24),
	Vector2(42, 8),
	Vector2(26, 36),
	Vector2(2, 56),
	Vector2(-28, 54),
]
## In the order of the loop, which is dirt wherever they leave it bare. `from` and `to` are in
## metres along it, and `rise` is the height of the ground in the middle.
const STRETCHES: Array[Dictionary] = [
	{name = "road", soil = "asphalt", from = 0, to = 70, width = 7.0, rise = 0.0},
	{name = "dirt", soil = "dirt_road", from = 74, to = 140, width = 6.0, rise = 3.5},
	{name = "sand", soil = "dry_sand", from = 158, to = 192, width = 26.0, rise = 1.2},
	{name = "mud", soil = "mud", from = 224, to = 238, width = 13.0, rise = -0.4},
	{name = "snow", soil = "snow_us", from = 278, to = 304, width = 26.0, rise = 2.0},
]

var loop := Curve2D.new()

var _noise := FastNoiseLite.new()


func _init() -> void:
	var count := BENDS.size()
	for i in count + 1:
		var tangent := (BENDS[(i + 1) % count] - BENDS[(i - 1) % count]) / 6
		loop.add_point(BENDS[i % count], -tangent, tangent)
	loop.bake_interval = 1
	_noise.seed = 7
	_noise.frequency = 0.007
	_noise.fractal_gain = 0.45


func shape(world: SulcoWorld) -> void:
	var bytes := _heights().to_byte_array()
	world.height_image = Image.create_from_data(SAMPLES, SAMPLES, false, Image.FORMAT_RF, bytes)
	world.map_size = Vector2(SIZE, SIZE)
	world.soil = GRASS
	world.soil_colors = COLORS.duplicate()
	world.soil_image = Image.new()
	world.soil_image.load_svg_from_string(_picture(), PIXELS / PAINTED)
	world.soil_image_size = Vector2(PAINTED, PAINTED)


## So many metres along the loop, facing the way that it runs. It is at a height of 0.
func place(along: float) -> Transform3D:
	var here := _point(along)
	var way := _point(along + 1) - here
	return Transform3D(Basis.looking_at(Vector3(way.x, 0, way.y)), Vector3(here.x, 0, here.y))


## How far along the loop a point is.
func along_at(point: Vector3) -> float:
	return loop.get_closest_offset(Vector2(point.x, point.z))


## The index of the stretch that a point has reached.
func stretch_at(point: Vector3) -> int:
	var along := along_at(point)
	return STRETCHES.rfind_custom(func(one: Dictionary) -> bool: return along >= start_of(one) - 1)


## Where a vehicle is put down for a stretch: on the firm ground before it.
static func start_of(stretch: Dictionary) -> float:
	return maxf(stretch.from - stretch.width / 2 - 4, 0)


func distance_from_loop(point: Vector3) -> float:
	var flat := Vector2(point.x, point.z)
	return flat.distance_to(loop.get_closest_point(flat))


func _point(along: float) -> Vector2:
	return loop.sample_baked(fposmod(along, loop.get_baked_length()), true)


## The soils, as an SVG picture in metres.
func _picture() -> String:
	var svg := '<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d">' % [PAINTED, PAINTED]
	svg += _band("dirt_road", 0, loop.get_baked_length(), 6, 0.1)
	for stretch in STRETCHES:
		if stretch.soil != "dirt_road":
			var raggedness := 0.0 if stretch.soil == "asphalt" else 0.45
			svg += _band(stretch.soil, stretch.from, stretch.to, stretch.width, raggedness)
	return svg + "</svg>"


## A row of discs, whose edges wander by a share of their radius.
func _band(soil: String, from: float, to: float, width: float, raggedness: float) -> String:
	var discs := ""
	for step in int(2 * (to - from)):
		var along := from + step / 2.0
		var wander := Vector2(_noise.get_noise_1d(25 * along), _noise.get_noise_1d(-25 * along - 99))
		var centre := _point(along) + wander * raggedness * width + PAINTED / 2 * Vector2.ONE
		var radius := width / 2 * (1 - raggedness / 2)
		discs += '<circle cx="%.2f" cy="%.2f" r="%.2f"/>' % [centre.x, centre.y, radius]
	return '<g fill="#%s">%s</g>' % [COLORS[soil].to_html(false), discs]


func _heights() -> PackedFloat32Array:
	var middles := STRETCHES.map(func(one: Dictionary) -> Vector2: return _point((one.from + one.to) / 2.0))
	var heights := PackedFloat32Array()
	for row in SAMPLES:
		for column in SAMPLES:
			var point := (Vector2(column, row) / (SAMPLES - 1) - Vector2(0.5, 0.5)) * SIZE
			var far := smoothstep(70, 250, point.length())
			var height := 34 * far + _noise.get_noise_2dv(point) * 48 * far
			if far < 0.2:
				height += _relief(point, middles)
			heights.append(height)
	return heights


## A hill or a hollow for each stretch, and bumps that leave the road alone.
func _relief(point: Vector2, middles: Array) -> float:
	var height := 0.0
	for i in STRETCHES.size():
		height += STRETCHES[i].rise * exp(-point.distance_squared_to(middles[i]) / 330)
	var dunes := exp(-point.distance_squared_to(middles[2]) / 400)
	var off_road := smoothstep(-37, -20, point.x)
	return height + off_road * (0.5 + 0.7 * dunes) * _noise.get_noise_2dv(7 * point)
