"""Vehicles on soil that deforms. Units are SI, angles are radians, and z is up."""

from sulco import rovers as rovers
from sulco import soils as soils
from sulco._core import *  # noqa: F403
from sulco._core import __version__ as __version__
