extends "rover_case.gd"

const CHRONO := SulcoWorld.Backend.CHRONO


func test_four_wheels() -> void:
	await appears_and_drives({backend = CHRONO, rover_model = "viper"}, 4, 22)


func test_eight_wheels() -> void:
	await appears_and_drives({backend = CHRONO, rover_model = "eight_wheeler"}, 8, 24)


func test_a_removed_rover_takes_its_nodes() -> void:
	await removes_nodes(CHRONO)


func test_freeing_the_world_in_mid_run() -> void:
	await frees_cleanly(CHRONO)


func test_a_truck() -> void:
	await drives_a_truck(SulcoWorld.Backend.CHRONO)


func test_the_demo_goes_on_when_its_tracked_vehicle_is_refused() -> void:
	var course: Node3D = preload("res://demo/course/course.tscn").instantiate()
	course.get_node("World").backend = SulcoWorld.Backend.CHRONO
	course.model = "m113"
	expect_error("has tracks")
	add_child(course)
	await seconds(0.2)
	await hold(KEY_1, 0.05)
	check_equal(course.world.rover.item_name, "pickup", "the next vehicle")
