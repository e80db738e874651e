"""Runs as pandas tables."""

import contextlib
import math
import os
from collections.abc import Callable, Iterable
from typing import Any

import pandas as pd

from sulco._core import Error, RigDef, Rover, Soil, WheelRun, run_wheel, with_slip
from sulco._extras import import_extra
from sulco._support import Record


class Log:
    """A rover's telemetry, with a row for each call of `sample`."""

    def __init__(self, rover: Rover) -> None:
        self._rover = rover
        self._rows: list[dict[str, Any]] = []

    def sample(self, **extra: Any) -> None:
        """Adds a row for the present, with any columns of your own."""
        now = self._rover.telemetry()
        row = {"time": self._rover.world.time, **dict(zip("xyz", now.position.tolist(), strict=True))}
        row |= _cells(now)
        if now.powertrain:
            row |= {f"powertrain_{name}": value for name, value in _cells(now.powertrain).items()}
        for wheel in now.wheels:
            row |= {f"{wheel.name}_{name}": value for name, value in _cells(wheel).items() if name != "name"}
        if taken := row.keys() & extra.keys():
            raise Error(f"a log already has a column named {', '.join(sorted(taken))}")
        self._rows.append(row | extra)

    def table(self) -> pd.DataFrame:
        """Has `time`, `x`, `y`, `z`, the numbers of `Telemetry`, and each wheel's after its name."""
        return pd.DataFrame(self._rows)


def _cells(record: Record) -> dict[str, Any]:
    """The fields that fit into one cell."""
    fields = record.__getstate__()
    cells = {name: value for name, value in fields.items() if isinstance(value, float | int | str)}
    return cells | ({"flags": " ".join(fields["flags"])} if "flags" in fields else {})


def record(
    rover: Rover,
    seconds: float,
    dt: float = 1 / 60,
    *,
    control: Callable[[Rover], object] | None = None,
    every: int = 1,
    replay: str | os.PathLike[str] | None = None,
) -> pd.DataFrame:
    """Steps a rover's world, and gives the table of a `Log`, from its first row before the first step.

    Args:
        seconds: How long [s].
        dt: The step [s].
        control: Called with the rover before each step.
        every: Steps for each row. The last step always has one.
        replay: A file for Rerun's viewer, as `Replay` writes it.
    """
    if not (dt > 0 and 0 <= seconds < math.inf and every >= 1):
        raise Error(f"seconds is {seconds}, dt {dt} and every {every}, but each must be finite and above 0")
    world, log, steps = rover.world, Log(rover), round(seconds / dt)
    with import_extra("Replay")(world, replay) if replay else contextlib.nullcontext() as film:
        for step in range(steps + 1):
            if step > 0:
                if control:
                    control(rover)
                world.step(dt)
            if step % every == 0 or step == steps:
                log.sample()
                if film:
                    film.sample()
    return log.table()


def slip_curve(
    soil: Soil | str,
    run: WheelRun,
    slips: Iterable[float] = (0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.6, 0.8),
    rig: RigDef | None = None,
) -> pd.DataFrame:
    """Runs a wheel at each slip. A row has `slip`, `load` [N] and the fields of `WheelResult`."""
    return pd.DataFrame(
        {"slip": slip, "load": run.load} | _cells(run_wheel(soil, with_slip(run, slip), rig or RigDef()))
        for slip in slips
    )
