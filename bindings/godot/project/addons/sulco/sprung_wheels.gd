class_name SulcoSprungWheels
extends Node3D
## Puts its parent, a plain [RigidBody3D] that faces -z, on the soil.
##
## Its [SulcoWheel] children, or the wheels of its [member model], spin, steer and ride on their
## springs, and the body gets their force. The body feels the world's gravity in place of Godot's.
## The wheels also roll on Godot's own colliders, such as a bridge.

const Files := preload("files.gd")
const Looks := preload("looks.gd")
const RunningGear := preload("running_gear.gd")

@export var world: SulcoWorld
## In place of [SulcoWheel] children: a preset or a URDF's path, with its origin at this node's
## position. The body gets the mass and inertia of its chassis, and no damping of Godot's.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "pickup,hmmwv,viper,curiosity") var model := ""
## Whether the model's chassis is drawn. Its other parts always are.
@export var draw_chassis := true
## In the model's tyres when it is put down. Zero leaves their own.
@export_custom(PROPERTY_HINT_NONE, "suffix:Pa") var inflation := 0.0
## Drives the axles, in place of each wheel's own commands or of the model's powertrain.
@export var powertrain: SulcoPowertrain
## The layers of Godot's bodies that the wheels roll on.
@export_flags_3d_physics var collision_mask := 1
@export var friction := 0.8

## Why the wheels are not working. It is also pushed as an error.
var error := ""

var _wheels: Array[SulcoWheel] = []
## For each axle from the front, the wheel that has its settings.
var _axles: Array[SulcoWheel] = []
var _mounts: Dictionary[SulcoWheel, Vector3] = {}
## The model's, by their index in it.
var _parts: Dictionary[int, Node3D] = {}
var _radii: Array[float] = []
var _gear: RunningGear
var _car: SulcoCarCore
var _telemetry := {}
## The latest calls to the car, to be made again to a new one.
var _orders: Dictionary[String, Array] = {}
## A point and a yaw, until the car has been put down there.
var _placement := []
var _made_in := 0
var _has_stepped := false


func _ready() -> void:
	if model:
		_take_model()
	else:
		_take_children()


func _physics_process(delta: float) -> void:
	var body := get_parent() as RigidBody3D
	if not body or not is_instance_valid(world):
		_accepted("SulcoSprungWheels needs a RigidBody3D as its parent, and a world")
		return
	var state := PhysicsServer3D.body_get_direct_state(body.get_rid())
	# Godot works out a body's inertia and centre of mass in its first step.
	var is_new := not _has_stepped
	_has_stepped = true
	if is_new or not world.core or body.freeze or _inverse_inertia(body, state).determinant() == 0:
		return
	if _gear and _made_in != world.core.get_instance_id():
		_make(state.center_of_mass_local)
	if _car:
		if _placement:
			_put_down(body, state)
		_command()
		for i in _radii.size():
			_touch_colliders(i, body, state)
		_step(body, state, delta)
		_show(state, delta)


## Moves the body, in the next tick, to where its model rests on the ground under [param point]. A
## body that is dropped there would sink deeper.
func put_down(point: Vector3, yaw := 0.0) -> void:
	_placement = [point, yaw]


## As [method SulcoRover.drive], for a model or a powertrain.
func drive(
	speed: float, curvature := 0.0, turn_rate := 0.0, crab := 0.0, mode := SulcoRover.Mode.SPEED
) -> bool:
	var command := {
		speed = speed, curvature = curvature, turn_rate = turn_rate, crab = crab, mode = mode
	}
	return _order("controls", &"drive", [command])


## As [method SulcoRover.operate].
func operate(command: SulcoCarCommand) -> bool:
	return _order("controls", &"operate", [command])


## Sets the pressure in one wheel's tyre, by its index, or else in all.
func inflate(pascals: float, wheel := -1) -> bool:
	if not _order("tyre %d" % wheel, &"inflate", [pascals, wheel]):
		return false
	for i in _wheels.size():
		if wheel < 0 or wheel == i:
			_wheels[i].inflation = pascals
	return true


## As [method SulcoRover.telemetry], with wheels as in [member SulcoWheel.telemetry]. Empty until they
## have run.
func telemetry() -> Dictionary:
	return _telemetry


func _take_children() -> void:
	_wheels.assign(get_children().filter(func(child: Node) -> bool: return child is SulcoWheel))
	_gear = RunningGear.new(
		_wheels.map(func(wheel: SulcoWheel) -> Dictionary: return {name = wheel.name, width = wheel.width})
	)
	for wheel in _wheels:
		_mounts[wheel] = transform * wheel.position
		_radii.append(wheel.radius)
		if wheel.axle_with:
			_axles.append(wheel)
		if wheel.pneumatic and wheel.draw_tyre:
			var tyre := SulcoTyre.new(wheel.radius, wheel.width, wheel.rim_radius, wheel.tread)
			wheel.add_child(tyre, false, INTERNAL_MODE_FRONT)
		_gear.find_tyres(wheel.name, wheel)
	_axles.sort_custom(func(a: SulcoWheel, b: SulcoWheel) -> bool: return _mounts[a].z < _mounts[b].z)


func _take_model() -> void:
	var described: Variant = SulcoCore.new().describe_model(_model())
	var body := get_parent() as RigidBody3D
	if not _accepted(described) or not body:
		return
	for warning: String in described.warnings:
		push_warning("sulco: ", warning)
	body.mass = described.mass
	body.inertia = described.inertia
	body.center_of_mass_mode = RigidBody3D.CENTER_OF_MASS_MODE_CUSTOM
	body.center_of_mass = position + described.centre_of_mass
	body.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	body.angular_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	_gear = RunningGear.new(described.wheels)
	for wheel: Dictionary in described.wheels:
		_radii.append(wheel.radius)
	for i: int in described.bodies.size():
		var part: Dictionary = described.bodies[i]
		if draw_chassis or not part.is_chassis:
			_parts[i] = Node3D.new()
			_parts[i].name = part.name
			Looks.dress(_parts[i], part.visuals)
			add_child(_parts[i])
			_gear.find_tyres(part.name, _parts[i])


func _make(centre_of_mass: Vector3) -> void:
	_made_in = world.core.get_instance_id()
	var settings := {model = _model()} if model else _settings(centre_of_mass)
	var made: Variant = world.core.make_car(settings)
	_car = made if _accepted(made) else null
	if _car:
		_telemetry = _car.telemetry()
		_repeat_orders()


func _put_down(body: RigidBody3D, state: PhysicsDirectBodyState3D) -> void:
	var yaw: float = _placement[1] - world.global_rotation.y
	var centre: Variant = _car.put_down(world.to_local(_placement[0]), yaw)
	_placement = []
	if _accepted(centre):
		state.transform = world.global_transform * centre.translated_local(-state.center_of_mass_local)
		state.linear_velocity = Vector3.ZERO
		state.angular_velocity = Vector3.ZERO
		body.reset_physics_interpolation()
		_repeat_orders()


func _model() -> Dictionary:
	return Files.model(model, powertrain, inflation)


func _settings(centre_of_mass: Vector3) -> Dictionary:
	var settings := {wheels = [], axles = [], powertrain = powertrain if powertrain else null}
	for wheel in _wheels:
		settings.wheels.append({node = wheel, position = _mounts[wheel] - centre_of_mass})
	for wheel in _axles:
		var pair := [_wheels.find(wheel), _wheels.find(wheel.axle_with)]
		if _mounts[wheel].x > _mounts.get(wheel.axle_with, _mounts[wheel]).x:
			pair.reverse()
		settings.axles.append({node = wheel, left = pair[0], right = pair[1]})
	return settings


func _order(key: String, method: StringName, arguments: Array) -> bool:
	if _car and not _accepted(_car.callv(method, arguments)):
		return false
	_orders.erase(key)  # So that they stay in the order in which they were given.
	_orders[key] = [method, arguments]
	return true


func _repeat_orders() -> void:
	for order: Array in _orders.values():
		_accepted(_car.callv(order[0], order[1]))


func _command() -> void:
	for i in _wheels.size():
		var wheel := _wheels[i]
		if wheel.pneumatic:
			_accepted(_car.inflate(wheel.inflation, i))
		if not _telemetry.has("powertrain"):
			_accepted(_car.command(i, wheel.torque, wheel.brake, wheel.steering, wheel.top_spin))
	for i in 0 if _telemetry.has("powertrain") else _axles.size():
		_car.lock(i, _axles[i].axle_locked)


## Looks down through a wheel for ground that is Godot's.
func _touch_colliders(index: int, body: RigidBody3D, state: PhysicsDirectBodyState3D) -> void:
	var hub: Vector3 = state.center_of_mass_local + _telemetry.wheels[index].transform.origin
	var top := state.transform * (hub + Vector3.UP * _radii[index] / 2)
	var bottom := state.transform * (hub + Vector3.DOWN * 2 * _radii[index])
	var unseen: Array[RID] = [body.get_rid(), world.ground.get_rid()]
	var ray := PhysicsRayQueryParameters3D.create(top, bottom, collision_mask, unseen)
	var hit := state.get_space_state().intersect_ray(ray)
	if hit.is_empty():
		return
	var other := PhysicsServer3D.body_get_direct_state(hit.rid)
	var velocity := other.get_velocity_at_local_position(hit.position - other.transform.origin)
	var inward := world.global_transform.inverse()
	var normal: Vector3 = inward.basis * hit.normal
	_accepted(_car.touch(index, inward * hit.position, normal, friction, inward.basis * velocity))


func _step(body: RigidBody3D, state: PhysicsDirectBodyState3D, delta: float) -> void:
	var inward := world.global_transform.inverse()
	var centre := Transform3D(Basis(), state.center_of_mass_local)
	var axes := state.transform.basis
	var inertia := axes.transposed() * _inverse_inertia(body, state).inverse() * axes
	var wrench: Dictionary = _car.step(
		inward * state.transform * centre,
		inward.basis * state.linear_velocity,
		inward.basis * state.angular_velocity,
		body.mass,
		inertia,
		delta
	)
	var missing_weight := body.mass * (Vector3.DOWN * world.gravity - state.total_gravity)
	body.apply_central_force(world.global_basis * wrench.force + missing_weight)
	body.apply_torque(world.global_basis * wrench.torque)


func _show(state: PhysicsDirectBodyState3D, delta: float) -> void:
	_telemetry = RunningGear.made_global(_car.telemetry(), world)
	_gear.show(world, _telemetry, state.transform.basis.y, delta)
	var centre := transform.affine_inverse().translated_local(state.center_of_mass_local)
	for i in _wheels.size():
		_wheels[i].telemetry = _telemetry.wheels[i]
		_wheels[i].transform = centre * _wheels[i].telemetry.transform
	for i in _parts:
		_parts[i].transform = centre * _car.pose(i)


## In global axes. About a locked one, the body is as hard to turn as a ring of 100 m.
static func _inverse_inertia(body: RigidBody3D, state: PhysicsDirectBodyState3D) -> Basis:
	var locked := [body.axis_lock_angular_x, body.axis_lock_angular_y, body.axis_lock_angular_z]
	var tensor := state.inverse_inertia_tensor
	for axis in 3:
		if locked[axis] or body.lock_rotation:
			for other in 3:
				tensor[axis][other] = 0
				tensor[other][axis] = 0
			tensor[axis][axis] = 1e-4 / body.mass
	return tensor


## Pushes each message once, since it would come again in every tick.
func _accepted(result: Variant) -> bool:
	if result is String and result != error:
		error = result
		push_error("sulco: ", error)
	return result is not String
