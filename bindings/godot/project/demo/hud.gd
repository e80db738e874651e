extends Control
## Speed, each wheel's slip and sinkage, the settings, the cost of a frame and the keys.

const INK := Color(0.95, 0.96, 0.98)
const FAINT := Color(0.68, 0.72, 0.78)
const SLIP := Color(1.0, 0.62, 0.2)
const SINKAGE := Color(0.3, 0.8, 1.0)
const MARGIN := 18.0
const LINE := 22.0
const DEEPEST := 0.15  # m, at which a bar is full.
const REFRESH := 0.1  # s

@export var keys := ""

var _settings: Dictionary[String, String] = {}
var _telemetry := {}
var _headline := ""
var _cost := ""
var _age := REFRESH
var _panel := StyleBoxFlat.new()


func _init() -> void:
	_panel.bg_color = Color(0.04, 0.05, 0.07, 0.72)
	_panel.set_corner_radius_all(8)


## Call it in every frame.
func report(
	world: SulcoWorld, headline: String, settings: Dictionary[String, String], milliseconds: float
) -> void:
	_age += get_process_delta_time()
	if _age < REFRESH:
		return
	_age = 0
	_telemetry = world.rover.telemetry() if world.rover else {}
	_headline = headline
	_cost = "%.2f ms a frame    time × %.2f" % [milliseconds, world.time_scale]
	_settings = settings
	queue_redraw()


func _draw() -> void:
	_draw_settings(Vector2(MARGIN, MARGIN))
	if _telemetry:
		_draw_wheels(_telemetry.wheels)
	_draw_banner(_headline, MARGIN, 16, INK)
	_draw_banner(keys, size.y - MARGIN - 30, 13, FAINT)


func _draw_settings(corner: Vector2) -> void:
	draw_style_box(_panel, Rect2(corner, Vector2(240, (_settings.size() + 1) * LINE + 22)))
	var pen := corner + Vector2(14, 26)
	for label in _settings:
		_write(label, pen, 14, FAINT)
		_write(_settings[label].replace("_", " "), pen + Vector2(84, 0), 14, INK)
		pen.y += LINE
	_write(_cost, pen + Vector2(0, 4), 14, INK)


func _draw_wheels(wheels: Array) -> void:
	var extent := Vector2(330, wheels.size() * LINE + 54)
	var corner := Vector2(size.x - extent.x - MARGIN, MARGIN)
	draw_style_box(_panel, Rect2(corner, extent))
	var pen := corner + Vector2(14, 32)
	_write("%.1f m/s" % _telemetry.speed, pen, 20, INK)
	_write("slip", pen + Vector2(104, 0), 14, SLIP)
	_write("sinkage", pen + Vector2(200, 0), 14, SINKAGE)
	for wheel: Dictionary in wheels:
		pen.y += LINE
		_write(wheel.name.trim_suffix("_wheel").replace("_", " "), pen, 13, FAINT)
		_draw_bar(pen + Vector2(104, 0), absf(wheel.slip), "%.0f%%" % (100 * wheel.slip), SLIP)
		var depth := "%.0f mm" % (1000 * wheel.sinkage)
		_draw_bar(pen + Vector2(200, 0), wheel.sinkage / DEEPEST, depth, SINKAGE)


func _draw_bar(pen: Vector2, share: float, label: String, color: Color) -> void:
	draw_rect(Rect2(pen + Vector2(0, -8), Vector2(48, 7)), Color(color, 0.2))
	draw_rect(Rect2(pen + Vector2(0, -8), Vector2(48 * clampf(share, 0, 1), 7)), color)
	_write(label, pen + Vector2(54, 0), 13, INK)


func _draw_banner(text: String, top: float, font_size: int, color: Color) -> void:
	var font := ThemeDB.fallback_font
	var width := font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size).x
	var corner := Vector2((size.x - width) / 2 - 14, top)
	draw_style_box(_panel, Rect2(corner, Vector2(width + 28, font_size + 17)))
	_write(text, corner + Vector2(14, font_size + 7), font_size, color)


func _write(text: String, pen: Vector2, font_size: int, color: Color) -> void:
	draw_string(ThemeDB.fallback_font, pen, text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size, color)
