import copy
import math
import pickle

import numpy as np
import pytest

import sulco


@pytest.fixture
def driving():
    world = sulco.World(soil="dry_sand", gravity="moon", cell=0.02)
    rover = world.add(sulco.rovers.viper())
    rover.drive(speed=0.5, curvature=0.1)
    world.step(1 / 60, count=30)
    return world, rover


@pytest.mark.parametrize(("place", "gravity"), [("earth", 9.81), ("moon", 1.62), ("mars", 3.71), (5, 5)])
def test_wheels_carry_the_weight(place, gravity):
    world = sulco.World(gravity=place, sleep=False)
    rover = world.add("viper")
    world.step(count=60)
    now = rover.telemetry()
    assert sum(wheel.load for wheel in now.wheels) == pytest.approx(now.mass * gravity, rel=0.005)
    assert now.outcome == "stopped"


def test_on_rock_a_rover_follows_the_commanded_circle():
    world = sulco.World(soil="rock")
    rover = world.add("viper", position=(0, -4))
    rover.drive(0.5, curvature=0.25)
    report = world.step(1 / 60, count=300)
    position = rover.telemetry().position
    assert isinstance(position, np.ndarray)
    assert math.hypot(*position[:2]) == pytest.approx(4, rel=0.03)
    assert position[0] == pytest.approx(4 * math.sin(0.5 * 5 / 4), rel=0.05)
    assert world.time == pytest.approx(5)
    assert report.flags == ()
    assert report.solves >= 300


def test_a_count_of_steps_is_as_many_calls(driving):
    world, _ = driving
    saved = world.save()
    assert isinstance(saved, bytes)
    world.step(1 / 60, count=20)
    together = world.state_hash()
    world.load(saved)
    assert world.state_hash() != together
    for _ in range(20):
        world.step(1 / 60)
    assert world.state_hash() == together


def test_workers_change_no_bit():
    def fleet(workers):
        world = sulco.World(workers=workers)
        for lane in range(3):
            world.add("viper", position=(0, 3 * lane)).drive(speed=0.5)
        world.step(count=30)
        return world.state_hash()

    assert fleet(1) == fleet(3)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda both: pickle.loads(pickle.dumps(both))])
def test_a_pickled_world_goes_on_as_the_first(driving, duplicate):
    world, first = driving
    second = world.add("curiosity", position=(0, 5))
    first.remove()
    world.add("viper", position=(0, -5)).drive(speed=0.3)
    world.terrain.stamp(sulco.Crater(centre=(1, -5)))
    twin_world, twin = duplicate((world, second))
    assert twin.world is twin_world
    assert twin.definition().name == "curiosity"
    for each, rover in ((world, second), (twin_world, twin)):
        rover.drive(speed=0.2)
        each.step(count=30)
    assert twin_world.state_hash() == world.state_hash()


def test_a_push_accelerates_a_free_body_by_newtons_law():
    world = sulco.World(gravity=0)
    ball = world.add(sulco.single_body(sulco.Sphere(0.2), mass=4), drop=1)
    ball.apply("body", force=(8, 0, 0))
    world.step(0.01)
    assert ball.body("body").acceleration.linear == pytest.approx([2, 0, 0], abs=1e-4)
    assert ball.telemetry().twist.linear == pytest.approx([0.02, 0, 0], abs=1e-6)


def test_quaternions_are_w_x_y_z(driving):
    _, rover = driving
    rover.teleport(sulco.Pose((1, 2, 3), (math.cos(0.25), 0, 0, math.sin(0.25))))
    assert rover.telemetry().heading == pytest.approx(0.5)
    assert rover.body("chassis", (1, 0, 0)).pose.position == pytest.approx(
        [1 + math.cos(0.5), 2 + math.sin(0.5), 3]
    )


def test_one_motor_takes_a_command(driving):
    world, rover = driving
    rover.command("front_left_steering", "position", 0.3)
    world.step(count=60)
    assert rover.joint("front_left_steering").position == pytest.approx(0.3, abs=1e-3)


def test_flags_come_by_name():
    world = sulco.World(surface=sulco.HeightMap(np.zeros((2, 2)), size=(1, 1)))
    world.add("viper", position=(5, 0)).drive(speed=0.1)
    assert "off_map" in world.step().flags


def test_the_scene_has_every_body_under_its_rover(driving):
    world, rover = driving
    top, *bodies = world.scene()
    assert [item.name for item in bodies] == [body.name for body in rover.definition().multibody.bodies]
    assert {item.parent for item in bodies} == {top.id}
    assert bodies[3].pose.position == pytest.approx(rover.body(bodies[3].name).pose.position)


def test_a_rollback_brings_back_what_was_removed_and_goes_on_with_the_same_bits(driving):
    world, rover = driving
    world.keep_checkpoints(2)
    checkpoint = world.checkpoint()
    world.step(count=6)
    ahead = world.state_hash()
    rover.remove()
    later = world.add("curiosity")
    world.roll_back(checkpoint)
    assert world.rovers == [rover]
    with pytest.raises(sulco.Error, match="stale"):
        later.telemetry()
    world.step(count=6)
    assert world.state_hash() == ahead == copy.deepcopy(world).state_hash()
    world.checkpoint()
    world.checkpoint()
    with pytest.raises(sulco.Error, match="left the ring"):
        world.roll_back(checkpoint)


def test_a_terrain_rolls_back_alone():
    terrain = sulco.Terrain()
    checkpoint = terrain.checkpoint()
    terrain.stamp(sulco.Rock(centre=(0, 0), radius=0.5, height=0.2))
    assert terrain.height((0, 0)) > 0.1
    terrain.roll_back(checkpoint)
    assert terrain.height((0, 0)) == 0


def test_a_rover_at_low_detail_keeps_its_speed(driving):
    world, rover = driving
    world.step(count=300)
    full = rover.telemetry().speed
    rover.set_low_detail()
    world.step(count=60)
    assert rover.telemetry().low_detail
    assert rover.telemetry().speed == pytest.approx(full, rel=0.1)
    rover.set_low_detail(False)
    assert not rover.telemetry().low_detail
