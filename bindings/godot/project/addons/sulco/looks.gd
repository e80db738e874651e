@tool
## Makes nodes of the visuals that [SulcoCore] describes.

const Files := preload("files.gd")


## Gives [param body] a child for each of them.
static func dress(body: Node3D, visuals: Array) -> void:
	for visual: Dictionary in visuals:
		var piece := _tyre_for(visual.tyre) if visual.has("tyre") else _piece_for(visual)
		if piece:
			var place: Transform3D = visual.transform.scaled_local(visual.get("scale", Vector3.ONE))
			piece.transform = place * piece.transform
			body.add_child(piece)


## A wheel's shape has its axle along y.
static func _tyre_for(shape: Dictionary) -> Node3D:
	var tyre := SulcoTyre.new(shape.radius, shape.width, shape.rim_radius, shape.tread)
	tyre.rotation.z = PI / 2
	return tyre


static func _piece_for(visual: Dictionary) -> Node3D:
	var look: Variant = Files.mesh(visual.file) if visual.has("file") else visual.surface
	if look is String:
		push_warning("sulco: ", look)
		return null
	if look is PackedScene:
		return _with_z_up(look.instantiate())
	var material := StandardMaterial3D.new()
	material.albedo_color = Color(visual.color.x, visual.color.y, visual.color.z)
	material.roughness = 0.6
	var piece := MeshInstance3D.new()
	piece.mesh = look if look is Mesh else _mesh_of(look)
	piece.material_override = material
	return piece


## Godot imports a scene with y up.
static func _with_z_up(scene: Node3D) -> Node3D:
	var holder := Node3D.new()
	scene.transform = scene.transform.rotated(Vector3.RIGHT, PI / 2)
	holder.add_child(scene)
	return holder


static func _mesh_of(surface: Dictionary) -> ArrayMesh:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = surface.vertices
	arrays[Mesh.ARRAY_NORMAL] = surface.normals
	var mesh := ArrayMesh.new()
	if surface.vertices:
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return mesh
