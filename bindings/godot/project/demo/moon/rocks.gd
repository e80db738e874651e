extends Node3D
## Rocks, which the wheels must climb, and pebbles, which are only for show.

const Site := preload("site.gd")

const KINDS := 5
const ROCKS := 260
const PEBBLES := 5000

## Where each rock is, with its radius in `basis.x` and its height in `basis.y`.
var _rocks: Array[Transform3D] = []
var _random := RandomNumberGenerator.new()


func scatter(world: SulcoWorld) -> void:
	_random.seed = 3
	var material := StandardMaterial3D.new()
	material.albedo_color = Color(0.42, 0.41, 0.4)
	material.metallic_specular = 0
	for kind in KINDS:
		var rocks := _place(world, ROCKS, 0.14, 0.75, 4)
		var pebbles := _place(world, PEBBLES, 0.012, 0.07, 0)
		_rocks.append_array(rocks)
		_show(rocks, _make_stone(22), material)
		_show(pebbles, _make_stone(5), material)


## Tells the physics, which takes each as a dome.
func stamp(world: SulcoWorld) -> void:
	for rock in _rocks:
		world.add_rock(rock.origin, 0.85 * rock.basis.x.length(), 0.75 * rock.basis.y.length())


## One kind's share of [param count], mostly small, and at least [param clearing] from the start.
func _place(
	world: SulcoWorld, count: float, smallest: float, largest: float, clearing: float
) -> Array[Transform3D]:
	var places: Array[Transform3D] = []
	while places.size() < count / KINDS:
		var distance := 55 * _random.randf() ** 0.8
		var point := Site.TRAP + Vector3.RIGHT.rotated(Vector3.UP, _random.randf() * TAU) * distance
		if distance < Site.TRAP_RADIUS + 0.7 or point.length() < clearing:
			continue
		point.y = world.height_at(point)
		var radius := lerpf(smallest, largest, _random.randf() ** 4)
		var size := Vector3(radius, radius * _random.randf_range(0.5, 0.8), radius)
		var lie := Basis(Quaternion(Vector3.UP, world.normal_at(point)))
		var turned := lie * Basis(Vector3.UP, _random.randf() * TAU)
		places.append(Transform3D(turned * Basis.from_scale(size), point))
	return places


func _show(places: Array[Transform3D], mesh: Mesh, material: Material) -> void:
	var stones := MultiMeshInstance3D.new()
	stones.material_override = material
	stones.multimesh = MultiMesh.new()
	stones.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	stones.multimesh.mesh = mesh
	stones.multimesh.instance_count = places.size()
	for i in places.size():
		stones.multimesh.set_instance_transform(i, places[i])
	add_child(stones)


## A ball with facets chipped off it.
func _make_stone(segments: int) -> Mesh:
	var ball := SphereMesh.new()
	ball.radius = 1.2
	ball.height = 2.4
	ball.radial_segments = segments
	ball.rings = roundi(segments * 0.6)
	var chips: Array[Plane] = []
	for chip in 26:
		var outward := Vector3(_random.randfn(), _random.randfn(), _random.randfn()).normalized()
		chips.append(Plane(outward, _random.randf_range(0.85, 1.05)))
	var lumps := FastNoiseLite.new()
	lumps.frequency = 1.3

	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	surface.set_smooth_group(-1)
	for vertex in ball.get_faces():
		for chip in chips:
			if chip.is_point_over(vertex):
				vertex *= chip.d / chip.normal.dot(vertex)
		surface.add_vertex(vertex * (1 + 0.13 * lumps.get_noise_3dv(vertex)))
	surface.generate_normals()
	return surface.commit()
