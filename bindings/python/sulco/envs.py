"""The tasks of `sulco.tasks` as Gymnasium's environments, which importing sulco registers.

An action is a speed and a curvature, each from -1 to 1. Keywords of `make` and `make_vec` go to the task.
"""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

import sulco
from sulco import tasks

Observation = NDArray[np.float32]
"""The task's own numbers, then speed, turn rate, pitch, roll, slip and sinkage."""
Info = dict[str, Any]
"""Has `is_success`, `energy` [J] and `position` [m]."""

_TASKS: dict[str, type[tasks.Task]] = {}


def _spaces(task: tasks.Task) -> tuple[gymnasium.Space[Any], gymnasium.Space[Any]]:
    return gymnasium.spaces.Box(-task.bounds, task.bounds), gymnasium.spaces.Box(-1, 1, (2,))


class Env(gymnasium.Env[Observation, NDArray[np.float32]]):
    """One episode at a time."""

    def __init__(self, task: str, render_mode: None = None, **options: Any) -> None:
        options["workers"] = 1
        self.task = _TASKS[task](1, **options)
        """Sets up and scores its episodes."""
        self.observation_space, self.action_space = _spaces(self.task)

    @property
    def world(self) -> sulco.World:
        """That of this episode, to log, plot or replay."""
        return self.task.batch.world(0)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """Starts an episode on fresh ground."""
        super().reset(seed=seed)
        self.task.reset([0], [self.np_random])
        return self.task.observe()[0], self._info()

    def step(self, action: NDArray[np.float32]) -> tuple[Observation, float, bool, bool, Info]:
        """Holds a speed and a curvature, each from -1 to 1, for the task's period."""
        rewards, ended = self.task.step([action], np.ones(1, dtype=bool))
        return self.task.observe()[0], float(rewards[0]), bool(ended[0]), False, self._info()

    def _info(self) -> Info:
        return {name: values[0] for name, values in self.task.info().items()}


class VectorEnv(gymnasium.vector.VectorEnv[Observation, NDArray[np.float32], NDArray[Any]]):
    """Many episodes, stepped in one call on all cores. Each is what `Env` gives for the same seed."""

    def __init__(
        self,
        task: str,
        num_envs: int,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: None = None,
        **options: Any,
    ) -> None:
        self.task = _TASKS[task](num_envs, **options)
        """Sets up and scores its episodes."""
        self.num_envs = num_envs
        """How many episodes run at once."""
        self.metadata = {"autoreset_mode": AutoresetMode(autoreset_mode)}
        """Has the `autoreset_mode`."""
        self.single_observation_space, self.single_action_space = _spaces(self.task)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        """A row for each episode."""
        self.action_space = batch_space(self.single_action_space, num_envs)
        """A row for each episode."""
        self._most_steps = max_episode_steps or np.inf
        self._steps = np.zeros(num_envs, dtype=int)
        self._over = np.zeros(num_envs, dtype=bool)
        self._randoms = [seeding.np_random()[0] for _ in range(num_envs)]

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """An integer seeds them with itself and those that follow. `options["reset_mask"]` picks some."""
        mask = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, dtype=bool)))
        if mask.shape != (self.num_envs,) or mask.dtype != bool:
            raise sulco.Error(f"reset_mask must be {self.num_envs} booleans")
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = range(seed, seed + self.num_envs)
        if seed is not None and len(seed) != self.num_envs:
            raise sulco.Error(f"there are {len(seed)} seeds for {self.num_envs} environments")
        for index, each in enumerate(() if seed is None else seed):
            if mask[index] and each is not None:
                self._randoms[index] = seeding.np_random(int(each))[0]
        self._restart(mask)
        return self.task.observe(), self._info(mask)

    def step(
        self, actions: NDArray[np.float32]
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        """Takes a row of speed and curvature for each episode, each from -1 to 1."""
        mode, active = self.metadata["autoreset_mode"], ~self._over
        if mode == AutoresetMode.DISABLED and self._over.any():
            raise sulco.Error("an episode has ended: reset it with options={'reset_mask': ...} before a step")
        rewards, terminated = self.task.step(actions, active)
        self._steps += active
        truncated = active & (self._steps >= self._most_steps)
        ended = self._over = terminated | truncated

        final: Info = {}
        if mode == AutoresetMode.NEXT_STEP:
            self._restart(~active)
        elif mode == AutoresetMode.SAME_STEP and ended.any():
            last = np.full(self.num_envs, None)
            for index, observation in enumerate(self.task.observe()):
                last[index] = observation if ended[index] else None
            final = {
                "final_obs": last,
                "_final_obs": ended,
                "final_info": self._info(ended),
                "_final_info": ended,
            }
            self._restart(ended)
        return self.task.observe(), rewards, terminated, truncated, self._info(np.ones_like(ended)) | final

    def _restart(self, mask: tasks.Mask) -> None:
        if mask.any():
            self.task.reset(np.flatnonzero(mask).tolist(), self._randoms)
            self._steps[mask] = 0
            self._over = self._over & ~mask

    def _info(self, mask: tasks.Mask) -> Info:
        info = self.task.info()
        return info | {f"_{name}": mask.copy() for name in info}


def register(name: str, task: type[tasks.Task], max_episode_steps: int = 600) -> None:
    """Lets `gymnasium.make` and `make_vec` make a task by that name."""
    _TASKS[name] = task
    gymnasium.register(
        name,
        entry_point="sulco.envs:Env",
        vector_entry_point="sulco.envs:VectorEnv",
        max_episode_steps=max_episode_steps,
        kwargs={"task": name},
    )


register("sulco/Waypoints-v0", tasks.Waypoints)
register("sulco/Slope-v0", tasks.Slope)
