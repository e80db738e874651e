extends Node3D
## Stands at each point of a course in turn, until the rover comes.

const REACH := 2.0  # m
const COLOR := Color(0.3, 0.9, 1.0)

## Where it stood last, or the start.
var previous := Vector3.ZERO

var _course: Array[Vector3] = []
var _next := 0
var _finished_in := 0.0


func _ready() -> void:
	var pole := CylinderMesh.new()
	pole.top_radius = 0.02
	pole.bottom_radius = 0.02
	pole.height = 2.4
	var lamp := SphereMesh.new()
	lamp.radius = 0.14
	lamp.height = 0.28
	var glow := StandardMaterial3D.new()
	glow.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	glow.albedo_color = COLOR
	for mesh: Mesh in [pole, lamp]:
		var part := MeshInstance3D.new()
		part.mesh = mesh
		part.material_override = glow
		part.position.y = pole.height if mesh == lamp else pole.height / 2
		add_child(part)


func begin(world: SulcoWorld, course: Array[Vector3]) -> void:
	_course = course
	_go_to(0, world)


func visit(world: SulcoWorld) -> void:
	if visible and world.rover.position.distance_to(position) < REACH:
		_finished_in = world.time
		_go_to(_next + 1, world)


func status(world: SulcoWorld) -> String:
	if not visible:
		return "All beacons in %.1f s" % _finished_in
	var offset := world.rover.to_local(position)
	var hour := wrapi(roundi(atan2(offset.x, -offset.z) / TAU * 12), 1, 13)
	var values := [_next + 1, _course.size(), offset.length(), hour]
	return "Beacon %d of %d: %.0f m, at %d o'clock" % values


func _go_to(index: int, world: SulcoWorld) -> void:
	previous = _course[index - 1] if index > 0 else Vector3.ZERO
	_next = index
	visible = index < _course.size()
	if visible:
		position = _course[index]
		position.y = world.height_at(position)
