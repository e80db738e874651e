## The demo's actions, each with its keys and its place on a gamepad.

const KEYS: Dictionary[StringName, Array] = {
	&"forward": [KEY_W, KEY_UP],
	&"reverse": [KEY_S, KEY_DOWN],
	&"left": [KEY_A, KEY_LEFT],
	&"right": [KEY_D, KEY_RIGHT],
	&"boost": [KEY_SHIFT],
	&"spin": [KEY_SPACE],
	&"handbrake": [KEY_SPACE],
	&"gear_down": [KEY_Z],
	&"gear_up": [KEY_X],
	&"automatic": [KEY_C],
	&"low_range": [KEY_V],
	&"locks": [KEY_F],
	&"deflate": [KEY_G],
	&"inflate": [KEY_H],
	&"look_left": [KEY_Q],
	&"look_right": [KEY_E],
	&"rover_model": [KEY_1],
	&"soil": [KEY_2],
	&"gravity": [KEY_3],
	&"backend": [KEY_4],
	&"tow": [KEY_T],
	&"restart": [KEY_R],
	&"other_site": [KEY_TAB],
}
const BUTTONS: Dictionary[StringName, JoyButton] = {
	&"boost": JOY_BUTTON_A,
	&"spin": JOY_BUTTON_X,
	&"handbrake": JOY_BUTTON_X,
	&"gear_down": JOY_BUTTON_LEFT_SHOULDER,
	&"gear_up": JOY_BUTTON_RIGHT_SHOULDER,
	&"automatic": JOY_BUTTON_DPAD_DOWN,
	&"low_range": JOY_BUTTON_B,
	&"locks": JOY_BUTTON_RIGHT_STICK,
	&"rover_model": JOY_BUTTON_DPAD_UP,
	&"soil": JOY_BUTTON_DPAD_RIGHT,
	&"gravity": JOY_BUTTON_DPAD_DOWN,
	&"backend": JOY_BUTTON_DPAD_LEFT,
	&"tow": JOY_BUTTON_Y,
	&"restart": JOY_BUTTON_START,
	&"other_site": JOY_BUTTON_BACK,
}
## An axis and its direction.
const AXES: Dictionary[StringName, Array] = {
	&"forward": [JOY_AXIS_TRIGGER_RIGHT, 1],
	&"reverse": [JOY_AXIS_TRIGGER_LEFT, 1],
	&"left": [JOY_AXIS_LEFT_X, -1],
	&"right": [JOY_AXIS_LEFT_X, 1],
	&"look_left": [JOY_AXIS_RIGHT_X, -1],
	&"look_right": [JOY_AXIS_RIGHT_X, 1],
	&"deflate": [JOY_AXIS_RIGHT_Y, 1],
	&"inflate": [JOY_AXIS_RIGHT_Y, -1],
}


static func bind() -> void:
	for action in KEYS:
		if not InputMap.has_action(action):
			InputMap.add_action(action)
			for event in _events_of(action):
				InputMap.action_add_event(action, event)


static func _events_of(action: StringName) -> Array[InputEvent]:
	var events: Array[InputEvent] = []
	for code: Key in KEYS[action]:
		var key := InputEventKey.new()
		key.physical_keycode = code
		events.append(key)
	if action in BUTTONS:
		var button := InputEventJoypadButton.new()
		button.device = -1
		button.button_index = BUTTONS[action]
		events.append(button)
	if action in AXES:
		var motion := InputEventJoypadMotion.new()
		motion.device = -1
		motion.axis = AXES[action][0]
		motion.axis_value = AXES[action][1]
		events.append(motion)
	return events
