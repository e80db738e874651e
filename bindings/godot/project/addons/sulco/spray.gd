@tool
extends MultiMeshInstance3D
## The soil that a [SulcoWorld]'s wheels throw. A clod is written once, when it leaves the rim, and
## the GPU flies it.

const CLODS := 8192
## Of one clod as it is drawn, in kg. A clod stands for the grains around it too.
const CLOD_MASS := 0.012
## From one wheel in a second. More soil than that makes larger clods.
const MOST_CLODS := 1200.0
## Of all clods, one in so many is a puff of dust.
const CLODS_TO_A_PUFF := 24
## Soil that would rise less than this, in metres, is not seen to leave the rut.
const LEAST_RISE := 0.01

## Since the start.
var clods_thrown := 0

var _palette: PackedColorArray
var _gravity: float
var _now := 0.0
var _random := RandomNumberGenerator.new()


func _init(palette := PackedColorArray(), gravity := 9.81) -> void:
	name = "Spray"
	_palette = palette
	_gravity = gravity
	_random.seed = 1
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	material_override = ShaderMaterial.new()
	material_override.shader = preload("spray.gdshader")
	material_override.set_shader_parameter(&"gravity", gravity)
	multimesh = MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.use_colors = true
	multimesh.mesh = QuadMesh.new()
	multimesh.instance_count = CLODS
	multimesh.visible_instance_count = 0
	multimesh.custom_aabb = AABB(-1e5 * Vector3.ONE, 2e5 * Vector3.ONE)


## Lets [param seconds] of the world's time pass.
func advance(seconds: float) -> void:
	_now += seconds
	material_override.set_shader_parameter(&"now", _now)


## Adds what one wheel threw in the last [param seconds].
## [param thrown] is from its telemetry, and [param hub] is the velocity of its centre.
func add(thrown: Dictionary, width: float, hub: Vector3, seconds: float) -> void:
	var velocity: Vector3 = thrown.velocity * global_basis
	if thrown.rate == 0 or velocity.y < sqrt(2 * _gravity * LEAST_RISE):
		return
	var per_second: float = thrown.rate / CLOD_MASS
	var size := 0.022 * clampf(per_second / MOST_CLODS, 1, 8) ** (1.0 / 3)
	var point := to_local(thrown.point)
	var travel := hub * global_basis
	var rim := velocity - travel
	var across := rim.cross(Vector3.UP).normalized() * width
	var color := _palette[mini(thrown.soil, _palette.size() - 1)]
	for clod in int(minf(per_second, MOST_CLODS) * seconds + _random.randf()):
		var age := _random.randf() * seconds
		var start := point - travel * age + across * _random.randf_range(-0.5, 0.5)
		# Not all of it is brought up to the rim's speed, and some rides the rim a little higher.
		var scatter := Vector3(_random.randfn(), absf(_random.randfn()) * 2, _random.randfn())
		var launch := (velocity + scatter * 0.09 * rim.length()) * _random.randf_range(0.3, 1)
		_write(start, launch, _now - age, size * _random.randf_range(0.4, 1.3), color)


## The shader reads an instance's transform as a velocity, a size and a birth, a kind and a place.
func _write(start: Vector3, launch: Vector3, birth: float, size: float, color: Color) -> void:
	var slot := clods_thrown % CLODS
	var is_dust := clods_thrown % CLODS_TO_A_PUFF == 0 and color.v > 0.5
	var kind := Vector3.DOWN if is_dust else Vector3.UP
	multimesh.set_instance_transform(slot, Transform3D(launch, Vector3(size, birth, 0), kind, start))
	multimesh.set_instance_color(slot, color.darkened(0 if is_dust else 0.3 * _random.randf()))
	clods_thrown += 1
	multimesh.visible_instance_count = mini(clods_thrown, CLODS)
