"""None of this may crash the interpreter."""

import contextlib
import gc
import math
import pickle
import random
import signal
import threading

import numpy as np
import pytest

import sulco
from sulco._support import Record


def test_a_removed_rover_refuses_every_call():
    world = sulco.World()
    rover = world.add("viper")
    rover.remove()
    successor = world.add("viper")
    assert successor != rover
    assert world.rovers == [successor]
    for call in (rover.telemetry, rover.drive, rover.remove, rover.place, rover.definition):
        with pytest.raises(sulco.Error, match="stale"):
            call()
    with pytest.raises(ValueError, match="removed"):
        pickle.dumps(rover)


def test_a_rover_and_a_terrain_outlive_their_worlds_name():
    rover, terrain = sulco.World().add("viper"), sulco.World(surface=sulco.Plane(2)).terrain
    gc.collect()
    assert rover.telemetry().mass == pytest.approx(435, abs=1)
    assert terrain.height((0, 0)) == 2


def test_a_shape_is_refused_by_another_terrain():
    shape = sulco.Terrain().add(sulco.Sphere(0.3))
    assert sulco.Terrain().evaluate(shape, sulco.Pose(), sulco.Twist(), 0.01).flags == ("stale_id",)


@pytest.mark.parametrize("dt", [math.nan, math.inf, 0, -1])
def test_an_unusable_step_is_refused(dt):
    with pytest.raises(sulco.Error, match="dt"):
        sulco.World().step(dt)


def test_a_damaged_snapshot_changes_nothing():
    world = sulco.World()
    world.add("viper")
    saved = world.save()
    for damaged in (b"", saved[:-5], saved[:100] + bytes([saved[100] ^ 1]) + saved[101:]):
        with pytest.raises(sulco.Error):
            world.load(damaged)
    assert world.save() == saved


def test_stepping_releases_the_gil_and_keeps_other_threads_out():
    world = sulco.World()
    world.add("viper").drive(speed=0.5)
    stop = threading.Event()

    def step():
        while not stop.is_set():
            with contextlib.suppress(RuntimeError):
                world.step(0.5)

    def read_until_refused():
        while world.time < 600:
            pass

    thread = threading.Thread(target=step)
    thread.start()
    try:
        # Only a thread that runs in the middle of a step can be refused.
        with pytest.raises(RuntimeError, match="one thread at a time"):
            read_until_refused()
    finally:
        stop.set()
        thread.join()
    assert world.step().flags == ()


def test_a_signal_ends_a_long_call():
    world = sulco.World()
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    with pytest.raises(KeyboardInterrupt):
        world.step(count=10**15)
    signal.signal(signal.SIGALRM, before)
    assert world.time > 0


@pytest.mark.parametrize("surface", ["sulco.Plane()", "lambda x, y: 0.0"])
def test_python_may_exit_while_a_daemon_thread_steps(run_python, surface):
    script = f"""
import threading, time, sulco
class Slow:
    def __del__(self, sleep=time.sleep):
        sleep(0.3)
slow = Slow()
world = sulco.World(surface={surface}, workers=2)
for y in (0, 3):
    world.add("viper", (0, y)).drive(speed=1)
threading.Thread(target=world.step, kwargs=dict(count=10**9), daemon=True).start()
time.sleep(0.1)
print("done")
"""
    assert run_python("-c", script) == "done\n"


@pytest.mark.parametrize("workers", [1, 2])
def test_what_a_height_function_raises_comes_out_of_the_step(workers):
    armed = False

    def height(x, y):
        if armed:
            raise LookupError("off my map")
        return 0

    world = sulco.World(surface=height, workers=workers)
    for y in (0, 3):
        world.add("viper", (0, y)).drive(speed=1)
    armed = True
    with pytest.raises(LookupError, match="off my map"):
        world.step(count=600)
    with pytest.raises(RuntimeError, match="make it anew"):
        world.step()


def test_a_height_function_may_not_use_its_own_world():
    rovers = []
    world = sulco.World(surface=lambda x, y: len([rover.remove() for rover in rovers]))
    rovers.append(world.add("viper"))
    with pytest.raises(RuntimeError, match="own terrain's functions"):
        world.add("viper", (50, 0))


def test_a_function_must_answer_with_a_number():
    with pytest.raises(TypeError, match="answer is None"):
        sulco.World(surface=lambda x, y: None)
    with pytest.raises(ZeroDivisionError):
        sulco.climb("viper", 0.1, soil_layout=lambda x, y: 1 // 0)


@pytest.mark.filterwarnings("ignore:nanobind")
def test_an_object_that_was_never_made_is_refused():
    with pytest.raises(TypeError):
        sulco.World.__new__(sulco.World).step()
    with pytest.raises(AttributeError):
        sulco.World().add(sulco.RoverDef.__new__(sulco.RoverDef))


def leaves_of(value):
    """Each place in a record that holds a number or text, as a container and a key."""
    if isinstance(value, np.ndarray):
        yield from ((value, index) for index in np.ndindex(value.shape) if value.dtype == float)
        return
    for key, part in value.__getstate__().items() if isinstance(value, Record) else enumerate(value):
        if isinstance(part, Record | list | np.ndarray):
            yield from leaves_of(part)
        else:
            yield value, key


@pytest.mark.parametrize("name", sulco.rovers.names)
def test_a_description_with_one_absurd_value_is_refused_or_runs(name):
    chance = random.Random(1)
    rover = sulco.rovers.named(name)
    cell = 2 * sulco.suitable_cell(rover)
    rover.visuals.clear()
    leaves = list(leaves_of(rover))
    refused = 0
    for holder, key in chance.sample(leaves, 60):
        get, put = (
            (getattr, setattr)
            if isinstance(holder, Record)
            else (type(holder).__getitem__, type(holder).__setitem__)
        )
        before = get(holder, key)
        put(holder, key, chance.choice([math.nan, math.inf, -1, 0, 1e300, 1e-300]))
        try:
            world = sulco.World(cell=cell)
            world.add(rover, settled=False).drive(speed=1)
            world.step(count=2)
        except (sulco.Error, TypeError):
            refused += 1
        put(holder, key, before)
    assert 0 < refused < 60


ABSURD = [math.nan, math.inf, -1e300, 1e300]


@pytest.mark.parametrize("bad", ABSURD)
def test_absurd_numbers_leave_a_world_whole(bad):
    world = sulco.World(surface=sulco.HeightMap(np.zeros((4, 4)), (20, 20)))
    rover, terrain = world.add("viper"), world.terrain
    saved = world.save()
    for refused in (
        lambda: rover.drive(bad),
        lambda: rover.place((bad, 0)),
        lambda: rover.set_rolling(bad),
        lambda: terrain.stamp(sulco.Rock((bad, 0))),
        lambda: terrain.wet(sulco.Disc(radius=bad), 1),
        lambda: terrain.sample(sulco.Region((0, 0), (bad, 1))),
        lambda: terrain.add(sulco.Box((bad, 1, 1))),
    ):
        with pytest.raises(sulco.Error):
            refused()
    terrain.height((bad, bad))
    terrain.ground((0, bad))
    terrain.cast_ray((0, 0, 1), (bad, 0, -1))
    assert world.save() == saved


def test_a_mesh_with_a_stray_index_is_refused():
    mesh = sulco.Mesh(np.eye(3), [[0, 1, 10**9]])
    with pytest.raises(sulco.Error):
        sulco.Terrain().add(mesh)
    with pytest.raises(sulco.Error):
        sulco.World().add(sulco.single_body(mesh, 1))
