@tool
class_name SulcoWorld
extends Node3D
## Deformable ground and the rovers on it, in a physics world of its own.
##
## It makes a [SulcoItem] child for all that its physics has to show. Settings are read when the
## node is ready and by [method restart]. Points are global. The editor shows the world at rest.

## A node has been made for a new item. This is the time to give it another look.
signal item_added(item: SulcoItem)
## A step raised a flag that the one before had not, such as "buried" or "off_map".
signal flag_raised(flag: String)

enum Backend { SULCO, JOLT, CHRONO }
## What gives way when a frame has more simulating than time for it.
enum Pacing { KEEP_UP, SLOW_MOTION, BUDGET }

const Files := preload("files.gd")
const Ground := preload("ground.gd")
const Spray := preload("spray.gd")

@export var backend := Backend.SULCO
## The rover that stands at this node's origin from the start: a preset, a URDF's path, or none.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "viper,curiosity,eight_wheeler,pickup,hmmwv,m113,crawler")
var rover_model := "viper"
@export_range(0, 30, 0.01, "or_greater", "suffix:m/s²") var gravity := 9.81

@export_group("Ground")
## One of [method soil_names].
@export var soil := "dry_sand"
## About a twelfth of the wheels' radius. Halving it makes the soil four times as costly.
@export_range(0.005, 0.2, 0.001, "or_greater", "suffix:m") var cell := 0.02
## Centred on this node, with its top edge toward -z. With no map or image the ground is flat.
@export_file("*.png", "*.tif", "*.tiff", "*.asc", "*.csv", "*.raw", "*.r16") var height_map := ""
## In place of a file: the heights are in its red channel.
@export var height_image: Image
## From the first sample to the last. Zero leaves it to the file.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var map_size := Vector2.ZERO
## The height of white. Zero leaves it to the file, or takes an image's values as metres.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var map_height := 0.0
## Where other soils lie: a picture of the ground in the [member soil_colors], laid as a height map
## is. Any other colour is [member soil].
@export var soil_image: Image
## Zero is [member map_size].
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var soil_image_size := Vector2.ZERO
## Gives the ground a static body that follows its ruts, for characters and props.
@export var collider := false
@export_flags_3d_physics var collision_layer := 1

@export_group("Clock")
## Zero takes one step in each of Godot's physics ticks.
@export_range(0, 0.1, 0.0001, "suffix:s") var step := 0.0
@export var pacing := Pacing.KEEP_UP
## Simulated seconds in a second, under [constant SLOW_MOTION].
@export_range(0.01, 1) var slow_motion := 0.25
## The most that one tick's steps may take, under [constant BUDGET].
@export_range(0.1, 50, 0.1, "suffix:ms") var budget := 4.0

@export_group("Drawing")
## The ground is finest around this. Unless set, it is [member rover], or else the camera.
@export var focus: Node3D
## Larger keeps ruts sharp farther away. The number of triangles goes with its square.
@export_range(0.5, 4) var ground_detail := 1.5
@export_range(10, 10000, 1, "suffix:m") var view_distance := 300.0
## By the soil's name, in place of the usual colour.
@export var soil_colors: Dictionary[String, Color] = {}
## Whether the soil that wheels throw is drawn.
@export var thrown_soil := true

## The rover of [member rover_model], or null.
var rover: SulcoRover
## Simulated seconds since the start.
var time := 0.0
## Simulated seconds in a second, in the latest tick.
var time_scale := 0.0
## Why the latest call that failed did so. Each is also pushed as an error.
var error := ""
## The physics, for the add-on's own nodes. Null while the world is not running.
var core: SulcoCore
## What draws the ground and holds its collider. Null while the world is not running.
var ground: Ground
## What draws thrown soil. Null while the world is not running, or without [member thrown_soil].
var spray: Spray
## How far into its next step the clock was as the latest tick ended, from 0 to 1.
var tick_blend := 0.0

var _flags := []
var _steps_per_tick := 1.0
var _edited_settings := 0


static func soil_names() -> PackedStringArray:
	return SulcoCore.new().soil_names()


## The [member RigidBody3D.linear_damp], in Replace mode, at which a body levels off at
## [param speed] under a force of [param acceleration] times its mass. NAN if there is none.
static func linear_damp_for(acceleration: float, speed: float) -> float:
	var tick := 1.0 / Engine.physics_ticks_per_second
	var damp: Variant = SulcoCore.new().linear_damp(acceleration, speed, tick)
	if damp is String:
		push_error("sulco: ", damp)
		return NAN
	return damp


func _init() -> void:
	process_physics_priority = 1  # After the scripts that drive, and the sprung wheels.


func _ready() -> void:
	if not Engine.is_editor_hint():
		restart()


func _physics_process(delta: float) -> void:
	if not core or Engine.is_editor_hint():
		return
	var frame: Variant = core.advance(delta)
	if not _accepted(frame):
		_stop()
		return
	if spray:
		spray.advance(frame.time - time)
	time = frame.time
	time_scale = frame.time_scale
	tick_blend = frame.blend
	_steps_per_tick = delta * time_scale / _step()
	_adopt_new_items()
	var earlier := _flags
	_flags = frame.flags
	for flag: String in frame.flags:
		if flag not in earlier:
			flag_raised.emit(flag)


func _process(_delta: float) -> void:
	if Engine.is_editor_hint():
		_follow_inspector()
	if core:
		ground.update(core, to_local(_focus_point()))


## Begins again on fresh ground, with the settings as they now are. Returns whether they work.
func restart() -> bool:
	_stop()
	error = ""
	var settings: Variant = _settings()
	var opened := SulcoCore.new()
	if not _accepted(settings) or not _accepted(opened.open(settings)):
		return false
	core = opened
	ground = Ground.new(soil, soil_colors, collision_layer if collider else 0)
	add_child(ground, false, INTERNAL_MODE_FRONT)
	if thrown_soil:
		spray = Spray.new(ground.palette, gravity)
		add_child(spray, false, INTERNAL_MODE_FRONT)
	if rover_model:
		rover = spawn(rover_model, global_position, global_rotation.y)
	ground.update(core, to_local(_focus_point()))
	return error.is_empty()


## Sets a preset or a URDF down on the ground under [param point], or returns null. It faces -z,
## turned by [param yaw]. Free the node to remove the rover. A [param powertrain], or an
## [param inflation] in pascals, takes the place of a truck's own.
func spawn(
	model: String,
	point := Vector3.ZERO,
	yaw := 0.0,
	powertrain: SulcoPowertrain = null,
	inflation := 0.0
) -> SulcoRover:
	if not _is_running():
		return null
	var added: Variant = core.add_rover(
		Files.model(model, powertrain, inflation), to_local(point), yaw - global_rotation.y
	)
	if not _accepted(added):
		return null
	for warning: String in added.warnings:
		push_warning("sulco: ", warning)
	var made := SulcoRover.new()
	made.bind(self, added)
	add_child(made, true)
	made.adopt(_adopt_new_items())
	return made


## The global y of the ground under [param point], with its ruts.
func height_at(point: Vector3) -> float:
	return global_position.y + core.height_at(to_local(point)) if _is_running() else NAN


func normal_at(point: Vector3) -> Vector3:
	return global_basis * core.normal_at(to_local(point)) if _is_running() else Vector3.UP


## One of [method soil_names].
func soil_at(point: Vector3) -> String:
	return core.soil_at(to_local(point)) if _is_running() else ""


## Turns a disc of the ground into one of [method soil_names].
func paint(centre: Vector3, radius: float, soil_name: String) -> bool:
	return _is_running() and _accepted(core.paint(to_local(centre), radius, soil_name))


## Softens a disc of the ground, from 0 for dry to 1 for soaked.
func wet(centre: Vector3, radius: float, wetness: float) -> bool:
	return _is_running() and _accepted(core.wet(to_local(centre), radius, wetness))


## Raises a dome of rock.
func add_rock(centre: Vector3, radius: float, height: float) -> bool:
	return _is_running() and _accepted(core.add_rock(to_local(centre), radius, height))


func add_crater(centre: Vector3, radius: float, depth: float) -> bool:
	return _is_running() and _accepted(core.add_crater(to_local(centre), radius, depth))


## How far through the latest step this frame is drawn, from 0 to 1.
func blend() -> float:
	if not can_process() or not is_physics_processing():
		return 1.0
	return minf(tick_blend + Engine.get_physics_interpolation_fraction() * _steps_per_tick, 1.0)


## Whether a tick has several steps, so that a frame is blended through the tick and not the step.
func has_short_steps() -> bool:
	return _steps_per_tick > 1.001 and can_process() and is_physics_processing()


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := PackedStringArray([error] if error else [])
	if is_inside_tree() and not global_basis.is_equal_approx(Basis(Vector3.UP, global_rotation.y)):
		warnings.append("The world may be moved and turned about y, but not tilted or scaled.")
	return warnings


func _validate_property(property: Dictionary) -> void:
	if property.name == "soil":
		property.hint = PROPERTY_HINT_ENUM
		property.hint_string = ",".join(soil_names())


func _follow_inspector() -> void:
	var values := [global_basis]
	for property: Dictionary in get_script().get_script_property_list():
		if property.usage & PROPERTY_USAGE_EDITOR:
			values.append(get(property.name))
	if values.hash() != _edited_settings:
		_edited_settings = values.hash()
		restart()
		update_configuration_warnings()


## A dictionary for [SulcoCore], or a message.
func _settings() -> Variant:
	var settings := {
		backend = str(Backend.find_key(backend)).to_lower(),
		soil = soil,
		cell = cell,
		gravity = gravity,
		step = _step(),
		ground_detail = ground_detail,
		view_distance = view_distance,
	}
	match pacing:
		Pacing.SLOW_MOTION:
			settings.time_scale = slow_motion
		Pacing.BUDGET:
			settings.budget = budget
	if height_map or height_image:
		var map: Variant = Files.height_map(height_map, height_image)
		if map is String:
			return map
		settings.map = map.merged({size = map_size, full_scale = map_height})
	if soil_image:
		var map: Variant = Files.soil_map(soil_image, soil_colors)
		if map is String:
			return map
		settings.soil_map = map.merged({size = soil_image_size if soil_image_size else map_size})
	return settings


func _step() -> float:
	return step if step != 0 else 1.0 / Engine.physics_ticks_per_second


func _focus_point() -> Vector3:
	for node: Variant in [focus, rover, get_viewport().get_camera_3d()]:
		if is_instance_valid(node) and node.is_inside_tree():
			return node.global_position
	return global_position


func _adopt_new_items() -> Array[Node3D]:
	var items: Array[Node3D] = []
	var found: Variant = core.new_items()
	if found == null or not _accepted(found):
		return items
	for description: Dictionary in found:
		var item := SulcoItem.new()
		item.bind(self, description)
		add_child(item, true)
		item_added.emit(item)
		items.append(item)
	return items


## The items find their handles expired, and free themselves.
func _stop() -> void:
	for part: Node3D in [ground, spray]:
		if part:
			part.hide()
			part.queue_free()
	ground = null
	spray = null
	core = null
	rover = null
	time = 0.0
	_flags = []


func _is_running() -> bool:
	if not core:
		push_error("sulco: the world is not running: ", error if error else "it is not ready yet")
	return core != null


## [SulcoCore] refuses a call by returning a message.
func _accepted(result: Variant) -> bool:
	if result is not String:
		return true
	error = result
	if not Engine.is_editor_hint():
		push_error("sulco: ", error)
	return false
