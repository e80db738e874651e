class_name SulcoWheel
extends Node3D
## One of the [SulcoSprungWheels].
##
## Place it where its centre is with the spring unloaded. It then moves with the wheel, whose axle
## is its x, so a mesh under it follows. Its settings are read once, and its commands in each tick.

@export_custom(PROPERTY_HINT_NONE, "suffix:m") var radius := 0.3
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var width := 0.25
## Cleats around the rim.
@export var grousers := 0
## Leave it out of the body's.
@export_custom(PROPERTY_HINT_NONE, "suffix:kg") var mass := 15.0
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var travel := 0.25
## Its share of the weight should use a third of the travel.
@export_custom(PROPERTY_HINT_NONE, "suffix:N/m") var stiffness := 20000.0
@export_custom(PROPERTY_HINT_NONE, "suffix:N·s/m") var damping := 2000.0
## With a powertrain: how far it steers to either side.
@export_range(0, 80, 0.1, "radians_as_degrees") var max_steering := 0.0

@export_group("Tyre")
## Without a tyre it is rigid.
@export var pneumatic := false
## It may be changed at any time.
@export_range(0, 1e6, 1e3, "or_greater", "suffix:Pa") var inflation := 240e3
## Zero is 0.55 of the radius.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var rim_radius := 0.0
@export var tread := SulcoTyre.Tread.ALL_TERRAIN
## The pressure that the empty tyre puts on the ground.
@export_custom(PROPERTY_HINT_NONE, "suffix:Pa") var carcass := 15e3
## Gives it a [SulcoTyre]. Turn it off for a mesh of your own.
@export var draw_tyre := true

@export_group("Axle")
## The wheel that shares a differential with this one. Set it, and the rest of this group, on one of
## the two.
@export var axle_with: SulcoWheel
## A bar's stiffness against the body's roll.
@export_custom(PROPERTY_HINT_NONE, "suffix:N·m/rad") var anti_roll := 0.0
@export_subgroup("With a powertrain")
## Of the torque, against the other axles' shares. With zero it only has brakes.
@export var drive_share := 1.0
## On each wheel, with the pedal down.
@export_custom(PROPERTY_HINT_NONE, "suffix:N·m") var max_brake := 2500.0
@export_custom(PROPERTY_HINT_NONE, "suffix:N·m") var handbrake := 0.0
## The difference in torque that the differential holds under no load.
@export_custom(PROPERTY_HINT_NONE, "suffix:N·m") var differential_preload := 0.0
## Under load, the slower wheel gets up to this many times the faster's torque.
@export var differential_bias_ratio := 1.0
@export var differential_lock := SulcoPowertrain.Lock.ON_COMMAND

@export_group("Commands without a powertrain")
## Negative reverses.
@export_custom(PROPERTY_HINT_NONE, "suffix:N·m") var torque := 0.0
## The most torque that the brake holds.
@export_custom(PROPERTY_HINT_NONE, "suffix:N·m") var brake := 0.0
## Positive to the left.
@export_range(-90, 90, 0.1, "radians_as_degrees") var steering := 0.0
## Past this the drive gives no torque.
@export_custom(PROPERTY_HINT_NONE, "suffix:rad/s") var top_spin := 1000.0
## Whether it turns as one with [member axle_with].
@export var axle_locked := false

## After the latest tick: load, pull, slip, sinkage, spin, steering, compression, deflection and
## thrown, in SI units.
var telemetry := {}
