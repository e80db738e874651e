@abstract
extends Node3D
## What the demo's two sites share: a world, a camera, the instruments and the keys that switch.

const ChaseCamera := preload("chase_camera.gd")
const Controls := preload("controls.gd")
const Hud := preload("hud.gd")
const Stopwatch := preload("stopwatch.gd")

const BACKENDS := [SulcoWorld.Backend.SULCO, SulcoWorld.Backend.JOLT, SulcoWorld.Backend.CHRONO]

@export_file("*.tscn") var other_site := ""

@onready var world: SulcoWorld = $World
@onready var camera: ChaseCamera = $Camera
@onready var hud: Hud = $Hud
@onready var stopwatch: Stopwatch = $Stopwatch


func _ready() -> void:
	Controls.bind()
	camera.world = world
	_begin()


func _process(_delta: float) -> void:
	var headline := _headline() if world.rover else world.error
	var settings := _settings()
	settings["4  physics"] = SulcoWorld.Backend.find_key(world.backend).to_lower()
	hud.report(world, headline, settings, stopwatch.milliseconds)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"other_site"):
		get_tree().change_scene_to_file(other_site)
	elif event.is_action_pressed(&"backend"):
		_switch(&"backend", BACKENDS)
	elif event.is_action_pressed(&"restart"):
		_restart()
	else:
		_on_input(event)


## Sets the site up on a world that has just started.
@abstract func _begin() -> void

@abstract func _on_input(event: InputEvent) -> void

@abstract func _headline() -> String

## By their labels.
@abstract func _settings() -> Dictionary[String, String]


static func _after(value: Variant, choices: Array) -> Variant:
	return choices[(choices.find(value) + 1) % choices.size()]


## Gives one of the world's properties its next value.
func _switch(setting: StringName, choices: Array) -> void:
	world.set(setting, _after(world.get(setting), choices))
	_restart()


func _restart() -> void:
	if world.restart():
		_begin()
