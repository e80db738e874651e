extends SceneTree
## Saves one frame of the demo's truck to the path after `--`.

const Shots := preload("shots.gd")


func _initialize() -> void:
	await Shots.truck_in_sand(self, 174)
	var image: Image = await Shots.take(self)
	quit(image.save_png(OS.get_cmdline_user_args()[0]))
