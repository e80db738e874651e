extends "rover_case.gd"
## Tyres, powertrains and tracks on a [SulcoRover], and the soil that they throw.


func test_a_truck_shifts_brakes_and_reverses() -> void:
	await drives_a_truck(SulcoWorld.Backend.SULCO)


func test_another_powertrain_takes_the_place_of_a_trucks_own() -> void:
	var world := add_world({rover_model = "", soil = "asphalt", cell = 0.05})
	var electric := SulcoPowertrain.of("hmmwv")
	check_equal(electric.gearbox_ratios, PackedFloat64Array([5, 2.5, 1.25]), "the HMMWV's list of gears")
	electric.source = SulcoPowertrain.Source.ELECTRIC_MOTOR
	electric.gearbox_ratios = [1]
	electric.gearbox_final_drive = 10
	electric.motor_max_rpm = 1000
	electric.gearbox_upshift_rpm = 0
	var truck := world.spawn("pickup", Vector3.ZERO, 0, electric)
	truck.operate(pedals({throttle = 1}))
	await seconds(3)
	var top_speed := 1000 * TAU / 60 / 10 * 0.4
	check_near(truck.telemetry().speed, top_speed, 0.05 * top_speed, "the speed at the motor's limit")


func test_the_scripts_defaults_are_the_librarys() -> void:
	var pickup := SulcoPowertrain.of("pickup")
	var fresh := SulcoPowertrain.new()
	fresh.source = SulcoPowertrain.Source.ENGINE_AND_CONVERTER
	var described: Dictionary = SulcoCore.new().describe_model(SulcoPowertrain.Files.model("pickup"))
	for key: String in described.powertrain:
		check(key in fresh, "SulcoPowertrain has " + key)
		check_equal(fresh.get(key), pickup.get(key), key)


func test_thrown_soil_flies_back_from_a_spinning_wheel_in_a_turned_world() -> void:
	var settings := {rover_model = "pickup", cell = 0.05, position = Vector3(50, 3, 0)}
	var world := add_world(settings.merged({rotation = Vector3(0, PI / 2, 0)}))
	await seconds(0.5)
	check_equal(world.spray.clods_thrown, 0, "the number of clods at rest")
	world.rover.operate(pedals({throttle = 1, locks = SulcoCarCommand.Locks.ALL}))
	await seconds(1)
	var thrown: Dictionary = world.rover.telemetry().wheels[2].thrown
	var from_hub: Vector3 = thrown.point - items_of(world, "rear_left_wheel")[0].global_position
	check(thrown.rate > 1, "%f kg/s is thrown" % thrown.rate)
	check(from_hub.x > 0 and from_hub.length() < 0.5, "it leaves the back of the rim: %s" % from_hub)
	check(thrown.velocity.x > 0 and thrown.velocity.y > 0, "it flies back and up: %s" % thrown.velocity)
	check(world.spray.clods_thrown > 100, "%d clods are drawn" % world.spray.clods_thrown)
	check(add_world({thrown_soil = false}).spray == null, "it can be turned off")


func test_tracks_turn_on_the_spot_and_their_shoes_run() -> void:
	var world := add_world({rover_model = "m113", soil = "lete_sand", cell = 0.05})
	var shoes := items_of(world, "*_shoe_*")
	check(shoes.size() > 100, "there are %d shoes" % shoes.size())
	var start := world.rover.to_local(shoes[0].global_position)
	world.rover.drive(0, 0, 0.4)
	await seconds(3)
	check(world.rover.rotation.y > 0.5, "it turned by %f" % world.rover.rotation.y)
	check(Vector2(world.rover.position.x, world.rover.position.z).length() < 0.5, "it stayed in place")
	check(world.rover.to_local(shoes[0].global_position).distance_to(start) > 0.3, "a shoe went along")


func test_wrong_calls_name_their_cause() -> void:
	var world := add_world({cell = 0.04})
	var truck := world.spawn("pickup", Vector3(9, 0, 0))
	var broken := SulcoPowertrain.new()
	broken.gearbox_ratios = [1, 2]
	var calls: Dictionary[String, Callable] = {
		"has no powertrain": world.rover.operate.bind(pedals({})),
		"has no tyre": world.rover.inflate.bind(1e5),
		"throttle is 2": truck.operate.bind(pedals({throttle = 2})),
		"gear is 9": truck.operate.bind(pedals({gear = 9})),
		"command is null": truck.operate.bind(null),
		"inflation is 240": truck.inflate.bind(240),
		"wheel is 4": truck.inflate.bind(1e5, 4),
		"gearbox.ratios[1] is 2": world.spawn.bind("pickup", Vector3.ZERO, 0, broken),
		"no powertrain to replace": world.spawn.bind("viper", Vector3.ZERO, 0, broken),
		"wetness is 2": world.wet.bind(Vector3.ZERO, 1, 2),
	}
	for cause in calls:
		expect_error(cause)
		check(not calls[cause].call(), "it refused: " + cause)
	check_equal(truck.inflation, 240e3, "the inflation")
