extends Camera3D
## Trails the rover. Drag or use the right stick to look around, and scroll to come closer.

const EASE := 2.5  # 1/s

## From straight behind the rover, in radians.
@export var swing := 0.35
@export var pitch := 0.24
@export var distance := 6.5
@export var aim_height := 0.8

var world: SulcoWorld

var _heading := 0.0


func _process(delta: float) -> void:
	if not world.rover:
		return
	swing -= 2 * Input.get_axis(&"look_left", &"look_right") * delta
	_heading = lerp_angle(_heading, world.rover.rotation.y, 1 - exp(-EASE * delta))
	var aim := world.rover.position + aim_height * Vector3.UP
	var eye := aim + Basis.from_euler(Vector3(-pitch, _heading + swing, 0)).z * distance
	eye.y = maxf(eye.y, world.height_at(eye) + 0.4)
	look_at_from_position(eye, aim)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and event.button_mask:
		swing -= event.relative.x * 0.005
		pitch = clampf(pitch + event.relative.y * 0.005, -0.1, 1.4)
	if event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_WHEEL_UP:
		distance = maxf(distance / 1.05, 2.5)
	if event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_WHEEL_DOWN:
		distance = minf(distance * 1.05, 25)
