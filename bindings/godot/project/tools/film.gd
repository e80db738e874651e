extends SceneTree
## Saves 15 frames a second of the demo. After `--` come `truck` or `rover`, and a folder.

const Autopilot := preload("autopilot.gd")
const Shots := preload("shots.gd")

const FRAMES := 36
const TICKS_A_FRAME := 4


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	root.child_entered_tree.connect(_lighten)
	var site: Node3D
	if arguments[0] == "truck":
		site = await Shots.truck_in_sand(self, 160)
		physics_frame.connect(func() -> void: Autopilot.follow(site, 10))
	else:
		site = await Shots.rover_on_moon(self)
	site.hud.hide()
	for copies: MultiMeshInstance3D in site.find_children("", "MultiMeshInstance3D", true, false):
		copies.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF

	for frame in FRAMES:
		for tick in TICKS_A_FRAME:
			await physics_frame
		var image: Image = await Shots.take(self)
		image.resize(416, 234, Image.INTERPOLATE_LANCZOS)
		if image.save_png("%s/%03d.png" % [arguments[1], frame]) != OK:
			return quit(1)
	quit()


## A small picture needs less detail, and without a graphics card each frame of the full demo takes seconds.
func _lighten(site: Node) -> void:
	root.msaa_3d = Viewport.MSAA_DISABLED
	var world: SulcoWorld = site.get_node("World")
	world.ground_detail = 0.7
	world.view_distance = 100
	var sun: DirectionalLight3D = site.get_node("Sun")
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	sun.directional_shadow_max_distance = 12
