"""What the Gymnasium environments ask of a rover. Each task holds a batch of episodes as arrays."""

import abc
import math
from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

import sulco

Floats = NDArray[np.float64]
"""A number or a row for each episode."""
Mask = NDArray[np.bool_]
"""True for the episodes that are meant."""

_SOILS = ("dry_sand", "grc1", "grc3", "lete_sand", "mars_simulant", "toyoura_sand")
_SCATTERED = ("kphi", "cohesion", "shear_modulus")


class Task(abc.ABC):
    """Episodes of one rover each, on a plane of a soil that is drawn at random.

    Args:
        rover: A description, or a preset's name.
        soils: One soil, or several, of which each episode takes one.
        scatter: Its kphi, cohesion, shear modulus and tan(friction) are each scaled by up to this share.
        gravity: [m/s²], or earth, moon or mars.
        cell: [m]. Else one that suits the wheels.
        dt: The simulation's step [s].
        frame_skip: Such steps for each action.
        max_speed: What an action of 1 asks for [m/s].
        max_curvature: Likewise [1/m].
        mode: How the motors go about that speed, as in `Rover.drive`.
        energy_cost: The reward that is lost for work that would lift the rover by a metre.
        workers: Threads. Else one for each core.
    """

    goal_bounds: ClassVar[tuple[float, ...]]
    """The most that each of its own observations may be, either way."""

    def __init__(
        self,
        count: int,
        *,
        rover: sulco.RoverDef | str = "viper",
        soils: Sequence[sulco.Soil | str] | sulco.Soil | str = _SOILS,
        scatter: float = 0.2,
        gravity: float | str = "earth",
        cell: float | None = None,
        dt: float = 1 / 60,
        frame_skip: int = 6,
        max_speed: float = 0.8,
        max_curvature: float = 0.5,
        mode: sulco.DriveMode = "speed",
        energy_cost: float = 0.1,
        workers: int | None = None,
    ) -> None:
        choices = [soils] if isinstance(soils, str | sulco.Soil) else soils
        self._soils = sulco.TerrainDef(other_soils=choices).other_soils
        self._terrain = sulco.TerrainDef(gravity=gravity, cell=cell or sulco.suitable_cell(rover))
        if not (self._soils and 0 <= scatter < 1 and frame_skip >= 1 and self._terrain.gravity > 0):
            raise sulco.Error("a task needs a soil, a scatter from 0 to below 1, a frame_skip and gravity")
        self.batch = sulco.Batch(rover, count, workers)
        """Has a world for each episode."""
        self.period = dt * frame_skip
        """Of an action [s]."""
        self.bounds = np.array([*self.goal_bounds, 100, 100, math.pi, math.pi, 1, 10], dtype=np.float32)
        """Of an observation: its own part, then speed, turn rate, pitch, roll, slip and sinkage."""
        self._count, self._scatter, self._dt, self._frame_skip = count, scatter, dt, frame_skip
        self._mode: sulco.DriveMode = mode
        self._scale = np.array([max_speed, max_curvature])
        description = sulco.rover_named(rover) if isinstance(rover, str) else rover
        mass = sum(body.mass for body in description.multibody.bodies)
        self._joule_cost = energy_cost / (mass * self._terrain.gravity)
        self._succeeded = np.zeros(count, dtype=bool)
        self.now = sulco.BatchReading()
        """The rovers after the latest step or reset."""

    @abc.abstractmethod
    def draw(self, index: int, random: np.random.Generator) -> tuple[sulco.Plane, sulco.Placement]:
        """Starts one episode."""

    @abc.abstractmethod
    def goal(self) -> Floats:
        """Its own observations."""

    @abc.abstractmethod
    def score(self, before: Floats, active: Mask) -> tuple[Floats, Mask, Mask]:
        """The rewards for having come from these positions, and who has won and lost."""

    def reset(self, indices: Sequence[int], randoms: Sequence[np.random.Generator]) -> None:
        """Starts those episodes, each from its own generator."""
        terrains, placements = [], []
        for index in indices:
            soil = self._draw_soil(randoms[index])
            plane, placement = self.draw(index, randoms[index])
            terrains.append(self._terrain.replace(soil=soil, surface=plane))
            placements.append(placement)
        self.batch.reset(indices, terrains, placements)
        self._succeeded[list(indices)] = False
        self.now = self.batch.step(np.zeros((self._count, 3)), mask=np.zeros(self._count, dtype=bool))

    def step(self, actions: ArrayLike, active: Mask) -> tuple[Floats, Mask]:
        """Gives each episode's reward, and whether it has ended. One that is not active stands still."""
        if np.shape(actions) != (self._count, 2):
            raise sulco.Error(f"actions have the shape {np.shape(actions)}, but must have ({self._count}, 2)")
        commands = np.zeros((self._count, 3))
        commands[:, :2] = np.clip(np.asarray(actions), -1, 1) * self._scale
        before = self.now
        self.now = now = self.batch.step(commands, self._dt, self._frame_skip, active, self._mode)

        rewards, won, lost = self.score(before.position, active)
        lost |= np.array([outcome == "overturned" for outcome in now.outcome])
        lost |= np.array(["not_finite" in flags for flags in now.flags])
        rewards -= self._joule_cost * np.maximum(now.energy - before.energy, 0) + lost
        self._succeeded = won & ~lost
        return rewards * active, (won | lost) & active

    def observe(self) -> NDArray[np.float32]:
        """A row for each episode, kept within `bounds`."""
        now = self.now
        own = [now.speed, now.turn_rate, now.pitch, now.roll, now.slip, now.sinkage]
        return np.column_stack([self.goal(), *own]).astype(np.float32).clip(-self.bounds, self.bounds)

    def info(self) -> dict[str, NDArray[Any]]:
        """Each episode's `is_success`, `energy` [J] and `position` [m]."""
        now = self.now
        return {
            "is_success": self._succeeded.copy(),
            "energy": now.energy.copy(),
            "position": now.position.copy(),
        }

    def _draw_soil(self, random: np.random.Generator) -> sulco.Soil:
        soil = self._soils[random.integers(len(self._soils))]
        *factors, grip = random.uniform(1 - self._scatter, 1 + self._scatter, len(_SCATTERED) + 1)
        fields = {
            name: getattr(soil, name) * factor for name, factor in zip(_SCATTERED, factors, strict=True)
        }
        return soil.replace(**fields, friction=math.atan(math.tan(soil.friction) * grip))

    def as_seen(self, vectors: Floats) -> Floats:
        """From x and y to ahead of each rover and to its left."""
        cos, sin = np.cos(self.now.heading), np.sin(self.now.heading)
        x, y = vectors.T
        return np.column_stack([cos * x + sin * y, cos * y - sin * x])


def _toward(angle: Any) -> Floats:
    return np.stack([np.cos(angle), np.sin(angle)], axis=-1)


class Waypoints(Task):
    """Drive through a chain of waypoints, 3 to 5 m apart, on ground that tilts by up to `max_slope` [rad].

    It observes the next waypoint and the one after, ahead and to the left [m]. It is rewarded with each metre
    that it comes nearer, and with 1 for coming within `reach` [m].
    """

    goal_bounds = (1000, 1000, 1000, 1000)

    def __init__(
        self,
        count: int,
        *,
        waypoints: int = 3,
        reach: float = 0.5,
        max_slope: float = math.radians(4),
        **rest: Any,
    ) -> None:
        super().__init__(count, **rest)
        if waypoints < 1:
            raise sulco.Error(f"waypoints is {waypoints}, but must be 1 or more")
        self._reach, self._max_slope = reach, max_slope
        self._points = np.zeros((count, waypoints, 2))
        self._reached = np.zeros(count, dtype=int)

    def draw(self, index: int, random: np.random.Generator) -> tuple[sulco.Plane, sulco.Placement]:
        legs = self._points.shape[1]
        heading, uphill = random.uniform(-math.pi, math.pi, 2)
        bearings = heading + random.uniform(-0.6, 0.6, legs).cumsum()
        self._points[index] = (random.uniform(3, 5, (legs, 1)) * _toward(bearings)).cumsum(axis=0)
        self._reached[index] = 0
        slope = math.tan(random.uniform(0, self._max_slope)) * _toward(uphill)
        return sulco.Plane(slope=slope), sulco.Placement(heading=heading)

    def _way_from(self, positions: Floats, skip: int = 0) -> Floats:
        """To the next waypoint, or a later one. Past the last, it is the last."""
        which = np.minimum(self._reached + skip, self._points.shape[1] - 1)
        return np.asarray(self._points[np.arange(self._count), which] - positions[:, :2])

    def goal(self) -> Floats:
        return np.hstack([self.as_seen(self._way_from(self.now.position, skip)) for skip in (0, 1)])

    def score(self, before: Floats, active: Mask) -> tuple[Floats, Mask, Mask]:
        was, left = (np.hypot(*self._way_from(at).T) for at in (before, self.now.position))
        arrived = active & (left < self._reach) & (self._reached < self._points.shape[1])
        self._reached += arrived
        return was - left + arrived, self._reached == self._points.shape[1], np.zeros_like(active)


class Slope(Task):
    """Gain `rise` metres of height on a slope that is drawn from the range `slopes` [rad].

    It observes the ground's rise for each metre ahead and to the left, and the height that it has yet to gain
    [m]. It is rewarded with each metre gained, and with 1 at the top. Losing that much height ends it.
    """

    goal_bounds = (2, 2, 1000)

    def __init__(
        self,
        count: int,
        *,
        slopes: tuple[float, float] = (math.radians(5), math.radians(18)),
        rise: float = 1.0,
        **rest: Any,
    ) -> None:
        super().__init__(count, **rest)
        self._slopes, self._rise = slopes, rise
        self._gradient = np.zeros((count, 2))

    def draw(self, index: int, random: np.random.Generator) -> tuple[sulco.Plane, sulco.Placement]:
        uphill = random.uniform(-math.pi, math.pi)
        self._gradient[index] = math.tan(random.uniform(*self._slopes)) * _toward(uphill)
        return sulco.Plane(slope=self._gradient[index]), sulco.Placement(
            heading=uphill + random.uniform(-1, 1)
        )

    def _height(self, positions: Floats) -> Floats:
        """Of the first surface there, so that sinking into it costs no height."""
        return np.asarray((self._gradient * positions[:, :2]).sum(axis=1))

    def goal(self) -> Floats:
        return np.column_stack([self.as_seen(self._gradient), self._rise - self._height(self.now.position)])

    def score(self, before: Floats, active: Mask) -> tuple[Floats, Mask, Mask]:
        height = self._height(self.now.position)
        won = height >= self._rise
        return height - self._height(before) + won, won, height <= -self._rise
