extends SceneTree
## Drives the demo's truck into the sand on soft tyres, and saves one frame to the path after `--`.

const Autopilot := preload("autopilot.gd")
const Course := preload("res://demo/course/course.gd")

const SAND := 2
const UNTIL := 174.0  # Metres along the loop.


func _initialize() -> void:
	RenderingServer.render_loop_enabled = false
	var course: Course = preload("res://demo/course/course.tscn").instantiate()
	course.get_node("World").pacing = SulcoWorld.Pacing.KEEP_UP
	root.add_child(course)
	await process_frame
	course.put_down(SAND)
	course.world.rover.inflate(70e3)
	course.driver.command.locks = SulcoCarCommand.Locks.ALL
	course.camera.swing = -2.15
	course.camera.pitch = 0.22
	course.camera.distance = 7.2
	course.camera.h_offset = 1.3

	while Autopilot.follow(course, 10) < UNTIL and course.world.time < 30:
		await physics_frame

	RenderingServer.render_loop_enabled = true
	await RenderingServer.frame_post_draw
	quit(root.get_texture().get_image().save_png(OS.get_cmdline_user_args()[0]))
