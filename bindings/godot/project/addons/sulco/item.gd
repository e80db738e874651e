@tool
class_name SulcoItem
extends Node3D
## One thing in a [SulcoWorld]'s physics, with a child for each piece of its look.
##
## It holds its item weakly, pulls its own pose in each frame, and frees itself when the item goes.

const Looks := preload("looks.gd")

## The name in the physics. The node's own may have a number added.
var item_name := ""

var _world: SulcoWorld
var _handle: SulcoHandle
# As the latest two of Godot's ticks left it.
var _earlier: Transform3D
var _latest: Transform3D


func _init() -> void:
	process_priority = -1  # Before the cameras that follow it.
	process_physics_priority = 2  # After the world.
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF


func _physics_process(_delta: float) -> void:
	var pose: Variant = _handle.pose(_world.tick_blend) if _handle and _world else null
	if pose != null:
		_earlier = _latest
		_latest = pose


func _process(_delta: float) -> void:
	var pose: Variant = _handle.pose(_world.blend()) if _handle and _world else null
	if pose == null:
		hide()
		queue_free()
	elif _world.has_short_steps():
		transform = _earlier.interpolate_with(_latest, Engine.get_physics_interpolation_fraction())
	else:
		transform = pose


## Called by the world that makes it.
func bind(world: SulcoWorld, description: Dictionary) -> void:
	_world = world
	_handle = description.handle
	item_name = description.name
	name = item_name if item_name else "item"
	transform = _handle.pose(1.0)
	_earlier = transform
	_latest = transform
	Looks.dress(self, description.get("visuals", []))
