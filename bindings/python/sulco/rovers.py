"""Vehicles that are ready to add to a world, as descriptions that can be edited."""

from sulco._core import RoverDef, rover_named, rover_names

names = tuple(rover_names())
"""Those of all presets."""
named = rover_named
"""Gives the preset of a name."""


def viper() -> RoverDef:
    """NASA's lunar rover, 435 kg: four steered wheels on double wishbones."""
    return named("viper")


def curiosity() -> RoverDef:
    """NASA's Mars rover, 880 kg: six wheels on a rocker-bogie, steered at the corners."""
    return named("curiosity")


def hmmwv() -> RoverDef:
    """An army 4x4 of 2.6 t: a diesel, a torque converter and three gears."""
    return named("hmmwv")


def pickup() -> RoverDef:
    """A 4x4 pickup of 2.2 t: a petrol automatic, on solid axles."""
    return named("pickup")


def m113() -> RoverDef:
    """An armoured carrier of 11.3 t, on tracks."""
    return named("m113")


def crawler() -> RoverDef:
    """A robot of 25 kg on rubber tracks. Give its world the cell of `sulco.suitable_cell`."""
    return named("crawler")
