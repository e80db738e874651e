@tool
extends StaticBody3D
## A [SulcoWorld]'s ground, as square chunks that are fine near a focus and coarse far from it.

const Chunk := preload("ground_chunk.gd")

## A soil has the look of the first word here that its name holds. It is dry and of usual bumpiness
## unless that says otherwise.
const LOOKS: Dictionary[String, Dictionary] = {
	"regolith": {color = Color(0.56, 0.55, 0.53)},
	"rock": {color = Color(0.40, 0.39, 0.38)},
	"asphalt": {color = Color(0.24, 0.24, 0.26), bumps = 0.25, wet = 0.15},
	"dirt": {color = Color(0.58, 0.45, 0.32)},
	"mud": {color = Color(0.29, 0.21, 0.14), bumps = 2.0, wet = 1.0},
	"snow": {color = Color(0.86, 0.89, 0.93), bumps = 0.5},
	"loam": {color = Color(0.47, 0.37, 0.27), bumps = 1.5},
	"clay": {color = Color(0.58, 0.39, 0.28), wet = 0.4},
	"sand": {color = Color(0.78, 0.66, 0.47)},
}
const OTHER_LOOK := {color = Color(0.69, 0.59, 0.47)}

var chunks: Dictionary[int, Chunk] = {}
## Chunks sent to the GPU since the start.
var uploads := 0
## By the index of a soil.
var palette := PackedColorArray()

var _grid := Chunk.make_grid()
var _material := ShaderMaterial.new()


## [param layer] is the collider's, or 0 for none.
func _init(own_soil := "", colors: Dictionary[String, Color] = {}, layer := 0) -> void:
	name = "Ground"
	collision_layer = layer
	collision_mask = 0
	var finishes := PackedVector2Array()
	for soil: String in [own_soil] + SulcoCore.new().soil_names():
		var look := _look_of(soil)
		palette.append(colors.get(soil, look.color))
		finishes.append(Vector2(look.get("bumps", 1.0), look.get("wet", 0.0)))
	_material.shader = preload("ground.gdshader")
	_material.set_shader_parameter(&"palette", palette)
	_material.set_shader_parameter(&"finishes", finishes)
	_material.set_shader_parameter(&"last_soil", palette.size() - 1)
	_material.set_shader_parameter(&"grain", _make_grain())


func update(core: SulcoCore, focus: Vector3) -> void:
	var changes: Dictionary = core.update_ground(focus, collision_layer != 0)
	for key: int in changes.redrawn:
		if not chunks.has(key):
			chunks[key] = Chunk.new(_grid, _material.duplicate())
			add_child(chunks[key])
		chunks[key].upload(changes.redrawn[key])
		uploads += 1
	for key: int in changes.stitched:
		chunks[key].stitch(changes.stitched[key])
	for key: int in changes.dropped:
		chunks[key].drop()
		chunks.erase(key)


static func _look_of(soil: String) -> Dictionary:
	for word in LOOKS:
		if word in soil:
			return LOOKS[word]
	return OTHER_LOOK


## Bumps that tile, as a normal map.
static func _make_grain() -> Texture2D:
	var noise := FastNoiseLite.new()
	noise.frequency = 0.03
	noise.fractal_gain = 0.62
	var image := noise.get_seamless_image(256, 256)
	image.bump_map_to_normal_map(6.0)
	image.generate_mipmaps()
	return ImageTexture.create_from_image(image)
