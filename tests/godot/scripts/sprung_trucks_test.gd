extends "case.gd"
## Trucks on a [RigidBody3D]: a preset, and one of [SulcoWheel]s.

const Locks := SulcoCarCommand.Locks
const CLIMB := {throttle = 0.5, gear = 1, low_range = true, locks = Locks.CENTRE}
const CRAWL := {low_range = true, locks = Locks.ALL}
## Those of tests/hosts/truck_scenes.hpp. With a `speed`, the driver takes over and holds it.
const SCENES: Dictionary[String, Dictionary] = {
	"full throttle on asphalt": {soil = "asphalt", controls = {throttle = 1}},
	"22 degrees of dirt": {soil = "dirt_road", slope = 22, controls = CLIMB},
	"the HMMWV in a bend": {soil = "dirt_road", model = "hmmwv", controls = {throttle = 0.4, steer = 0.2}},
	"one side in mud, open":
	{soil = "asphalt", slope = 15, left = "mud", controls = {low_range = true}, speed = 1, sticks = true},
	"one side in mud, locked": {soil = "asphalt", slope = 15, left = "mud", controls = CRAWL, speed = 1},
	"a dune at road pressure": {soil = "dry_sand", slope = 15, controls = CRAWL, speed = 1, sticks = true},
	"a dune, let down": {soil = "dry_sand", slope = 15, inflation = 50e3, controls = CRAWL, speed = 1},
}


func test_a_preset_drives_as_it_does_in_the_world() -> void:
	for name_of_scene in SCENES:
		var scene := SCENES[name_of_scene]
		var model: String = scene.get("model", "pickup")
		var own := add_world(_ground_of(scene).merged({rover_model = ""}))
		var lent := add_world(_ground_of(scene).merged({rover_model = ""}))
		own.rover = own.spawn(model, Vector3.ZERO, 0, null, scene.get("inflation", 0))
		var sprung := _add_truck(lent, model, scene.get("inflation", 0))
		sprung.put_down(Vector3.ZERO)
		var trucks := [own.rover, sprung]
		await seconds(0.05)
		for truck: Variant in trucks:
			truck.operate(pedals(scene.controls))
			if scene.has("speed"):
				truck.drive(scene.speed)
		await seconds(4)
		var speeds := Vector2.ZERO
		for tick in 60:
			await get_tree().physics_frame
			var body: RigidBody3D = sprung.get_parent()
			speeds += Vector2(own.rover.telemetry().speed, -body.linear_velocity.dot(body.basis.z)) / 60
		print("     %s: %.2f m/s in the world, %.2f on a body" % [name_of_scene, speeds.x, speeds.y])
		for truck: Variant in trucks:
			var is_stuck: bool = truck.telemetry().outcome == "stuck"
			check_equal(is_stuck, scene.get("sticks", false), name_of_scene + ": being stuck")
		if not scene.has("sticks"):
			check_near(speeds.y, speeds.x, 0.1 * speeds.x, name_of_scene + ": the speed")
		for node: Node in [sprung.get_parent(), own, lent]:
			node.free()


func test_a_preset_is_drawn_on_its_body_and_stands_on_godots_floor() -> void:
	var deck := StaticBody3D.new()
	var shape := CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	shape.shape.size = Vector3(8, 2, 8)
	deck.add_child(shape)
	add_child(deck)
	var sprung := _add_truck(add_world({rover_model = "", cell = 0.05}), "pickup")
	sprung.inflate(100e3)
	await seconds(2)
	var wheel: Node3D = sprung.get_node("front_left_wheel")
	var tyre: SulcoTyre = wheel.get_child(0)
	check(tyre.deflection > 0.04, "the tyre is drawn %f m flatter" % tyre.deflection)
	var expected := Vector3(-0.83, 1.4 - tyre.deflection, -1.6)
	check_near(wheel.global_position.distance_to(expected), 0, 0.02, "the wheel's distance from its place")
	check_near(absf(tyre.global_basis.x.x), 1, 0.01, "the share of its axle that lies across")


func test_wheels_of_ones_own_take_tyres_and_a_powertrain() -> void:
	var world := add_world({rover_model = "", soil = "asphalt", cell = 0.05})
	var sprung := SulcoSprungWheels.new()
	sprung.powertrain = SulcoPowertrain.new()
	var wheels: Array[SulcoWheel] = []
	for i in 4:  # From the rear right.
		var wheel := SulcoWheel.new()
		wheel.position = Vector3(-0.8 if i % 2 else 0.8, -0.3, 1.3 if i < 2 else -1.3)
		wheel.pneumatic = true
		wheel.stiffness = 4e4
		wheel.max_steering = 0 if i < 2 else 0.5
		wheel.axle_with = wheels[i - 1] if i % 2 else null
		wheel.anti_roll = 2e4
		wheel.drive_share = 1 if i < 2 else 0
		wheels.append(wheel)
		sprung.add_child(wheel)
	var body := _add_body(world, sprung, 0.6)
	body.mass = 1200
	body.inertia = Vector3(1800, 2000, 500)
	await seconds(1)
	var hard: float = wheels[0].telemetry.deflection
	wheels[0].inflation = 100e3
	await seconds(1)
	check(wheels[0].telemetry.deflection > 1.5 * hard, "one tyre is let down")
	check_near(wheels[0].get_child(0, true).deflection, wheels[0].telemetry.deflection, 1e-6, "its look")
	sprung.operate(pedals({throttle = 0.3, steer = 0.5, gear = 1}))
	await seconds(2)
	check(wheels[0].telemetry.pull > 200 and wheels[2].telemetry.pull < 50, "only the rear wheels pull")
	check(wheels[3].telemetry.steering > wheels[2].telemetry.steering, "the inner wheel steers more")
	check(body.rotation.y > 0.2, "it turned left")
	var rpm: float = (wheels[0].telemetry.spin + wheels[1].telemetry.spin) / 2 * 3.5 * 3.9 * 60 / TAU
	check_near(sprung.telemetry().powertrain.rpm, rpm, 0.03 * rpm, "the revs in first gear")


func test_a_wrong_model_is_named() -> void:
	var world := add_world({rover_model = "", cell = 0.05})
	for model: String in ["tank", "m113"]:
		expect_error('the rover is "tank"' if model == "tank" else "has tracks")
		var sprung := _add_truck(world, model)
		await seconds(0.1)
		check(sprung.telemetry().is_empty(), "no wheel ran")


## It rises toward -z.
static func _ground_of(scene: Dictionary) -> Dictionary:
	var heights := Image.create_empty(2, 9, false, Image.FORMAT_RF)
	for row in 9:
		var height := 25 * (4 - row) * tan(deg_to_rad(scene.get("slope", 0)))
		heights.fill_rect(Rect2i(0, row, 2, 1), Color(height, 0, 0))
	var ground := {soil = scene.soil, cell = 0.05, height_image = heights, map_size = Vector2(200, 200)}
	if scene.has("left"):
		ground.soil_image = Image.create_empty(200, 2, false, Image.FORMAT_RGB8)
		ground.soil_image.fill_rect(Rect2i(0, 0, 75, 2), Color.BROWN)
		ground.soil_image_size = Vector2(4, 200)
		ground.soil_colors = {scene.left: Color.BROWN} as Dictionary[String, Color]
	return ground.merged({view_distance = 1, thrown_soil = false})


func _add_truck(world: SulcoWorld, model: String, inflation := 0.0) -> SulcoSprungWheels:
	var sprung := SulcoSprungWheels.new()
	sprung.model = model
	sprung.inflation = inflation
	_add_body(world, sprung, 1.4)
	return sprung


func _add_body(world: SulcoWorld, sprung: SulcoSprungWheels, height: float) -> RigidBody3D:
	var body := RigidBody3D.new()
	body.position.y = height
	sprung.world = world
	body.add_child(sprung)
	add_child(body)
	return body
