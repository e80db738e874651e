extends "case.gd"
## Wrong settings and calls give an error that names the cause.


func test_wrong_settings() -> void:
	var image := Image.create_empty(4, 4, false, Image.FORMAT_L8)
	var causes := {
		"cell is -1": {cell = -1},
		"gravity is nan": {gravity = NAN},
		"step is -0.01": {step = -0.01},
		"time_scale is 3": {pacing = SulcoWorld.Pacing.SLOW_MOTION, slow_motion = 3},
		"view_distance is 0": {view_distance = 0},
		'no soil preset named "cheese"': {soil = "cheese"},
		"back end is not built": {backend = 7},
		"res://none.png cannot be read": {height_map = "res://none.png"},
		"project.godot": {height_map = "res://project.godot"},
		"size": {height_image = image},
		"height_image is empty": {height_image = Image.new()},
		"soil_image is empty": {soil_image = Image.new()},
		"no pixel in any of the soil_colors": {soil_image = image, map_size = Vector2.ONE},
		"only one may be": {height_image = image, height_map = "res://tests/slope.asc"},
		'the rover is "tank"': {rover_model = "tank"},
		"res://none.urdf cannot be read": {rover_model = "res://none.urdf"},
		"slope.asc": {rover_model = "res://tests/slope.asc"},
	}
	for cause: String in causes:
		expect_error(cause)
		var world := add_world(causes[cause])
		check(cause in "".join(world._get_configuration_warnings()), "the editor warns: " + cause)
		check(world.rover == null, "there is no rover with: " + cause)
	await seconds(0.1)


func test_a_scaled_world_has_a_warning() -> void:
	var world := add_world({rotation = Vector3(0, 2, 0)})
	check(world._get_configuration_warnings().is_empty(), "a turned world has none")
	world.scale *= 2
	check("scaled" in "".join(world._get_configuration_warnings()), "a scaled one has")


func test_wrong_calls_leave_the_world_running() -> void:
	var world := add_world()
	world.rover.drive(0.5)
	expect_error("speed is nan")
	check(not world.rover.drive(NAN), "a speed of NaN is refused")
	expect_error("placement x")
	check(world.spawn("viper", Vector3(INF, 0, 0)) == null, "a rover at infinity is refused")
	expect_error('no soil preset named "cheese"')
	check(not world.paint(Vector3.ZERO, 1, "cheese"), "an unknown soil is refused")
	expect_error("rock radius is -1")
	check(not world.add_rock(Vector3.ZERO, -1, 1), "a negative rock is refused")
	await seconds(1)
	check(world.rover.position.z < -0.3, "the rover kept its command")


func test_a_godot_of_the_other_precision_refuses_the_library() -> void:
	var text := FileAccess.get_file_as_string("res://addons/sulco/sulco.gdextension")
	var path := "user://other_precision.gdextension"
	var file := FileAccess.open(path, FileAccess.WRITE)
	file.store_string(text.replace(".single", ".double"))
	file.close()
	expect_error("No GDExtension library found")
	expect_error("library not found")
	check_equal(GDExtensionManager.load_extension(path), GDExtensionManager.LOAD_STATUS_FAILED, "the status")
	DirAccess.remove_absolute(path)


func test_a_world_that_is_not_ready() -> void:
	var world := SulcoWorld.new()
	expect_error("not ready yet")
	check(world.spawn("viper") == null, "it has no rover to give")
	world.free()
