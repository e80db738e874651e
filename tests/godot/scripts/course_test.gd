extends "case.gd"
## The demo's course for trucks, played through its keys.

const Autopilot := preload("res://tools/autopilot.gd")
const Course := preload("res://demo/course/course.gd")


func test_keys_work_the_truck_and_the_dashboard_follows() -> void:
	var course := _add_course()
	var world := course.world
	await hold(KEY_W, 2)
	check(world.rover.telemetry().speed > 5, "W drives forward")
	check(course.camera.is_position_in_frustum(world.rover.position), "the camera has the truck")
	await hold(KEY_S, 3)
	check_equal(world.rover.telemetry().powertrain.gear, -1, "the gear after S has stopped it")
	check(world.rover.telemetry().speed < -1, "S reverses")

	for key: Key in [KEY_T, KEY_X, KEY_X, KEY_V, KEY_F, KEY_F]:
		await hold(key, 0.05)
	await hold(KEY_G, 1)
	check(world.rover.telemetry().powertrain.gear > 1, "X holds a higher gear")
	check_equal(course.dashboard.levers().values(), ["manual", "low", "rear", "170 kPa"], "the dashboard")

	for model: String in ["hmmwv", "m113"]:
		await hold(KEY_1, 0.05)
		await hold(KEY_W, 1.5)
		check_equal(world.rover.item_name, model, "the next vehicle")
		check(world.rover.telemetry().speed > 1, "the %s drives" % model)
	await hold(KEY_2, 0.05)
	check_equal(course.site.stretch_at(world.rover.position), 1, "the next stretch")


func test_the_pickup_gets_around_over_every_soil() -> void:
	var course := _add_course()
	var truck := course.world.rover
	truck.inflate(70e3)
	course.driver.command.low_range = true
	course.driver.command.locks = SulcoCarCommand.Locks.ALL
	var soils := {}
	var along := 0.0
	while course.world.time < 90 and (along < 320 or soils.size() < 2):
		along = Autopilot.follow(course, 10)
		soils[course.world.soil_at(truck.position)] = true
		await seconds(0.05)
	for action: StringName in [&"left", &"right", &"forward"]:
		Input.action_release(action)
	check(along >= 320, "it got %f m around" % along)
	check_equal(soils.keys(), ["asphalt", "dirt_road", "dry_sand", "mud", "snow_us"], "the list of soils")


func test_tab_goes_to_the_moon_and_back() -> void:
	var course := _add_course()
	await hold(KEY_TAB, 0.05)
	course.free()
	check_equal(get_tree().current_scene.world.rover.item_name, "viper", "the other site's rover")
	await hold(KEY_TAB, 0.05)
	check_equal(get_tree().current_scene.world.rover.item_name, "pickup", "the first site's truck")
	get_tree().unload_current_scene()


func _add_course() -> Course:
	var course: Course = preload("res://demo/course/course.tscn").instantiate()
	course.get_node("World").pacing = SulcoWorld.Pacing.KEEP_UP
	course.get_node("World").view_distance = 20
	add_child(course)
	return course
