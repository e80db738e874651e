extends SceneTree
## Saves 20 frames a second of the demo. After `--` come `truck` or `rover`, and a folder.

const Autopilot := preload("autopilot.gd")
const Shots := preload("shots.gd")

const FRAMES := 70
const TICKS_A_FRAME := 3


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var site: Node3D
	if arguments[0] == "truck":
		site = await Shots.truck_in_sand(self, 160)
		physics_frame.connect(func() -> void: Autopilot.follow(site, 10))
	else:
		site = await Shots.rover_on_moon(self)
	site.hud.hide()

	for frame in FRAMES:
		for tick in TICKS_A_FRAME:
			await physics_frame
		var image: Image = await Shots.take(self)
		if image.save_png("%s/%03d.png" % [arguments[1], frame]) != OK:
			return quit(1)
	quit()
