extends SceneTree
## Times the demo's frames with one rover on each back end. Textures go to the graphics driver, but
## nothing is drawn. Run it with `--fixed-fps 60`.

const Demo := preload("res://demo/moon/moon.gd")
const Backend := SulcoWorld.Backend

const FRAMES := 1200
const CASES: Array[Dictionary] = [
	{backend = Backend.SULCO, rover_model = "viper", collider = false},
	{backend = Backend.SULCO, rover_model = "curiosity", collider = false},
	{backend = Backend.SULCO, rover_model = "eight_wheeler", collider = false},
	{backend = Backend.SULCO, rover_model = "viper", collider = true},
	{backend = Backend.JOLT, rover_model = "viper", collider = false},
	{backend = Backend.CHRONO, rover_model = "viper", collider = false},
]


func _initialize() -> void:
	RenderingServer.render_loop_enabled = false
	print("Milliseconds a frame, over %d frames on %s.\n" % [FRAMES, OS.get_processor_name()])
	print("| Back end | Rover | Physics | Nodes, uploads | Frame | 99% of frames | CPU | Driven |")
	print("|---|---|---|---|---|---|---|---|")
	for settings in CASES:
		var demo: Demo = preload("res://demo/moon/moon.tscn").instantiate()
		for key: String in settings:
			demo.get_node("World").set(key, settings[key])
		root.add_child(demo)
		await process_frame
		if demo.world.rover:
			var rover: String = settings.rover_model + (", collider" if settings.collider else "")
			var backend: String = Backend.find_key(settings.backend).to_lower()
			print("| %s | %s | %s |" % [backend, rover, await _measure(demo)])
		demo.free()
	quit()


## Weaves up the slope and into the sand trap.
func _measure(demo: Demo) -> String:
	var physics := 0.0
	var updates := 0.0
	var frames: Array[float] = []
	var cpu_before := _cpu_milliseconds()
	var began := Time.get_ticks_usec()
	Input.action_press(&"forward")
	for frame in FRAMES:
		Input.action_press(&"left", maxf(0.4 * cos(frame / 50.0), 0))
		Input.action_press(&"right", maxf(-0.4 * cos(frame / 50.0), 0))
		var before := Time.get_ticks_usec()
		await process_frame
		frames.append((Time.get_ticks_usec() - before) / 1000.0)
		physics += demo.stopwatch.physics / 1000.0 / FRAMES
		updates += demo.stopwatch.updates / 1000.0 / FRAMES
	var whole := (Time.get_ticks_usec() - began) / 1000.0 / FRAMES
	var cpu := (_cpu_milliseconds() - cpu_before) / FRAMES
	frames.sort()
	var slow := frames[roundi(0.99 * FRAMES)]
	var driven := demo.world.rover.position.length()
	return "%.2f | %.2f | %.2f | %.2f | %.2f | %.0f m" % [physics, updates, whole, slow, cpu, driven]


## Of the main thread, in user and kernel code. Linux counts it in hundredths of a second.
static func _cpu_milliseconds() -> float:
	var status := FileAccess.open("/proc/thread-self/stat", FileAccess.READ).get_line()
	var fields := status.substr(status.rfind(")")).split(" ")
	return 10 * (fields[12].to_float() + fields[13].to_float())
