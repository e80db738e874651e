## Presses the demo's actions as a player would, to follow the course.

const Course := preload("res://demo/course/course.gd")

const LOOK_AHEAD := 9.0  # m


## Call it in every tick. Returns how far along the loop the truck is.
static func follow(course: Course, speed: float) -> float:
	var truck := course.world.rover
	var along := course.site.along_at(truck.position)
	var to_left := -truck.to_local(course.site.place(along + LOOK_AHEAD).origin).x / 3
	Input.action_press(&"left", clampf(to_left, 0, 1))
	Input.action_press(&"right", clampf(-to_left, 0, 1))
	Input.action_press(&"forward", clampf(speed - truck.telemetry().speed, 0.05, 1))
	return along
