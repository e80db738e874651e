"""Vehicles that are ready to add to a world, as descriptions that can be edited."""

from sulco._core import RoverDef, rover_named, rover_names

names = tuple(rover_names())
named = rover_named


def viper() -> RoverDef:
    """NASA's lunar rover, 435 kg: four steered wheels on double wishbones."""
    return named("viper")


def curiosity() -> RoverDef:
    """NASA's Mars rover, 880 kg: six wheels on a rocker-bogie, steered at the corners."""
    return named("curiosity")
