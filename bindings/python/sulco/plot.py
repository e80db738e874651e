"""Plots with matplotlib. Each function gives a figure, to show or to save."""

import functools
import math
from collections.abc import Callable, Mapping
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import TwoSlopeNorm
from matplotlib.figure import Figure

import sulco
from sulco._support import as_items

_MOST_PIXELS = 2000


def ruts(
    terrain: sulco.World | sulco.Terrain, region: sulco.Region | None = None, log: pd.DataFrame | None = None
) -> Figure:
    """The depth of ruts and the height of berms, from above.

    Args:
        region: By default, all that has changed.
        log: A run's table, whose path is drawn over them.
    """
    ground = terrain.terrain if isinstance(terrain, sulco.World) else terrain
    region = region or _changed_region(ground)
    width, height = region.highest - region.lowest + ground.cell
    stride = math.ceil(max(width, height) / ground.cell / _MOST_PIXELS)
    cells = ground.sample(region, max(stride, 1))
    lift = 1000 * cells.lift

    size = (8, float(np.clip(6.5 * height / width + 0.8, 2.6, 8)))
    figure, axes = plt.subplots(figsize=size, layout="constrained")
    scale = TwoSlopeNorm(0, min(lift.min(), -1), max(lift.max(), 1))
    picture = axes.pcolorfast(_edges(cells.x, ground.cell), _edges(cells.y, ground.cell), lift)
    picture.set(cmap="BrBG_r", norm=scale)
    figure.colorbar(picture, label="above the first surface [mm]").ax.set_yscale("linear")
    if log is not None:
        axes.plot(log["x"], log["y"], "k--", linewidth=0.8)
    axes.set(xlabel="x [m]", ylabel="y [m]", aspect="equal")
    return figure


def _changed_region(terrain: sulco.Terrain) -> sulco.Region:
    tiles = terrain.changed().tiles
    if not tiles:
        raise sulco.Error("nothing has touched this terrain yet, so give a region to draw")
    lowest = np.min([tile.lowest for tile in tiles], axis=0)
    return sulco.Region(lowest, np.max([tile.highest for tile in tiles], axis=0))


def _edges(centres: Any, cell: float) -> tuple[float, float]:
    return centres[0] - cell / 2, centres[-1] + cell / 2


def _panels(count: int) -> tuple[Figure, list[Axes]]:
    figure, grid = plt.subplots(
        1, count, figsize=(3.8 * count + 0.4, 3.6), layout="constrained", squeeze=False
    )
    for axes in grid[0]:
        axes.grid(alpha=0.3)
    return figure, list(grid[0])


def slip_curves(curves: pd.DataFrame | Mapping[str, pd.DataFrame]) -> Figure:
    """Pull, torque and sinkage against slip, from a table of `slip_curve`, or several by label."""
    figure, (pull, torque, sinkage) = _panels(3)
    for label, curve in ({"": curves} if isinstance(curves, pd.DataFrame) else curves).items():
        pull.plot(curve["slip"], curve["pull"] / curve["load"], "o-", markersize=3, label=label)
        torque.plot(curve["slip"], curve["torque"], "o-", markersize=3)
        sinkage.plot(curve["slip"], 1000 * curve["sinkage"], "o-", markersize=3)
    pull.set(xlabel="slip", ylabel="pull / load")
    torque.set(xlabel="slip", ylabel="torque [N m]")
    sinkage.set(xlabel="slip", ylabel="sinkage [mm]")
    if isinstance(curves, Mapping):
        pull.legend()
    return figure


def slope_curves(curves: sulco.SlopeCurve | Mapping[str, sulco.SlopeCurve]) -> Figure:
    """Slip and sinkage against slope, with a dotted line at the steepest."""
    figure, (slip, sinkage) = _panels(2)
    for label, curve in (curves if isinstance(curves, Mapping) else {"": curves}).items():
        slopes = np.degrees([climb.slope for climb in curve.climbs])
        (line,) = slip.plot(slopes, [climb.slip for climb in curve.climbs], "o-", markersize=3, label=label)
        sinkage.plot(slopes, [1000 * climb.sinkage for climb in curve.climbs], "o-", markersize=3)
        if curve.steepest is not None:
            slip.axvline(math.degrees(curve.steepest), color=line.get_color(), linestyle=":")
    slip.set(xlabel="slope [°]", ylabel="slip")
    sinkage.set(xlabel="slope [°]", ylabel="sinkage [mm]")
    if isinstance(curves, Mapping):
        slip.legend()
    return figure


def fit(
    fitted: sulco.SoilFit,
    plates: Any = (),
    shear: Any = (),
    wheels: Any = (),
    rig: sulco.RigDef | None = None,
) -> Figure:
    """Measurements, as `fit_soil` takes them, beside what the fitted soil gives."""
    soil = fitted.soil
    kinds: list[tuple[list[Any], Any]] = [
        (_records(sulco.PlatePoint, plates), _draw_plates),
        (_records(sulco.ShearPoint, shear), _draw_shear),
        (_records(sulco.WheelPoint, wheels), functools.partial(_draw_wheels, rig=rig or sulco.RigDef())),
    ]
    kinds = [kind for kind in kinds if kind[0]]
    if not kinds:
        raise sulco.Error("give the plates, shear or wheels that the soil was fitted to")
    figure, panels = _panels(len(kinds))
    for axes, (points, draw) in zip(panels, kinds, strict=True):
        draw(axes, soil, points)
        axes.legend()
    return figure


def _records(kind: type, rows: Any) -> list[Any]:
    return [
        row if isinstance(row, kind) else kind(**row) if isinstance(row, dict) else kind(*row)
        for row in as_items(rows) or ()
    ]


def _runs(table: pd.DataFrame, setting: str) -> list[pd.DataFrame]:
    """A setting that is read with each point wanders, so values within a tenth of each other are one run."""
    table = table.sort_values(setting)
    return [run for _, run in table.groupby((table[setting].pct_change() > 0.1).cumsum())]


def _draw_plates(axes: Axes, soil: sulco.Soil, points: list[sulco.PlatePoint]) -> None:
    for run in _runs(pd.DataFrame(points), "width"):
        width, depths = run["width"].mean(), np.linspace(0, run["sinkage"].max(), 100)
        pressures = sulco.bekker_pressure(soil, depths, width)
        (line,) = axes.plot(1000 * depths, pressures / 1000, label=f"{1000 * width:.0f} mm plate")
        axes.plot(1000 * run["sinkage"], run["pressure"] / 1000, ".", color=line.get_color())
    axes.set(xlabel="sinkage [mm]", ylabel="pressure [kPa]")


def _draw_shear(axes: Axes, soil: sulco.Soil, points: list[sulco.ShearPoint]) -> None:
    for run in _runs(pd.DataFrame(points), "pressure"):
        pressure, travel = run["pressure"].mean(), np.linspace(0, run["displacement"].max(), 100)
        stresses = sulco.janosi_shear(soil, pressure, travel)
        (line,) = axes.plot(1000 * travel, stresses / 1000, label=f"{pressure / 1000:.3g} kPa")
        axes.plot(1000 * run["displacement"], run["stress"] / 1000, ".", color=line.get_color())
    axes.set(xlabel="displacement [mm]", ylabel="shear stress [kPa]")


def _draw_wheels(axes: Axes, soil: sulco.Soil, points: list[sulco.WheelPoint], rig: sulco.RigDef) -> None:
    results = [sulco.run_wheel(soil, point.run, rig) for point in points]
    scales: dict[str, tuple[str, Callable[[sulco.WheelRun], float]]] = {
        "pull": ("load", lambda run: run.load),
        "side": ("load", lambda run: run.load),
        "torque": ("(load × radius)", lambda run: run.load * run.wheel.radius),
        "sinkage": ("radius", lambda run: run.wheel.radius),
    }
    for name, (over, scale) in scales.items():
        pairs = [
            np.array([getattr(point, name), getattr(result, name)]) / scale(point.run)
            for point, result in zip(points, results, strict=True)
            if getattr(point, name) is not None
        ]
        if pairs:
            axes.plot(*np.transpose(pairs), "o", markersize=4, label=f"{name} / {over}")
    axes.axline((0, 0), slope=1, color="k", linewidth=0.8)
    axes.set(xlabel="measured on wheels", ylabel="with the fitted soil")
