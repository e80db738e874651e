extends "case.gd"
## The ground as scripts, the GPU and Godot's bodies get it.

const Chunk := preload("res://addons/sulco/ground_chunk.gd")


func test_an_image_lies_with_its_top_toward_minus_z() -> void:
	var world := add_world({height_image = _ramp(), map_size = Vector2(40, 40), map_height = 2.0})
	check_near(world.height_at(Vector3(10, 0, 0)), 1.0 + 0.25, 1e-4, "the height at +x")
	check_near(world.height_at(Vector3(0, 0, -10)), 1.0 - 0.125, 1e-4, "the height at -z")
	var normal := Vector3(-1.0 / 40, 1, -0.5 / 40).normalized()
	check_near(world.normal_at(Vector3(9, 0, 9)).distance_to(normal), 0, 1e-4, "the normal's error")


func test_a_map_file() -> void:
	var world := add_world({height_map = "res://tests/slope.asc"})
	check_near(world.height_at(Vector3(0, 0, -10)), 3, 1e-4, "the height at -z")
	check_near(world.rover.position.y, 2.25, 0.05, "the height of the rover's hubs")


func test_edits() -> void:
	var world := add_world({soil = "lunar_regolith"})
	check(world.paint(Vector3(5, 0, 3), 1, "snow_us"), "it painted")
	check(world.add_rock(Vector3(-5, 0, 3), 0.5, 0.2), "it added a rock")
	check(world.add_crater(Vector3(5, 0, -3), 1, 0.3), "it added a crater")
	check_equal(world.soil_at(Vector3(5, 0, 3)), "snow_us", "the painted soil")
	check_equal(world.soil_at(Vector3(-5, 0, 3)), "rock", "the rock's soil")
	check_equal(world.soil_at(Vector3(5, 0, -3)), "lunar_regolith", "the crater's soil")
	check_near(world.height_at(Vector3(-5, 0, 3)), 0.2, 1e-3, "the rock's height")
	check_near(world.height_at(Vector3(5, 0, -3)), -0.3, 1e-3, "the crater's depth")


func test_a_picture_lays_out_soils() -> void:
	var colors: Dictionary[String, Color] = {"asphalt": Color.BLACK, "snow_us": Color.WHITE}
	var image := Image.create_empty(21, 21, false, Image.FORMAT_RGB8)
	image.fill(Color.GREEN)
	image.fill_rect(Rect2i(0, 0, 10, 5), Color.BLACK)
	image.fill_rect(Rect2i(10, 0, 1, 5), Color.GRAY)  # A smoothed edge.
	image.fill_rect(Rect2i(11, 0, 10, 5), Color.WHITE)
	var world := add_world({soil_image = image, soil_colors = colors, soil_image_size = Vector2(20, 20)})
	var points := [Vector3(-5, 0, -8), Vector3(0, 0, -8), Vector3(5, 0, -8), Vector3(5, 0, 8)]
	check_equal(points.map(world.soil_at), ["asphalt", "asphalt", "snow_us", "dry_sand"], "the list of soils")
	check(world.wet(points[2], 3, 0.5), "it wetted the snow")
	await frames(2)
	var chunk := _under(_shown(world), points[2])[0]
	var at := (points[2] as Vector3 - chunk.position) / chunk.spacing
	var drawn := chunk.image.get_pixel(roundi(at.x) + 1, roundi(-at.z) + 1).a
	check_near(drawn, 1 + SulcoWorld.soil_names().find("snow_us") + 0.5, 0.02, "its texel's soil and wetness")


func test_textures_hold_the_ground_with_its_ruts() -> void:
	var world := await _driven_world()
	var worst := 0.0
	var in_ruts := 0
	for chunk in _shown(world):
		for i in range(0, Chunk.TEXELS * Chunk.TEXELS, 13):
			@warning_ignore("integer_division")
			var at := Vector2i(i % Chunk.TEXELS, i / Chunk.TEXELS)
			var texel := chunk.image.get_pixelv(at)
			var point := chunk.position + Vector3(at.x - 1, 0, 1 - at.y) * chunk.spacing
			worst = maxf(worst, absf(texel.r - world.height_at(point)))
			in_ruts += int(texel.g < -0.005 and texel.b > 0)
	check_near(worst, 0, 1e-4, "the worst texel's error")
	check(in_ruts > 100, "%d texels are in ruts" % in_ruts)


func test_chunks_cover_the_view_once_and_meet_without_cracks() -> void:
	var world := await _driven_world()
	var chunks := _shown(world)
	check_equal(_under(chunks, world.rover.position)[0].spacing, world.cell, "the finest spacing")
	check(_under(chunks, Vector3(19, 0, 0))[0].spacing >= 4 * world.cell, "far ground is coarse")
	var outward: Array[Vector3] = [Vector3.LEFT, Vector3.RIGHT, Vector3.BACK, Vector3.FORWARD]
	for chunk in chunks:
		var half := chunk.spacing * Chunk.QUADS / 2
		var centre := chunk.position + Vector3(half, 0, -half)
		for edge in 4:
			var point := centre + outward[edge] * (half + 0.01) + Vector3(1e-3, 0, 1e-3)
			var beside := _under(chunks, point)
			if beside.is_empty() and point.distance_to(world.rover.position) > 20:
				continue
			check_equal(beside.size(), 1, "the number of chunks at %s" % point)
			var stride := maxi(1, roundi(beside[0].spacing / chunk.spacing))
			check_equal(chunk.seams[edge], stride, "the seam at %s" % point)


func test_only_changed_chunks_are_uploaded() -> void:
	var world := add_world({rover_model = ""})
	await frames(2)
	var uploads := world.ground.uploads
	await frames(10)
	check_equal(world.ground.uploads, uploads, "the uploads with nothing changed")
	world.add_rock(Vector3(0.64, 0, 0.64), 0.2, 0.1)
	await frames(10)
	check_equal(world.ground.uploads, uploads + 1, "the uploads after a rock within one chunk")


func test_a_prop_follows_the_ground() -> void:
	var world := add_world(
		{rover_model = "", collider = true, height_image = _ramp(), map_size = Vector2(40, 40)}
	)
	var spot := Vector3(1.9, 0, -0.7)
	var ball := RigidBody3D.new()
	var shape := CollisionShape3D.new()
	shape.shape = SphereShape3D.new()
	shape.shape.radius = 0.15
	ball.add_child(shape)
	ball.lock_rotation = true
	ball.position = spot + Vector3.UP
	add_child(ball)
	await seconds(1.5)
	var level := world.height_at(spot)
	check_near(ball.position.y, level + 0.15, 0.02, "the ball's height")
	world.add_crater(spot, 1.0, 0.3)
	await seconds(1.5)
	check_near(ball.position.y, level - 0.3 + 0.15, 0.02, "the ball's height in a new crater")


## Rises by a half toward +x and by a quarter toward +z, and is a half in the middle.
static func _ramp() -> Image:
	var image := Image.create_empty(9, 9, false, Image.FORMAT_RF)
	for y in 9:
		for x in 9:
			image.set_pixel(x, y, Color(0.5 + (x - 4) / 16.0 + (y - 4) / 32.0, 0, 0))
	return image


func _driven_world() -> SulcoWorld:
	var world := add_world({height_image = _ramp(), map_size = Vector2(40, 40)})
	world.rover.drive(1.5, 0.2)
	await seconds(4)
	world.set_physics_process(false)
	await frames(2)
	return world


static func _shown(world: SulcoWorld) -> Array[Chunk]:
	var shown: Array[Chunk] = []
	shown.assign(world.ground.chunks.values().filter(func(one: Chunk) -> bool: return one.visible))
	return shown


static func _under(chunks: Array[Chunk], point: Vector3) -> Array[Chunk]:
	return chunks.filter(
		func(chunk: Chunk) -> bool:
			var inside := (point - chunk.position) / (chunk.spacing * Chunk.QUADS)
			return Rect2(0, -1, 1, 1).has_point(Vector2(inside.x, inside.z))
	)
