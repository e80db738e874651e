extends "../demo.gd"
## Drive a rover from beacon to beacon on a lunar slope, and try not to dig in.

const Beacon := preload("beacon.gd")
const Livery := preload("livery.gd")
const Rocks := preload("rocks.gd")
const Site := preload("site.gd")

## By the world's property, which is also the name of the action that switches it.
const CHOICES: Dictionary[String, Array] = {
	"rover_model": ["viper", "curiosity", "eight_wheeler"],
	"soil": ["lunar_regolith", "dry_sand", "sandy_loam_lll_15", "clayey_soil_38", "snow_us"],
	"gravity": [1.62, 3.71, 9.81],
}
const CRUISE := 1.2  # m/s
const TIGHTEST_TURN := 0.45  # 1/m
const SPIN_RATE := 0.5  # rad/s
const THROTTLE_RATE := 1.2  # m/s²

var _speed := 0.0

@onready var beacon: Beacon = $Beacon
@onready var _rocks: Rocks = $Rocks


func _enter_tree() -> void:
	Site.shape($World)
	$World.item_added.connect(Livery.dress)


func _ready() -> void:
	_rocks.scatter(world)
	super()


func _physics_process(delta: float) -> void:
	if not world.rover:
		return
	var throttle := Input.get_axis(&"reverse", &"forward")
	var steering := Input.get_axis(&"right", &"left")
	var top_speed := CRUISE * (1 + Input.get_action_strength(&"boost"))
	_speed = move_toward(_speed, throttle * top_speed, THROTTLE_RATE * delta)
	if Input.is_action_pressed(&"spin") and _speed == 0:
		world.rover.drive(0, 0, steering * SPIN_RATE)
	else:
		world.rover.drive(_speed, steering * TIGHTEST_TURN)
	beacon.visit(world)


func _begin() -> void:
	_speed = 0
	Site.pour_sand(world)
	_rocks.stamp(world)
	beacon.begin(world, Site.BEACONS)


func _on_input(event: InputEvent) -> void:
	for setting in CHOICES:
		if event.is_action_pressed(setting):
			_switch(setting, CHOICES[setting])
	if event.is_action_pressed(&"tow") and world.rover:
		_tow()


func _headline() -> String:
	if world.rover.basis.y.y < 0.2 or "buried" in world.rover.telemetry().flags:
		return "Stuck? T tows you back."
	return beacon.status(world)


func _settings() -> Dictionary[String, String]:
	return {
		"1  rover": world.rover_model, "2  soil": world.soil, "3  gravity": "%.2f m/s²" % world.gravity
	}


## To the latest beacon, facing the next. The ruts stay, and the clock runs on.
func _tow() -> void:
	var way := beacon.position - beacon.previous
	world.rover.free()
	world.rover = world.spawn(world.rover_model, beacon.previous, atan2(-way.x, -way.z))
	_speed = 0
