extends "case.gd"
## Run from the pack of a new project, that has the manual's scripts.


func test_the_manuals_script_drives() -> void:
	var main: Node3D = load("res://manual_1.gd").new()
	add_child(main)
	Input.action_press(&"ui_up")
	Input.action_press(&"ui_left")
	await seconds(3)
	var rover: SulcoRover = main.world.rover
	check(rover.position.z < -2 and rover.position.x < -0.5, "it drove ahead and to the left")
	check(get_viewport().get_camera_3d().is_position_in_frustum(rover.position), "it is in view")


func test_the_manuals_truck_drives() -> void:
	var main: Node3D = load("res://manual_2.gd").new()
	add_child(main)
	Input.action_press(&"ui_up")
	await seconds(4)
	var now: Dictionary = main.world.rover.telemetry()
	check(now.speed > 5, "it is at %f m/s" % now.speed)
	check_equal(now.powertrain.gear, 1, "the gear of its manual gearbox")


func test_files_are_read_from_the_pack() -> void:
	var world := add_world(
		{rover_model = "res://tests/cart/urdf/cart.urdf", height_map = "res://tests/slope.asc"}
	)
	check_near(world.height_at(Vector3.ZERO), 2, 1e-4, "the map's height")
	check_equal(items_of(world, "body")[0].get_child_count(), 1, "the number of the body's meshes")
