@tool
extends RefCounted
## Draws what a vehicle's wheels do to their tyres and to the soil.

## Each has a name and a width.
var _wheels: Array
## By the index of their wheel.
var _tyres: Dictionary[int, SulcoTyre] = {}


func _init(wheels: Array) -> void:
	_wheels = wheels


## Turns a vehicle's telemetry from the frame of the world's node, and returns it.
static func made_global(telemetry: Dictionary, world: Node3D) -> Dictionary:
	telemetry.velocity = world.global_basis * telemetry.velocity
	for reading: Dictionary in telemetry.wheels:
		if reading.thrown.rate > 0:
			reading.thrown.point = world.to_global(reading.thrown.point)
			reading.thrown.velocity = world.global_basis * reading.thrown.velocity
	return telemetry


## If the body of that name is a wheel, takes the tyre among its node's children.
func find_tyres(body: String, node: Node) -> void:
	var index := _wheels.find_custom(func(wheel: Dictionary) -> bool: return wheel.name == body)
	for child in node.get_children(true):
		if index >= 0 and child is SulcoTyre:
			_tyres[index] = child


## [param telemetry] is global, and of the last [param seconds].
func show(world: SulcoWorld, telemetry: Dictionary, up: Vector3, seconds: float) -> void:
	for i in _wheels.size():
		var reading: Dictionary = telemetry.wheels[i]
		if is_instance_valid(_tyres.get(i)):
			_tyres[i].flatten(reading.deflection, up)
		if world.spray:
			world.spray.add(reading.thrown, _wheels[i].width, telemetry.velocity, seconds)
