extends Node3D
## Pines, marker posts, signs and the road's lines. All are only for show.

const Site := preload("site.gd")

const PINES := 1500
const NEEDLES := Color(0.16, 0.29, 0.18)
const BARK := Color(0.3, 0.22, 0.16)
const PAINT := Color(0.86, 0.86, 0.82)

var _random := RandomNumberGenerator.new()


func build(world: SulcoWorld, site: Site) -> void:
	_random.seed = 5
	_plant_pines(world, site)
	_mark_road(world, site)
	for stretch in Site.STRETCHES:
		_put_up_sign(world, stretch.name, site.place(Site.start_of(stretch) + 9))


func _plant_pines(world: SulcoWorld, site: Site) -> void:
	var woods := FastNoiseLite.new()
	woods.frequency = 0.02
	var places: Array[Transform3D] = []
	while places.size() < PINES:
		var point := Vector3.RIGHT.rotated(Vector3.UP, _random.randf() * TAU) * 230 * _random.randf() ** 0.7
		if woods.get_noise_3dv(point) < _random.randf_range(-0.1, 0.25):
			continue
		if point.length() < 90 and (site.distance_from_loop(point) < 9 or world.soil_at(point) == "dry_sand"):
			continue
		point.y = world.height_at(point)
		var size := Vector3(1, _random.randf_range(0.9, 1.3), 1) * _random.randf_range(0.6, 1.3)
		places.append(Transform3D(Basis(Vector3.UP, _random.randf() * TAU).scaled(size), point))
	_show(_cone(0.2, 0.14, 2), BARK, places, 0.7)
	for tier in 4:
		var boughs := _cone(1.9 - 0.38 * tier, 0, 2.8 - 0.2 * tier)
		_show(boughs, NEEDLES.lightened(0.02 * tier), places, 2.6 + 1.25 * tier)


func _mark_road(world: SulcoWorld, site: Site) -> void:
	var dashes: Array[Transform3D] = []
	var posts: Array[Transform3D] = []
	for along in range(0, int(site.loop.get_baked_length()), 6):
		var place := _on_ground(world, site.place(along))
		if world.soil_at(place.origin) == "asphalt":
			var lie := Basis(Quaternion(Vector3.UP, world.normal_at(place.origin)))
			dashes.append(Transform3D(lie * place.basis, place.origin))
		for side: float in [-4.5, 4.5] if along % 12 == 0 else []:
			posts.append(_on_ground(world, place.translated_local(side * Vector3.RIGHT)))
	var dash := PlaneMesh.new()
	dash.size = Vector2(0.14, 2.5)
	_show(dash, PAINT, dashes, 0.012)
	_show(_cone(0.04, 0.04, 1), PAINT, posts, 0.4)
	_show(_cone(0.045, 0.045, 0.2), Color(0.95, 0.35, 0.1), posts, 0.85)


func _put_up_sign(world: SulcoWorld, text: String, beside: Transform3D) -> void:
	var place := _on_ground(world, beside.translated_local(5.5 * Vector3.RIGHT))
	var board := BoxMesh.new()
	board.size = Vector3(1.7, 0.7, 0.12)
	_show(_cone(0.05, 0.05, 2), BARK, [place], 0.9)
	_show(board, Color(0.9, 0.72, 0.2), [place], 2)
	var label := Label3D.new()
	label.text = text.to_upper()
	label.font_size = 90
	label.outline_size = 0
	label.modulate = Color(0.1, 0.1, 0.1)
	label.transform = place.translated_local(Vector3(0, 2, 0.07))
	add_child(label)


## Draws a mesh [param height] above each of the places.
func _show(mesh: Mesh, color: Color, places: Array[Transform3D], height: float) -> void:
	var copies := MultiMeshInstance3D.new()
	copies.material_override = StandardMaterial3D.new()
	copies.material_override.albedo_color = color
	copies.material_override.metallic_specular = 0
	copies.multimesh = MultiMesh.new()
	copies.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	copies.multimesh.mesh = mesh
	copies.multimesh.instance_count = places.size()
	for i in places.size():
		copies.multimesh.set_instance_transform(i, places[i].translated_local(height * Vector3.UP))
	add_child(copies)


static func _on_ground(world: SulcoWorld, place: Transform3D) -> Transform3D:
	place.origin.y = world.height_at(place.origin)
	return place


static func _cone(bottom: float, top: float, height: float) -> Mesh:
	var cone := CylinderMesh.new()
	cone.bottom_radius = bottom
	cone.top_radius = top
	cone.height = height
	cone.radial_segments = 8
	cone.rings = 0
	return cone
