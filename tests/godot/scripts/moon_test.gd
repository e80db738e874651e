extends "case.gd"
## The demo's lunar site, played through its keys and a gamepad.

const Demo := preload("res://demo/moon/moon.gd")
const Site := preload("res://demo/moon/site.gd")


func test_keys_and_a_gamepad_drive_and_switch() -> void:
	var demo: Demo = preload("res://demo/moon/moon.tscn").instantiate()
	add_child(demo)
	var world := demo.world
	check_equal(world.soil_at(Site.TRAP), Site.TRAP_SOIL, "the trap's soil")
	await hold(KEY_W, 3)
	check(world.rover.position.z < -1, "W drives forward")
	check(demo.camera.is_position_in_frustum(world.rover.position), "the camera has the rover")
	await hold(KEY_T, 0.05)
	check_near(world.rover.position.z, 0, 0.1, "the rover's z after a tow")
	check(world.time > 3, "the clock ran on")

	for key: Key in [KEY_1, KEY_2, KEY_3]:
		await hold(key, 0.05)
	check_equal(world.rover.telemetry().wheels.size(), 6, "the second rover's number of wheels")
	check_equal(world.soil_at(Vector3.ZERO), "dry_sand", "the second soil")
	check_equal(world.gravity, 3.71, "the second gravity")

	_tilt(JOY_AXIS_TRIGGER_LEFT, 1)
	_tilt(JOY_AXIS_LEFT_X, -1)
	await seconds(2)
	var now := world.rover.telemetry()
	check(now.speed < -0.5, "the left trigger reverses")
	check(now.wheels[0].steering > 0.2, "the stick steers to the left")


static func _tilt(axis: JoyAxis, value: float) -> void:
	var event := InputEventJoypadMotion.new()
	event.axis = axis
	event.axis_value = value
	Input.parse_input_event(event)
