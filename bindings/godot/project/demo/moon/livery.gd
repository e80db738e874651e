## Turns a rover's plain colours into materials: yellow into foil, and blue into solar cells.

enum Finish { METAL, FOIL, CELLS }


static func dress(item: SulcoItem) -> void:
	for piece in item.get_children():
		if piece is MeshInstance3D:
			piece.material_override = _material_for(piece.material_override.albedo_color)


static func _material_for(color: Color) -> ShaderMaterial:
	var finish := Finish.METAL
	if color.s > 0.4:
		finish = Finish.CELLS if color.b > color.r else Finish.FOIL
	var material := ShaderMaterial.new()
	material.shader = preload("livery.gdshader")
	material.set_shader_parameter(&"color", color)
	material.set_shader_parameter(&"finish", finish)
	return material
