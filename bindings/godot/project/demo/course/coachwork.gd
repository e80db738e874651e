extends RefCounted
## Gives a truck a body in place of its preset's boxes. Each part is an outline, as seen from the
## side in metres forward and up from the hubs, that is drawn out across the truck.

const STYLES: Dictionary[String, Dictionary] = {
	"pickup":
	{
		paint = Color(0.66, 0.13, 0.1),
		axle = 1.6,
		arch = 0.52,
		side = 0.95,
		nose = 2.38,
		tail = -2.7,
		belt = 0.88,
		roof = 1.44,
		cab = Vector2(1.1, -0.85),
		rake = 0.55,
	},
	"hmmwv":
	{
		paint = Color(0.33, 0.37, 0.22),
		axle = 1.689,
		arch = 0.57,
		side = 1.07,
		nose = 2.33,
		tail = -2.36,
		belt = 0.78,
		roof = 1.36,
		cab = Vector2(0.85, -1.2),
		rake = 0.08,
	},
}
const TRIM := Color(0.11, 0.11, 0.12)
const GLASS := Color(0.13, 0.19, 0.25)
const STEEL := Color(0.58, 0.6, 0.62)
const HEADLAMP := Color(0.95, 0.94, 0.85)
const TAIL_LAMP := Color(0.95, 0.3, 0.08)
const SILL := 0.04  # m
const QUAD: Array[Vector2i] = [
	Vector2i(0, 0), Vector2i(0, 1), Vector2i(1, 1), Vector2i(0, 0), Vector2i(1, 1), Vector2i(1, 0)
]

var _style: Dictionary
var _surfaces: Dictionary[Color, SurfaceTool] = {}


static func dress(item: SulcoItem, model: String) -> void:
	if item.item_name != "chassis" or model not in STYLES:
		return
	for piece: Node3D in item.get_children():
		piece.hide()
	var body := MeshInstance3D.new()
	body.mesh = new(STYLES[model]).build()
	item.add_child(body)


func _init(style := {}) -> void:
	_style = style


func build() -> ArrayMesh:
	_add_sides()
	_add_cab()
	_add_ends()
	var mesh := ArrayMesh.new()
	for color in _surfaces:
		var material := StandardMaterial3D.new()
		material.albedo_color = color
		material.roughness = 0.15 if color == GLASS else (0.85 if color == TRIM else 0.45)
		_surfaces[color].set_material(material)
		_surfaces[color].generate_normals()
		_surfaces[color].commit(mesh)
	return mesh


func _add_sides() -> void:
	var s := _style
	var bonnet := [Vector2(s.nose, 0.2), Vector2(s.nose, s.belt - 0.2), Vector2(s.nose - 0.15, s.belt - 0.08)]
	bonnet.append(Vector2(s.cab.x, s.belt))
	var flank := bonnet + [Vector2(s.tail, s.belt), Vector2(s.tail, 0.2)]
	for hub: float in [-s.axle, s.axle]:
		flank += _arch(hub, s.arch)
		var flare := _arch(hub, s.arch + 0.07)
		flare.reverse()
		_add(_arch(hub, s.arch - 0.01) + flare, s.side - 0.2, s.side + 0.04, TRIM)
	_add(flank, s.side - 0.12, s.side, s.paint)
	var above_wheels: float = s.arch + 0.02
	bonnet[0].y = above_wheels
	_add(bonnet + [Vector2(s.cab.y, s.belt), Vector2(s.cab.y, above_wheels)], 0, s.side - 0.12, s.paint)
	_add(_box(s.tail + 0.07, -0.06, s.nose - 0.05, above_wheels), 0, 0.6, TRIM)
	_add(_box(s.tail + 0.07, above_wheels - 0.04, s.cab.y, above_wheels + 0.01), 0, s.side - 0.12, TRIM)
	_add(_box(s.arch - s.axle, SILL - 0.07, s.axle - s.arch, SILL + 0.06), 0.5, s.side + 0.03, TRIM)


func _add_cab() -> void:
	var s := _style
	var front := Vector2(s.cab.x, s.belt)
	var brow := Vector2(s.cab.x - s.rake, s.roof - 0.04)
	var back := [Vector2(s.cab.y + 0.06, s.roof), Vector2(s.cab.y, s.belt)]
	_add([front, brow, Vector2(brow.x - 0.15, s.roof)] + back, 0, s.side, s.paint)
	var low := front.lerp(brow, 0.1)
	var high := front.lerp(brow, 0.9)
	var proud := Vector2(0.012, 0)
	_add([low + proud, high + proud, high - proud, low - proud], 0, s.side - 0.09, GLASS)
	_add(_box(s.cab.y, s.belt + 0.16, s.cab.y + 0.1, high.y), 0, s.side - 0.2, GLASS)
	var pillar: float = (brow.x + s.cab.y) / 2 + 0.05
	var inset := Vector2(0.13, 0)
	var window := [low - inset, high - inset, Vector2(pillar + 0.05, high.y), Vector2(pillar + 0.05, low.y)]
	_add(window, s.side - 0.1, s.side + 0.006, GLASS)
	_add(_box(s.cab.y + 0.17, low.y, pillar - 0.05, high.y), s.side - 0.1, s.side + 0.006, GLASS)
	for seam: float in [front.x - 0.1, pillar, s.cab.y + 0.02]:
		_add(_box(seam - 0.007, SILL + 0.06, seam + 0.007, s.belt), s.side - 0.1, s.side + 0.003, TRIM)
	for handle: float in [pillar + 0.1, s.cab.y + 0.14]:
		_add(_box(handle, s.belt - 0.13, handle + 0.15, s.belt - 0.09), s.side, s.side + 0.025, TRIM)
	_add(_box(low.x - 0.25, low.y - 0.02, low.x - 0.17, low.y + 0.14), s.side, s.side + 0.22, TRIM)
	_add(_box(brow.x - 0.26, s.roof, brow.x - 0.16, s.roof + 0.09), 0, 0.62, TRIM)
	_add(_box(brow.x - 0.17, s.roof + 0.02, brow.x - 0.15, s.roof + 0.07), 0, 0.58, HEADLAMP)


func _add_ends() -> void:
	var s := _style
	var lamps: float = s.belt - 0.22
	_add(_box(s.nose - 0.1, 0.2, s.nose, s.arch + 0.02), 0, s.side - 0.12, s.paint)
	_add(_box(s.nose - 0.2, 0.04, s.nose + 0.13, 0.25), 0, s.side + 0.02, STEEL)
	_add(_box(s.nose - 0.05, 0.29, s.nose + 0.02, lamps), 0, 0.52, TRIM)
	_add(_box(s.nose - 0.1, lamps - 0.17, s.nose + 0.02, lamps), 0.57, s.side - 0.04, HEADLAMP)
	_add(_box(s.tail, 0.2, s.tail + 0.07, s.belt), 0, s.side - 0.12, s.paint)
	_add(_box(s.tail - 0.12, 0.06, s.tail + 0.1, 0.23), 0, s.side, STEEL)
	var tail_lamp := _box(s.tail - 0.015, lamps - 0.22, s.tail + 0.08, lamps + 0.12)
	_add(tail_lamp, s.side - 0.15, s.side + 0.01, TAIL_LAMP)


## From its rear foot, over a wheel, to its front foot.
static func _arch(hub: float, radius: float) -> Array:
	var points := [Vector2(hub - radius, SILL)]
	for degrees: float in [150, 118, 62, 30]:
		points.append(Vector2(hub, 0) + 1.1 * radius * Vector2.from_angle(deg_to_rad(degrees)))
	return points + [Vector2(hub + radius, SILL)]


static func _box(rear: float, bottom: float, front: float, top: float) -> Array:
	return [Vector2(rear, bottom), Vector2(front, bottom), Vector2(front, top), Vector2(rear, top)]


## On both sides, between two distances from the centre line.
func _add(points: Array, inner: float, outer: float, color: Color) -> void:
	if color not in _surfaces:
		_surfaces[color] = SurfaceTool.new()
		_surfaces[color].begin(Mesh.PRIMITIVE_TRIANGLES)
		_surfaces[color].set_smooth_group(-1)
	var outline := PackedVector2Array(points)
	if Geometry2D.is_polygon_clockwise(outline):
		outline.reverse()
	var face := Geometry2D.triangulate_polygon(outline)
	var both_sides := [Vector2(-outer, -inner), Vector2(inner, outer)]
	for span: Vector2 in both_sides if inner > 0 else [Vector2(-outer, outer)]:
		for i in face.size():
			_add_corner(outline[face[i]], span.x, color)
		for i in face.size():
			_add_corner(outline[face[-1 - i]], span.y, color)
		for i in outline.size():
			for corner in QUAD:
				_add_corner(outline[(i + corner.x) % outline.size()], span[corner.y], color)


## The cab leans in above the belt line.
func _add_corner(point: Vector2, across: float, color: Color) -> void:
	var lean: float = 1 - 0.3 * _style.rake * maxf(point.y - _style.belt, 0)
	_surfaces[color].add_vertex(Vector3(across * lean, point.y, -point.x))
