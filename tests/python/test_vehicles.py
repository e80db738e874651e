import math

import pytest

import sulco


@pytest.mark.parametrize(
    "build",
    [sulco.rigid_chassis, sulco.double_wishbone, sulco.rocker_bogie, sulco.tracked_chassis, sulco.truck],
)
def test_each_builder_takes_keywords_and_its_vehicle_holds_a_speed(build):
    light, heavy = (build(chassis=sulco.ChassisDef(mass=mass)) for mass in (300, 350))
    world = sulco.World(soil="asphalt", cell=sulco.suitable_cell(heavy))
    first, second = world.add(light), world.add(heavy, (0, 10))
    assert second.telemetry().mass - first.telemetry().mass == pytest.approx(50)
    second.drive(speed=1)
    world.step(count=300)
    assert second.telemetry().speed == pytest.approx(1, rel=0.1)


def test_pedals_drive_a_truck():
    world = sulco.World(soil="asphalt", cell=0.05)
    truck = world.add("pickup")
    truck.drive(throttle=0.5, steer=0.5, gear=-1, locks="centre")
    world.step(count=90)
    now = truck.telemetry()
    assert now.speed < -1
    assert now.heading < 0
    assert now.powertrain.gear == -1
    assert now.powertrain.command.locks == "centre"
    truck.drive(sulco.CarCommand(brake=1))
    world.step(count=120)
    assert truck.telemetry().outcome == "stopped"
    truck.drive(speed=2, steer=0.3)
    world.step()
    assert truck.telemetry().powertrain.command.steer == 0.3
    with pytest.raises(TypeError, match="speed"):
        truck.drive(throttle=1, speed=3)


def test_a_tyre_that_is_let_down_flattens():
    world = sulco.World(soil="asphalt", cell=0.05)
    truck = world.add("hmmwv")
    truck.inflate(60e3, wheel=0)
    world.step(count=60)
    left, right, *_ = truck.telemetry().wheels
    assert left.deflection > 1.5 * right.deflection


def test_a_urdf_drives(checkout):
    read = sulco.read_urdf(checkout / "tests/io/files/cart.urdf", mass=50)
    world = sulco.World(soil="rock", cell=read.cell)
    cart = world.add(read.rover)
    cart.drive(speed=0.3)
    world.step(count=60)
    assert cart.telemetry().mass == pytest.approx(50)
    assert cart.telemetry().speed == pytest.approx(0.3, rel=0.03)
    with pytest.raises(sulco.Error, match="nowhere.urdf"):
        sulco.read_urdf("nowhere.urdf")


def test_climbing_rock_costs_the_height_gained():
    rover = sulco.rigid_chassis()
    weight = 9.81 * sum(body.mass for body in rover.multibody.bodies)
    curve = sulco.slope_curve(rover, "rock", cell=0.04, slopes=[0, 0.2], max_slip=0.001, workers=2)
    level, steep = curve.climbs
    assert steep.energy - level.energy == pytest.approx(weight * math.sin(0.2), rel=0.05)
    assert sulco.climb(rover, 0.2, soil="rock", cell=0.04) == steep


def test_drag_follows_its_equations():
    assert sulco.ideal_drag(6, speed=3) == 2
    assert sulco.top_speed(6, drag=2) == 3
    assert sulco.quadratic_top_speed(8, drag=2) == 2
    assert sulco.time_to_reach(0.5, drag=2) == pytest.approx(math.log(2) / 2)
    damping, speed = sulco.engine_drag("unity", 6, speed=3, step=0.02), 0
    for _ in range(2000):
        speed = (speed + 6 * 0.02) * (1 - damping * 0.02)
    assert speed == pytest.approx(3)
    assert sulco.engine_top_speed("unity", 6, damping, step=0.02) == pytest.approx(3)
    with pytest.raises(sulco.Error, match="no top speed"):
        sulco.top_speed(6, 0)
