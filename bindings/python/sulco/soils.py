"""Published soils: `sulco.soils.dry_sand`. Each use gives a copy of its own to edit."""

from sulco._core import Soil, soil_named, soil_names

names = tuple(soil_names())
"""Those of all presets, each of which is also an attribute of this module."""
named = soil_named
"""Gives the preset of a name."""


def __getattr__(name: str) -> Soil:
    if name not in names:
        raise AttributeError(f"there is no soil preset named {name!r}; sulco.soils.names lists them")
    return named(name)


def __dir__() -> list[str]:
    return ["named", "names", *names]
