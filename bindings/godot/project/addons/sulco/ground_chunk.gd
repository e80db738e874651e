@tool
extends MeshInstance3D
## A square of ground: a flat grid that the GPU lifts by a texture, and perhaps a collision shape.

const QUADS := 64
## One for each vertex, and a border for normals.
const TEXELS := QUADS + 3

## Height, lift above the base, compaction, and soil plus wetness. Rows run toward -z.
var image := Image.create_empty(TEXELS, TEXELS, false, Image.FORMAT_RGBAF)
## From one vertex to the next, in metres.
var spacing := 0.0
## For the edges at -x, +x, +z and -z: how many of its quads lie along one of its neighbour's.
var seams := Vector4i.ONE

var _texture: ImageTexture
var _collider: CollisionShape3D


static func make_grid() -> Mesh:
	var grid := PlaneMesh.new()
	grid.size = Vector2(QUADS, QUADS)
	grid.center_offset = Vector3(QUADS, 0, -QUADS) / 2
	grid.subdivide_width = QUADS - 1
	grid.subdivide_depth = QUADS - 1
	return grid


func _init(grid: Mesh = null, material: ShaderMaterial = null) -> void:
	mesh = grid
	material_override = material
	visible = false


func upload(chunk: Dictionary) -> void:
	image.set_data(TEXELS, TEXELS, false, Image.FORMAT_RGBAF, chunk.texels)
	if _texture:
		_texture.update(image)
	else:
		position = chunk.corner
		spacing = chunk.spacing
		_texture = ImageTexture.create_from_image(image)
		material_override.set_shader_parameter(&"texels", _texture)
		material_override.set_shader_parameter(&"spacing", spacing)
	var side := QUADS * spacing
	var depth: float = chunk.highest - chunk.lowest
	custom_aabb = AABB(Vector3(0, chunk.lowest, -side), Vector3(side, depth, side)).grow(spacing)
	if chunk.has("collider"):
		_reshape(chunk.collider)


## Shows it, joined to its neighbours.
func stitch(strides: PackedInt32Array) -> void:
	seams = Vector4i(strides[0], strides[1], strides[2], strides[3])
	material_override.set_shader_parameter(&"seams", seams)
	visible = true
	if _collider:
		_collider.disabled = false


func drop() -> void:
	if _collider:
		_collider.free()
	queue_free()
	hide()


func _reshape(collider: Dictionary) -> void:
	if not _collider:
		var shape := HeightMapShape3D.new()
		shape.map_width = collider.samples
		shape.map_depth = collider.samples
		_collider = CollisionShape3D.new()
		_collider.shape = shape
		_collider.disabled = true
		_collider.position = position + Vector3(QUADS, 0, -QUADS) * spacing / 2
		_collider.scale = Vector3.ONE * collider.spacing
		add_sibling(_collider)
	_collider.shape.map_data = collider.heights
