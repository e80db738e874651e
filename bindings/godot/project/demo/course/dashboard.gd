extends "../hud.gd"
## Adds a truck's instruments: revs, speed and gear, its range and locks, and its tyres' pressure.

const Driver := preload("driver.gd")

const EXTENT := Vector2(346, 132)
const DIAL := 50.0
const SWEEP := 1.5 * PI
const RED := Color(1.0, 0.32, 0.26)

var driver: Driver
var truck: SulcoRover


func _draw() -> void:
	super()
	if not is_instance_valid(truck) or not _telemetry.has("powertrain"):
		return
	var corner := Vector2(MARGIN, size.y - MARGIN - EXTENT.y)
	draw_style_box(_panel, Rect2(corner, EXTENT))
	_draw_dial(corner + Vector2(72, 72))
	var pen := corner + Vector2(146, 32)
	var lines := levers()
	for label in lines:
		_write(label, pen, 13, FAINT)
		_write(lines[label], pen + Vector2(110, 0), 14, INK)
		pen.y += LINE + 4


## What each says, by its keys and name.
func levers() -> Dictionary[String, String]:
	return {
		"Z X C   gears": "automatic" if driver.is_automatic else "manual",
		"V   range": "low" if _telemetry.powertrain.low_range else "high",
		"F   locks": SulcoCarCommand.Locks.find_key(driver.command.locks).to_lower(),
		"G H   tyres": "%.0f kPa" % (truck.inflation / 1000) if truck.inflation > 0 else "none",
	}


func _draw_dial(centre: Vector2) -> void:
	var start := (PI + TAU - SWEEP) / 2
	var revs := clampf(_telemetry.powertrain.rpm / truck.powertrain.engine_max_rpm, 0, 1)
	draw_arc(centre, DIAL, start, start + SWEEP, 48, Color(FAINT, 0.2), 7, true)
	draw_arc(centre, DIAL, start, start + SWEEP * revs, 48, RED if revs > 0.9 else SLIP, 7, true)
	var gear: int = _telemetry.powertrain.gear
	_centre(str(gear) if gear > 0 else ("R" if gear < 0 else "N"), centre + Vector2(0, 4), 36, INK)
	_centre("%.0f km/h" % absf(3.6 * _telemetry.speed), centre + Vector2(0, 24), 13, INK)
	_centre("%.0f rpm" % snappedf(_telemetry.powertrain.rpm, 50), centre + Vector2(0, 49), 11, FAINT)


func _centre(text: String, pen: Vector2, font_size: int, color: Color) -> void:
	var start := pen - Vector2(DIAL, 0)
	draw_string(ThemeDB.fallback_font, start, text, HORIZONTAL_ALIGNMENT_CENTER, 2 * DIAL, font_size, color)
