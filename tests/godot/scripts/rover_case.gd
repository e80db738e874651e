extends "case.gd"
## What is asked of every back end.


func appears_and_drives(settings: Dictionary, wheel_count: int, item_count: int) -> SulcoWorld:
	var world := add_world(settings)
	check_equal(items_of(world).size(), item_count, "the number of items")
	var is_drawn := func(item: Node) -> bool: return item.get_child_count() > 0
	var wheels := items_of(world, "*wheel*").filter(is_drawn)
	check_equal(wheels.size(), wheel_count, "the number of wheels to be seen")
	var starts := wheels.map(func(wheel: Node3D) -> Vector3: return wheel.position)

	world.rover.drive(0.5)
	var travelled := 0.0
	for tick in 180:
		await seconds(1.0 / 60)
		travelled += world.rover.telemetry().speed / 60
	check(travelled > 1.1, "it got %f m in 3 s at 0.5 m/s" % travelled)
	var now := world.rover.telemetry()
	check_equal(now.wheels.size(), wheel_count, "the number of wheels in the telemetry")
	check_near(sum_of(now.wheels, "load") / (now.mass * world.gravity), 1, 0.1, "load over weight")
	var slip := sum_of(now.wheels, "slip") / wheel_count
	check_near(now.speed, 0.5 * (1 - slip), 0.03, "the speed")
	check_near(-world.rover.position.z, travelled, 0.03, "the distance as drawn")
	for i in wheels.size():
		var travel: Vector3 = wheels[i].position - starts[i]
		check_near(travel.z, world.rover.position.z, 0.05, "the travel of " + wheels[i].name)
		var rut := world.height_at(starts[i] + travel / 2)
		check(rut < -0.005 and rut > -0.15, "%s left a rut of %f m" % [wheels[i].name, rut])
	check_equal(world.height_at(Vector3(3, 0, 0)), 0.0, "the untouched ground")
	return world


func drives_a_truck(backend: SulcoWorld.Backend) -> void:
	var world := add_world({backend = backend, rover_model = "pickup", soil = "asphalt", cell = 0.05})
	var truck := world.rover
	var tyre: SulcoTyre = items_of(world, "front_left_wheel")[0].get_child(0)
	await seconds(0.2)
	var hard := tyre.deflection
	check(truck.inflate(100e3), "it let its tyres down")
	await seconds(0.8)
	check(hard > 0.01 and tyre.deflection > 1.6 * hard, "a tyre went from %f to %f" % [hard, tyre.deflection])
	check_near(tyre.global_position.y, 0.4 - tyre.deflection, 0.004, "its hub's height")

	truck.operate(pedals({throttle = 0.6, low_range = true}))
	await seconds(2.5)
	var now := truck.telemetry()
	check(now.speed > 3, "it is at %f m/s" % now.speed)
	check(now.powertrain.gear > 1, "it has shifted up")
	truck.operate(pedals({brake = 1}))
	await seconds(2.5)  # It stops from 11 m/s in 1.4 s, and then rocks on its tyres for a second.
	check_near(truck.telemetry().speed, 0, 0.1, "the speed after braking")
	truck.operate(pedals({throttle = 0.3, gear = SulcoCarCommand.REVERSE}))
	await seconds(1)
	check(truck.telemetry().speed < -0.5, "it reverses")


func removes_nodes(backend: SulcoWorld.Backend) -> void:
	var world := add_world({backend = backend})
	var kept := world.get_children()
	var second := world.spawn("viper", Vector3(4, 0, 0))
	await seconds(0.2)
	check_equal(world.get_child_count(), 2 * kept.size(), "the number of children with two rovers")
	second.queue_free()
	await frames(4)
	check_equal(world.get_children(), kept, "the list of children")
	check(world.height_at(Vector3(4.61, 0, 0.64)) < -0.005, "its wheel's print stayed")
	world.rover.drive(0.5)
	await seconds(1.5)
	check_near(world.rover.telemetry().speed, 0.5, 0.1, "the other rover's speed")


func frees_cleanly(backend: SulcoWorld.Backend) -> void:
	await _run_and_free(backend)  # Godot keeps some things that it loads for the first world.
	var objects := Performance.get_monitor(Performance.OBJECT_COUNT)
	var core: WeakRef = await _run_and_free(backend)
	check(core.get_ref() == null, "the physics went with the world")
	check_equal(get_child_count(), 0, "the number of items that outlived the world")
	check_equal(Performance.get_monitor(Performance.OBJECT_COUNT), objects + 1, "the object count")


## Leaves an item and the rover's controls outside the world, and returns a hold on its physics.
func _run_and_free(backend: SulcoWorld.Backend) -> WeakRef:
	var world := add_world({backend = backend, collider = true})
	var core: WeakRef = weakref(world.core)
	world.rover.drive(0.5)
	await seconds(0.25)
	items_of(world).back().reparent(self)
	world.rover.reparent(self)
	world.free()
	await frames(4)
	return core
