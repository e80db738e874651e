@tool
class_name SulcoRover
extends SulcoItem
## A rover's controls and instruments. It rides on the chassis and faces -z.
##
## Get one from [method SulcoWorld.spawn]. Freeing it removes the rover, whose ruts stay.

enum Mode {
	SPEED,  ## The motors hold the speed, as far as their torque allows. At 0 they brake.
	DC,  ## It is their speed under no load.
	COAST,
	BRAKE,
}

const RunningGear := preload("running_gear.gd")

## A copy of its settings, or null if it has none.
var powertrain: SulcoPowertrain
## In its tyres, as last set for them all, in pascals. Zero if it has none.
var inflation := 0.0

var _id := 0
var _gear: RunningGear
var _core := weakref(null) as WeakRef


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _core.get_ref():
		_core.get_ref().remove_rover(_id)


func _physics_process(delta: float) -> void:
	super(delta)
	var now: Variant = _core.get_ref().telemetry(_id) if _core.get_ref() else null
	if now is Dictionary and is_instance_valid(_world):
		_gear.show(_world, RunningGear.made_global(now, _world), global_basis.y, delta * _world.time_scale)


func bind(world: SulcoWorld, description: Dictionary) -> void:
	super(world, description)
	_id = description.id
	_core = weakref(world.core)
	_gear = RunningGear.new(description.wheels)
	powertrain = SulcoPowertrain.from_settings(description.powertrain)
	for wheel: Dictionary in description.wheels:
		inflation = maxf(inflation, wheel.inflation)


## Called by the world, with the items that came with it.
func adopt(items: Array[Node3D]) -> void:
	for item: SulcoItem in items:
		_gear.find_tyres(item.item_name, item)


## Holds until the next call. [param speed] is in m/s, and [param curvature] is one over the path's
## radius. [param turn_rate] alone turns on the spot, and [param crab] angles the path away from
## the heading. All three are positive to the left.
func drive(
	speed: float, curvature := 0.0, turn_rate := 0.0, crab := 0.0, mode := Mode.SPEED
) -> bool:
	var command := {
		speed = speed, curvature = curvature, turn_rate = turn_rate, crab = crab, mode = mode
	}
	return _ask(&"drive", [_id, command]) is not String


## Works the pedals and levers of a rover with a powertrain, until the next call.
func operate(command: SulcoCarCommand) -> bool:
	return _ask(&"operate", [_id, command]) is not String


## Sets the pressure in one wheel's tyre, by its index in the telemetry, or else in all.
func inflate(pascals: float, wheel := -1) -> bool:
	if _ask(&"inflate", [_id, pascals, wheel]) is String:
		return false
	if wheel < 0:
		inflation = pascals
	return true


## Has speed, velocity, mass, outcome, flags, wheels and any powertrain. Each wheel has name, load,
## pull, slip, sinkage, torque, power, spin, steering, deflection and thrown. Units are SI. Empty
## once the rover is gone.
func telemetry() -> Dictionary:
	var reading: Variant = _ask(&"telemetry", [_id])
	return {} if reading is String else RunningGear.made_global(reading, _world)


func _ask(method: StringName, arguments: Array) -> Variant:
	var core: SulcoCore = _core.get_ref()
	var answer: Variant = core.callv(method, arguments) if core else "the rover's world has gone"
	if answer is String:
		push_error("sulco: ", answer)
	return answer
