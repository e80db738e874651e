## Sets the demo's sites up for the manual's pictures.

const Course := preload("res://demo/course/course.gd")
const Moon := preload("res://demo/moon/moon.gd")
const Autopilot := preload("autopilot.gd")

const SAND := 2


## Drives the truck into the sand on soft tyres, until it is so many metres along the loop.
static func truck_in_sand(tree: SceneTree, until: float) -> Course:
	var course: Course = await _open(tree, "res://demo/course/course.tscn")
	course.put_down(SAND)
	course.world.rover.inflate(70e3)
	course.driver.command.locks = SulcoCarCommand.Locks.ALL
	course.camera.swing = -2.15
	course.camera.pitch = 0.22
	course.camera.distance = 7.2
	course.camera.h_offset = 1.3
	while Autopilot.follow(course, 10) < until and course.world.time < 30:
		await tree.physics_frame
	return course


## Drives the rover into a bend, with its ruts behind it.
static func rover_on_moon(tree: SceneTree) -> Moon:
	var moon: Moon = await _open(tree, "res://demo/moon/moon.tscn")
	moon.camera.swing = 0.7
	moon.camera.pitch = 0.35
	moon.camera.distance = 4.8
	moon.camera.aim_height = 0.4
	Input.action_press(&"forward")
	Input.action_press(&"left", 0.3)
	while moon.world.time < 4:
		await tree.physics_frame
	return moon


## Draws one frame. No others are drawn, which saves minutes without a graphics card.
static func take(tree: SceneTree) -> Image:
	RenderingServer.render_loop_enabled = true
	await RenderingServer.frame_post_draw
	RenderingServer.render_loop_enabled = false
	return tree.root.get_texture().get_image()


static func _open(tree: SceneTree, path: String) -> Node:
	RenderingServer.render_loop_enabled = false
	var site: Node = load(path).instantiate()
	site.get_node("World").pacing = SulcoWorld.Pacing.KEEP_UP
	tree.root.add_child(site)
	await tree.process_frame
	return site
