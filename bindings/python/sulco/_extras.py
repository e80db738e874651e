"""The parts of the package that need more than NumPy, and are imported when they are first used."""

import importlib
from typing import Any

EXTRAS = {
    # name: (module, the extra that installs what it needs)
    "Log": ("logs", "tables"),
    "record": ("logs", "tables"),
    "slip_curve": ("logs", "tables"),
    "plot": ("plot", "plots"),
    "Replay": ("replay", "replay"),
    "read_raster": ("rasters", "rasters"),
    "envs": ("envs", "gym"),
    "mujoco": ("mujoco", "mujoco"),
    "grid": ("sweeps", "sweep"),
    "read_sweep": ("sweeps", "sweep"),
    "sweep": ("sweeps", "sweep"),
}


def import_extra(name: str) -> Any:
    if name not in EXTRAS:
        raise AttributeError(f"module 'sulco' has no attribute {name!r}")
    home, extra = EXTRAS[name]
    try:
        module = importlib.import_module(f"sulco.{home}")
    except ModuleNotFoundError as error:
        advice = f"sulco.{name} needs {error.name}: install sulco with its extra [{extra}]"
        raise ModuleNotFoundError(advice, name=error.name) from error
    return module if name == home else getattr(module, name)
