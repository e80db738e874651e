## Turns keys and a gamepad into a truck's pedals and levers, and its tyres' pressure.

const STEERING_RATE := 2.2  # Of full lock, in a second.
const PUMP_RATE := 70e3  # Pa/s
const PRESSURES := Vector2(50e3, 350e3)  # Pa
## Below this speed the brake's key reverses, unless a gear is held.
const STANDSTILL := 0.5  # m/s
## A key is all or nothing, so the foot eases off past this slip, and no further than this share.
const USEFUL_SLIP := 0.3
const LIGHTEST_FOOT := 0.25
const SPINNING := 3.0  # rad/s

var command := SulcoCarCommand.new()
var is_automatic := true

var _foot := 1.0


func drive(truck: SulcoRover, delta: float) -> void:
	var now := truck.telemetry()
	_ease_off(now, delta)
	_work_pedals(now.speed)
	# A key has only full lock, which would roll a fast truck over.
	var lock := minf(1, 70 / maxf(now.speed ** 2, 1))
	var steer := Input.get_axis(&"right", &"left") * lock
	command.steer = move_toward(command.steer, steer, STEERING_RATE * delta)
	truck.operate(command)

	var pumped := Input.get_axis(&"deflate", &"inflate") * PUMP_RATE * delta
	if pumped != 0 and truck.inflation > 0:
		truck.inflate(clampf(truck.inflation + pumped, PRESSURES.x, PRESSURES.y))


func move_levers(event: InputEvent, truck: SulcoRover) -> void:
	var shift := int(event.is_action_pressed(&"gear_up")) - int(event.is_action_pressed(&"gear_down"))
	if shift != 0:
		var gear: int = truck.telemetry().powertrain.gear if is_automatic else command.gear
		command.gear = clampi(gear + shift, SulcoCarCommand.REVERSE, truck.powertrain.gearbox_ratios.size())
		is_automatic = false
	if event.is_action_pressed(&"automatic"):
		command.gear = SulcoCarCommand.DRIVE
		is_automatic = true
	if event.is_action_pressed(&"low_range"):
		command.low_range = not command.low_range
	if event.is_action_pressed(&"locks"):
		command.locks = (command.locks + 1) % SulcoCarCommand.Locks.size() as SulcoCarCommand.Locks


func _ease_off(now: Dictionary, delta: float) -> void:
	var slip := 0.0
	for wheel: Dictionary in now.wheels:
		if absf(wheel.spin) > SPINNING:
			slip += maxf(wheel.slip, 0) / now.wheels.size()
	_foot = clampf(_foot + 8 * (USEFUL_SLIP - slip) * delta, LIGHTEST_FOOT, 1)
	if Input.is_action_pressed(&"boost"):
		_foot = 1


func _work_pedals(speed: float) -> void:
	var forward := Input.get_action_strength(&"forward")
	var back := Input.get_action_strength(&"reverse")
	if is_automatic and forward > back and speed > -STANDSTILL:
		command.gear = SulcoCarCommand.DRIVE
	elif is_automatic and back > forward and speed < STANDSTILL:
		command.gear = SulcoCarCommand.REVERSE
	var is_backing := is_automatic and command.gear == SulcoCarCommand.REVERSE
	command.throttle = _foot * (back if is_backing else forward)
	command.brake = forward if is_backing else back
	command.handbrake = Input.get_action_strength(&"handbrake")
	if forward == 0 and back == 0 and command.steer == 0 and absf(speed) < STANDSTILL:
		command.brake = 1  # Or a converter would creep.
