@tool
class_name SulcoPowertrain
extends Resource
## An engine or a motor, and its gears. The defaults are a petrol pickup's.
##
## A ratio is turns in for each turn out. The axles' settings are on each [SulcoWheel].

enum Source { ENGINE_AND_CLUTCH, ENGINE_AND_CONVERTER, ELECTRIC_MOTOR }
## Whether a differential is locked.
enum Lock { ON_COMMAND, NEVER, ALWAYS }

const Files := preload("files.gd")

@export var source := Source.ENGINE_AND_CLUTCH

@export_group("Engine", "engine_")
## Points of rpm and N·m under full throttle, by rising rpm.
@export var engine_curve := PackedVector2Array(
	[Vector2(1000, 300), Vector2(2000, 380), Vector2(3500, 420), Vector2(4500, 400), Vector2(5500, 330)]
)
@export var engine_idle_rpm := 750.0
@export var engine_max_rpm := 5600.0
## With the throttle shut, at the most rpm.
@export_custom(PROPERTY_HINT_NONE, "suffix:N·m") var engine_braking := 90.0
@export_custom(PROPERTY_HINT_NONE, "suffix:kg·m²") var engine_inertia := 0.3

@export_group("Clutch", "clutch_")
## Zero is 1.5 times the engine's greatest.
@export_custom(PROPERTY_HINT_NONE, "suffix:N·m") var clutch_max_torque := 0.0
## At which it slips under full throttle. Zero is twice idle.
@export var clutch_launch_rpm := 0.0

@export_group("Converter", "converter_")
## The K-factor at stall, in rad/s over the root of N·m. More lets the engine race.
@export var converter_capacity := 12.0
@export var converter_stall_ratio := 2.0

@export_group("Motor", "motor_")
@export_custom(PROPERTY_HINT_NONE, "suffix:N·m") var motor_max_torque := 400.0
@export_custom(PROPERTY_HINT_NONE, "suffix:W") var motor_max_power := 150e3
@export var motor_max_rpm := 12000.0
## The torque with which it brakes when the throttle is shut.
@export_custom(PROPERTY_HINT_NONE, "suffix:N·m") var motor_regeneration := 60.0

@export_group("Gearbox", "gearbox_")
## Forward, from first gear.
@export var gearbox_ratios := PackedFloat64Array([3.5, 2.1, 1.4, 1, 0.75])
@export var gearbox_reverse := 3.2
@export var gearbox_final_drive := 3.9
@export_range(0.1, 1) var gearbox_efficiency := 0.9
@export var gearbox_automatic := true
## At full throttle. Zero is 88% of the most.
@export var gearbox_upshift_rpm := 0.0
@export_custom(PROPERTY_HINT_NONE, "suffix:s") var gearbox_shift_time := 0.3

@export_group("Transfer case", "transfer_")
@export var transfer_low_range := 2.7
## The difference in torque that its differential holds under no load.
@export_custom(PROPERTY_HINT_NONE, "suffix:N·m") var transfer_preload := 0.0
## Under load, the slower axle gets up to this many times the faster's torque.
@export var transfer_bias_ratio := 1.0
@export var transfer_lock := Lock.ON_COMMAND


## A copy of a preset's, to be changed. Null if it has none.
static func of(model: String) -> SulcoPowertrain:
	var described: Variant = SulcoCore.new().describe_model(Files.model(model))
	if described is String:
		push_error("sulco: ", described)
		return null
	return from_settings(described.powertrain)


## For the add-on's own nodes.
static func from_settings(settings: Variant) -> SulcoPowertrain:
	if settings == null:
		return null
	var made := SulcoPowertrain.new()
	for key: String in settings:
		made.set(key, settings[key])
	return made
