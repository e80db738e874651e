@tool
extends RefCounted
## Reads sulco's files through Godot, so that they may be in a pack. A failure gives a message.


static func read(path: String) -> Variant:
	var file := FileAccess.open(path, FileAccess.READ)
	if not file:
		return "%s cannot be read: %s" % [path, error_string(FileAccess.get_open_error())]
	return file.get_buffer(file.get_length())


## A preset or a URDF as [SulcoCore] takes it, perhaps with another powertrain or inflation.
static func model(source: String, powertrain: Resource = null, inflation := 0.0) -> Dictionary:
	var own: Variant = powertrain if powertrain else null
	return {source = source, files = new(), powertrain = own, inflation = inflation}


## The path of a mesh that a URDF names. A package is looked for in the folders above the URDF.
static func locate(filename: String, urdf: String) -> String:
	var folder := urdf.get_base_dir()
	var path := filename.trim_prefix("file://").replace("\\", "/")
	if not path.begins_with("package://"):
		return path if path.is_absolute_path() else folder.path_join(path).simplify_path()
	var with_package := path.trim_prefix("package://")
	var inside := with_package.substr(with_package.find("/") + 1)
	while true:
		for candidate: String in [folder.path_join(with_package), folder.path_join(inside)]:
			if FileAccess.file_exists(candidate) or ResourceLoader.exists(candidate):
				return candidate
		if folder == folder.get_base_dir():
			break
		folder = folder.get_base_dir()
	return filename


## What Godot has imported from the file, or else the surface that sulco reads in it.
static func mesh(path: String) -> Variant:
	var imported: Resource = load(path) if ResourceLoader.exists(path) else null
	if imported is Mesh or imported is PackedScene:
		return imported
	var bytes: Variant = read(path)
	return bytes if bytes is String else SulcoCore.new().read_mesh(bytes, path)


## A file's bytes with its name, or an image's floats with their number in a row.
static func height_map(path: String, image: Image) -> Variant:
	if path and image:
		return "height_map and height_image are both set, but only one may be"
	if path:
		var file := ResourceUID.ensure_path(path)
		var bytes: Variant = read(file)
		return bytes if bytes is String else {bytes = bytes, name = file}
	if image.is_empty():
		return "height_image is empty"
	return _pixels(image, Image.FORMAT_RF)


## An image's pixels, with the colour that stands for each soil.
static func soil_map(image: Image, colors: Dictionary[String, Color]) -> Variant:
	if image.is_empty():
		return "soil_image is empty"
	var key := []
	for soil in colors:
		key.append({soil = soil, color = Vector3(colors[soil].r, colors[soil].g, colors[soil].b)})
	return _pixels(image, Image.FORMAT_RGBA8).merged({colors = key})


static func _pixels(image: Image, format: Image.Format) -> Dictionary:
	var plain: Image = image.duplicate()
	plain.decompress()
	plain.clear_mipmaps()
	plain.convert(format)
	return {bytes = plain.get_data(), columns = plain.get_width()}
