class_name SulcoCarCommand
extends RefCounted
## A driver's pedals, wheel and levers, for [method SulcoRover.operate] and
## [member SulcoSprungWheels.command].

## Which differentials are locked. Each choice includes the one before it.
enum Locks {
	NONE,
	CENTRE,  ## Between the axles.
	REAR,  ## Also across every axle but the first.
	ALL,
}

const REVERSE := -1
const NEUTRAL := 0
## Forward: an automatic gearbox shifts by itself, and a manual one stays in its gear.
const DRIVE := 1000

## From 0 to 1, like the other pedals.
var throttle := 0.0
var brake := 0.0
var handbrake := 0.0
## It is never needed: the engine cannot stall.
var clutch := 0.0
## From -1 to 1, positive to the left.
var steer := 0.0
## One of the constants, or a gear to hold, from 1.
var gear := DRIVE
var low_range := false
var locks := Locks.NONE
