@tool
class_name SulcoTyre
extends MeshInstance3D
## The look of a pneumatic tyre on its rim, which flattens and bulges where it bears. Its axle is x.

enum Tread { ROAD, ALL_TERRAIN, MUD }

const SEGMENTS := 48
const RUBBER := Color(0.13, 0.13, 0.135)
const STEEL := Color(0.62, 0.63, 0.65)
## For each tread: the blocks in a row, and their height over the tyre's radius.
const BLOCKS: Array[Vector2] = [Vector2(48, 0.015), Vector2(32, 0.035), Vector2(20, 0.06)]

## As last drawn, in metres.
var deflection := 0.0

var _surface: SurfaceTool
var _cube := BoxMesh.new().get_faces()


## A [param rim_radius] of zero is 0.55 of the radius.
func _init(radius := 0.4, width := 0.25, rim_radius := 0.0, tread := Tread.ALL_TERRAIN) -> void:
	rim_radius = rim_radius if rim_radius > 0 else 0.55 * radius
	var casing := radius * (1 - BLOCKS[tread].y)
	_surface = SurfaceTool.new()
	_surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	for side: float in [-1.0, 1.0]:
		_add_casing(casing, rim_radius, side * width / 2)
		_add_rim(rim_radius, side * width / 2)
		_add_tread(radius, casing, int(BLOCKS[tread].x), side * width / 2)
	_surface.generate_normals()
	mesh = _surface.commit()
	_surface = null
	extra_cull_margin = width / 2
	material_override = ShaderMaterial.new()
	material_override.shader = preload("tyre.gdshader")
	material_override.set_shader_parameter(&"radius", radius)
	material_override.set_shader_parameter(&"rim_radius", rim_radius)


## [param up] is global, and points out of the ground that it stands on.
func flatten(by: float, up: Vector3) -> void:
	deflection = by
	material_override.set_shader_parameter(&"deflection", by)
	material_override.set_shader_parameter(&"up", up)


# Each of these makes one side's half. A point of a profile is (along the axle, from the axle).


func _add_casing(radius: float, rim: float, side: float) -> void:
	var profile: Array[Vector2] = [Vector2(0, radius)]
	for point: Vector2 in [Vector2(0.72, 1), Vector2(0.92, 0.88), Vector2(1, 0.55), Vector2(0.96, 0.25)]:
		profile.append(Vector2(point.x * side, lerpf(rim, radius, point.y)))
	profile.append(Vector2(0.8 * side, rim))
	_revolve(profile, RUBBER, 0)


func _add_rim(rim: float, side: float) -> void:
	var lip: Array[Vector2] = [
		Vector2(0.8, 1.06), Vector2(0.9, 1.04), Vector2(0.88, 0.94), Vector2(0.4, 0.86)
	]
	var hub: Array[Vector2] = [Vector2(0.4, 0.36), Vector2(0.8, 0.3), Vector2(0.8, 0.001)]
	var well: Array[Vector2] = [lip.back(), hub.front()]
	for part: Array[Vector2] in [lip, well, hub]:
		var profile: Array[Vector2] = []
		for point in part:
			profile.append(point * Vector2(side, rim))
		_revolve(profile, RUBBER.darkened(0.4) if part == well else STEEL, -1)
	for spoke in 6:
		var size := Vector3(0.3 * absf(side), 0.66 * rim, 0.26 * rim)
		_add_block(size, Vector2(0.58 * side, 0.6 * rim), TAU * spoke / 6, STEEL)


func _add_tread(radius: float, casing: float, count: int, side: float) -> void:
	var pitch := TAU / count
	var height := radius - casing
	for i in count:
		var angle := pitch * (i + 0.25 * signf(side))
		var inner := Vector3(0.4 * absf(side), 2 * height, 0.62 * pitch * radius)
		_add_block(inner, Vector2(0.24 * side, casing), angle, RUBBER)
		var shoulder := Vector3(inner.x, height + 0.07 * radius, inner.z)
		_add_block(shoulder, Vector2(0.75 * side, radius - shoulder.y / 2), angle + pitch / 2, RUBBER)


## [param smoothing] is a smooth group, or -1 for facets.
func _revolve(profile: Array[Vector2], color: Color, smoothing: int) -> void:
	_surface.set_color(color)
	_surface.set_smooth_group(smoothing)
	var corners: Array[Vector2i] = [
		Vector2i(0, 0), Vector2i(1, 0), Vector2i(1, 1), Vector2i(0, 0), Vector2i(1, 1), Vector2i(0, 1)
	]
	if profile[1].x < 0:
		corners.reverse()
	for segment in SEGMENTS:
		for i in profile.size() - 1:
			for corner in corners:
				var point := profile[i + corner.x]
				var angle := TAU * ((segment + corner.y) % SEGMENTS) / SEGMENTS
				_surface.add_vertex(Vector3(point.x, point.y * cos(angle), point.y * sin(angle)))


func _add_block(size: Vector3, centre: Vector2, angle: float, color: Color) -> void:
	_surface.set_color(color)
	_surface.set_smooth_group(-1)
	for corner in _cube:
		var point := corner * size + Vector3(centre.x, centre.y, 0)
		_surface.add_vertex(point.rotated(Vector3.RIGHT, angle))
