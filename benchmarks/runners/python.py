"""The reference scene from Python, as a runner: see serve.hpp."""

import contextlib
import math
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from fractions import Fraction

import gymnasium
import numpy as np

import sulco

Lap = Callable[[int], None]
"""Takes that many steps."""

SOIL = "chrono_soft"
ROVER = sulco.with_smooth_wheels("viper")
SPEED = math.pi * 0.25  # [m/s]


def driving_world() -> sulco.World:
    world = sulco.World(soil=SOIL, cell=0.02)
    world.add(ROVER).drive(SPEED, mode="dc")
    return world


@contextlib.contextmanager
def drive(dt: float) -> Iterator[Lap]:
    world = driving_world()

    def lap(steps: int) -> None:
        for _ in range(steps):
            world.step(dt)

    yield lap


class AlongX(sulco.tasks.Waypoints):
    """Level ground, crossed as in C++. No waypoint is ever reached."""

    def draw(self, index: int, random: np.random.Generator) -> tuple[sulco.Plane, sulco.Placement]:
        super().draw(index, random)
        return sulco.Plane(), sulco.Placement()


@contextlib.contextmanager
def envs(dt: float, worlds: int, workers: int) -> Iterator[Lap]:
    sulco.envs.register("AlongX-v0", AlongX, max_episode_steps=10**6)
    scene = {"rover": ROVER, "soils": [SOIL], "scatter": 0, "cell": 0.02, "max_speed": SPEED, "mode": "dc"}
    fleet = gymnasium.make_vec("AlongX-v0", worlds, dt=dt, frame_skip=1, reach=0, workers=workers, **scene)
    fleet.reset(seed=0)
    actions = np.tile(np.float32([1, 0]), (worlds, 1))

    def lap(steps: int) -> None:
        for _ in range(steps):
            fleet.step(actions)

    yield lap


def half_a_minute(_case: dict[str, int]) -> dict[str, float]:
    world = driving_world()
    world.step(count=1800)
    return {"distance": world.rovers[0].telemetry().distance}


@contextlib.contextmanager
def sweep(_dt: float, workers: int) -> Iterator[Lap]:
    """A step is a case."""
    from sulco._cluster import local_client

    def lap(steps: int) -> None:
        with tempfile.TemporaryDirectory() as out:
            table = sulco.sweep(half_a_minute, sulco.grid(number=range(steps)), out, client, progress=False)
        if table["error"].notna().any():
            sys.exit("a case failed")

    with local_client(workers) as client:
        yield lap


def serve(name: str, *words: str) -> None:
    settings = dict(word.split("=") for word in words)
    dt, lead_in = float(Fraction(settings.pop("step", "1/60"))), float(settings.pop("lead_in", 0))
    simulation = {"drive": drive, "envs": envs, "sweep": sweep}[name]
    with simulation(dt, **{key: int(value) for key, value in settings.items()}) as lap:
        lap(round(lead_in / dt))
        for line in sys.stdin:
            steps = round(float(line) / dt)
            wall, processor = time.perf_counter(), time.process_time()
            lap(steps)
            processor, wall = time.process_time() - processor, time.perf_counter() - wall
            print(f"processor={processor} wall={wall} steps={steps} seconds={steps * dt}", flush=True)


if __name__ == "__main__":
    serve(*sys.argv[1:])
