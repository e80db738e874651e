import pickle

import pytest

import sulco


def ball(mass):
    return sulco.single_body(sulco.Sphere(0.2), mass)


def test_an_obstacle_carries_what_rests_on_it():
    world = sulco.World()
    table = world.add_obstacle(sulco.Box((2, 2, 1)))
    crate = world.add(sulco.single_body(sulco.Box((0.4, 0.4, 0.4)), 10))
    assert world.step(count=60).collisions == 1
    (collision,) = world.collisions()
    assert (collision.rover, collision.other, collision.obstacle) == (crate, None, table)
    assert collision.force == pytest.approx([0, 0, 98.1], abs=1)

    table.remove()
    world.step(count=60)
    assert crate.telemetry().position[2] < 0.25
    assert world.obstacles == []


@pytest.mark.parametrize(
    ("collisions", "meets", "passes"), [(True, 1, False), (True, 2, True), (False, 1, True)]
)
def test_layers_and_the_switch_let_bodies_pass(collisions, meets, passes):
    world = sulco.World(gravity=0, collisions=collisions)
    first, second = world.add(ball(1), drop=1), world.add(ball(1), (1, 0), drop=1)
    first.set_collision(meets=meets)
    first.teleport(first.telemetry().pose, sulco.Twist((1, 0, 0)))
    world.step(count=90)
    speeds = [each.telemetry().twist.linear[0] for each in (first, second)]
    assert sum(speeds) == pytest.approx(1, abs=1e-3)
    assert (speeds[1] == 0) == passes


def test_a_winch_lifts_a_weight_and_a_weak_rope_breaks():
    world = sulco.World()
    light, heavy = world.add(ball(10), drop=1), world.add(ball(100), (3, 0), drop=1)
    winch = world.link(sulco.Attachment(light), sulco.Attachment(point=(0, 0, 5)), sulco.Winch())
    rope = world.link({"rover": heavy}, {"point": (3, 0, 5)}, sulco.Rope(breaking_force=500))
    winch.reel(0.5)
    assert world.step(count=120).broken_links == 1
    assert winch.reading().tension == pytest.approx(98.1, rel=0.01)
    assert light.telemetry().position[2] == pytest.approx(2.2, abs=0.03)
    assert rope.reading().broken

    light.remove()
    assert world.links == [rope]
    with pytest.raises(sulco.Error):
        winch.reading()
    with pytest.raises(sulco.Error, match="stale"):
        sulco.World().link({"rover": heavy}, {}, sulco.Rope())
    with pytest.raises(TypeError, match="must be Rover or None"):
        sulco.Attachment(rope)


def test_a_pickle_keeps_obstacles_links_and_layers():
    world = sulco.World("dirt_road", cell=0.05)
    world.add_obstacle(sulco.Box((0.5, 6, 2)), sulco.Pose((4, 0, 1)))
    truck, trailer = world.add("hmmwv"), world.add(sulco.trailer(), (-5, 0))
    hitch = world.link(
        {"rover": truck, "point": (-2.5, 0, 0)}, {"rover": trailer, "point": (2.4, 0, 0.15)}, sulco.Hitch()
    )
    truck.set_collision(friction=0.1)
    truck.drive(throttle=0.5, steer=0.2)
    world.step(count=30)
    twin = pickle.loads(pickle.dumps(hitch))
    assert world.step(count=120).collisions > 0
    twin.world.step(count=120)
    assert twin.reading() == hitch.reading()
    assert twin.world.state_hash() == world.state_hash()
