extends "../demo.gd"
## Drive a truck around a loop of road, dirt, sand, mud and snow.

const Coachwork := preload("coachwork.gd")
const Dashboard := preload("dashboard.gd")
const Driver := preload("driver.gd")
const Site := preload("site.gd")

const MODELS := ["pickup", "hmmwv", "m113"]
## By the soil under the truck.
const ADVICE: Dictionary[String, String] = {
	"asphalt": "Road: hard tyres roll best.",
	"dirt_road": "Dirt: firm, but with less grip.",
	"dry_sand": "Sand: let the tyres down with G.",
	"mud": "Mud: take low range with V, and lock the differentials with F.",
	"snow_us": "Snow: old ruts are easier than new ones.",
}

var site := Site.new()
var driver := Driver.new()
var model := "pickup"
## The index of the stretch that the truck was last put down before.
var stretch := 0

@onready var dashboard: Dashboard = $Hud


func _enter_tree() -> void:
	site.shape($World)
	$World.item_added.connect(func(item: SulcoItem) -> void: Coachwork.dress(item, model))


func _ready() -> void:
	$Scenery.build(world, site)
	super()


func _physics_process(delta: float) -> void:
	if world.rover:
		driver.drive(world.rover, delta)


## Sets a new truck down before a stretch. The ruts stay.
func put_down(index: int) -> void:
	stretch = index
	var place := site.place(Site.start_of(Site.STRETCHES[index]))
	if world.rover:
		world.rover.free()
	world.rover = world.spawn(model, place.origin, place.basis.get_euler().y)
	driver = Driver.new()
	dashboard.driver = driver
	dashboard.truck = world.rover


func _begin() -> void:
	put_down(stretch)


func _on_input(event: InputEvent) -> void:
	if world.rover:
		driver.move_levers(event, world.rover)
	if event.is_action_pressed(&"rover_model"):
		model = _after(model, MODELS)
		put_down(_reached())
	elif event.is_action_pressed(&"soil"):
		put_down((_reached() + 1) % Site.STRETCHES.size())
	elif event.is_action_pressed(&"tow"):
		put_down(_reached())


func _headline() -> String:
	if world.rover.telemetry().outcome in ["stuck", "overturned"]:
		return "Stuck? T tows you back."
	return ADVICE.get(world.soil_at(world.rover.position), "Off the course.")


func _settings() -> Dictionary[String, String]:
	return {"1  vehicle": model, "2  stretch": Site.STRETCHES[_reached()].name}


## There is no truck where the back end has refused it.
func _reached() -> int:
	return site.stretch_at(world.rover.position) if world.rover else stretch
