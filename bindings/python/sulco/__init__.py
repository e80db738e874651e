"""Vehicles on soil that deforms. Units are SI, angles are radians, and z is up."""

import importlib.util as _importing
import typing as _typing

from sulco import rovers as rovers
from sulco import soils as soils
from sulco._core import *  # noqa: F403
from sulco._core import __version__ as __version__
from sulco._extras import import_extra as _import_extra
from sulco.uncertainty import draw_soils as draw_soils

if _typing.TYPE_CHECKING:
    from sulco import envs as envs
    from sulco import plot as plot
    from sulco import tasks as tasks
    from sulco.logs import Log as Log
    from sulco.logs import record as record
    from sulco.logs import slip_curve as slip_curve
    from sulco.rasters import read_raster as read_raster
    from sulco.replay import Replay as Replay
    from sulco.sweeps import grid as grid
    from sulco.sweeps import read_sweep as read_sweep
    from sulco.sweeps import sweep as sweep
else:
    __getattr__ = _import_extra

if _importing.find_spec("gymnasium"):
    _import_extra("envs")  # It registers them.
