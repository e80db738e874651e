extends Node3D
## What every test extends. Each test has an instance of its own, whose children go with it.

var checks := 0
var problems: PackedStringArray = []
var expected_errors: PackedStringArray = []


func check(holds: bool, what: String) -> void:
	checks += 1
	if not holds:
		problems.append(what)


func check_equal(value: Variant, expected: Variant, what: String) -> void:
	check(value == expected, "%s is %s, not %s" % [what, value, expected])


func check_near(value: float, expected: float, margin: float, what: String) -> void:
	var message := "%s is %f, not within %f of %f" % [what, value, margin, expected]
	check(absf(value - expected) <= margin, message)


## The next error or warning that is pushed must hold these words.
func expect_error(words: String) -> void:
	expected_errors.append(words)


func add_world(settings := {}) -> SulcoWorld:
	var world := SulcoWorld.new()
	world.view_distance = 20
	for key: String in settings:
		assert(key in world)
		world.set(key, settings[key])
	add_child(world)
	return world


func seconds(duration: float) -> void:
	for tick in roundi(duration * Engine.physics_ticks_per_second):
		await get_tree().physics_frame


func frames(count: int) -> void:
	for frame in count:
		await get_tree().process_frame


func hold(code: Key, duration: float) -> void:
	for pressed: bool in [true, false]:
		var event := InputEventKey.new()
		event.physical_keycode = code
		event.pressed = pressed
		Input.parse_input_event(event)
		await seconds(duration if pressed else 0.05)


static func pedals(settings: Dictionary) -> SulcoCarCommand:
	var command := SulcoCarCommand.new()
	for key: String in settings:
		assert(key in command)
		command.set(key, settings[key])
	return command


## The items whose names match, without the rovers' controls.
static func items_of(world: SulcoWorld, pattern := "*") -> Array[Node]:
	return world.get_children().filter(
		func(node: Node) -> bool:
			return node is SulcoItem and node is not SulcoRover and node.item_name.matchn(pattern)
	)


static func sum_of(wheels: Array, key: String) -> float:
	return wheels.reduce(func(sum: float, wheel: Dictionary) -> float: return sum + wheel[key], 0.0)
