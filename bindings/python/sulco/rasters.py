"""Height maps from any raster that rasterio opens."""

import os
import warnings
from typing import Any

import numpy as np
import rasterio
from numpy.typing import ArrayLike, NDArray
from rasterio import warp
from rasterio.crs import CRS
from rasterio.enums import ColorInterp, Resampling
from rasterio.errors import NotGeoreferencedWarning, RasterioIOError
from rasterio.transform import Affine
from rasterio.windows import Window

from sulco._core import Error, HeightMap

Heights = NDArray[np.float64]
"""Rows of heights, with NaN for a hole."""

_MOST_SAMPLES = 8193**2
_USUAL_HOLES = (-9999, -32767, -32768, -99999, float(np.finfo(np.float32).min))
_METRES_IN = {
    **dict.fromkeys(["m", "metre", "metres", "meter", "meters"], 1.0),
    **dict.fromkeys(["ft", "foot", "feet"], 0.3048),
    **dict.fromkeys(["us survey foot", "us-ft", "ftus"], 1200 / 3937),
    "km": 1e3,
    "kilometer": 1e3,
    "kilometre": 1e3,
    "cm": 1e-2,
    "mm": 1e-3,
}


def read_raster(
    path: str | os.PathLike[str],
    *,
    band: int | None = None,
    window: tuple[int, int, int, int] | None = None,
    size: ArrayLike | None = None,
    scale: float | None = None,
) -> HeightMap:
    """Reads a map, with its size on the ground of its own planet, its heights in metres and its holes.

    Args:
        band: From 1. It must be given where the bands differ.
        window: The part to keep: the first column and row, and how many of each.
        size: Of the whole file, from its first sample to its last, in x and y [m]. A picture needs it.
        scale: The metres in one unit of the file's values. A picture needs it: 4 / 65535 if it has 16
            bits and white is 4 m high.
    """
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", NotGeoreferencedWarning)
        try:
            with rasterio.open(path) as file:
                return _read(file, band, Window(*window or (0, 0, file.width, file.height)), size, scale)
        except RasterioIOError as error:
            raise Error(f"{os.fspath(path)}: cannot be read as a raster: {error}") from error
        except Error as error:
            raise Error(f"{os.fspath(path)}: {error}") from None


def _read(file: Any, band: int | None, window: Any, size: ArrayLike | None, scale: float | None) -> HeightMap:
    column, row, columns, rows = window.flatten()
    if not (
        0 <= column <= file.width - columns and 0 <= row <= file.height - rows and min(columns, rows) >= 2
    ):
        raise Error(f"the window must be 2 x 2 or more, within its {file.width} x {file.height} samples")
    if columns * rows > _MOST_SAMPLES:
        raise Error("it has more than 8193 x 8193 samples: give a window")
    is_placed = not file.transform.is_identity
    if not is_placed and (size is None or (scale is None and np.dtype(file.dtypes[0]).kind == "u")):
        raise Error("it is not georeferenced: give its size, and for a picture its scale in metres per level")

    band = band or _only_band(file, window)
    if not 1 <= band <= file.count:
        raise Error(f"band is {band}, but must be from 1 to {file.count}")
    heights = _with_holes(file.read(band, window=window, masked=True))
    if scale is None:
        heights = (heights * file.scales[band - 1] + file.offsets[band - 1]) * _height_unit(file, band)
    else:
        heights *= scale

    if size is not None:
        return HeightMap(
            heights, np.multiply(size, [(columns - 1) / (file.width - 1), (rows - 1) / (file.height - 1)])
        )
    transform = np.reshape(file.transform, (3, 3))[:2] @ [[1, 0, column], [0, 1, row], [0, 0, 1]]
    return _on_the_ground(heights, transform, file.crs)


def _only_band(file: Any, window: Any) -> int:
    first, *others = [
        i for i, kind in zip(file.indexes, file.colorinterp, strict=True) if kind != ColorInterp.alpha
    ]
    if file.colorinterp[0] == ColorInterp.palette or any(
        not np.array_equal(file.read(other, window=window), file.read(first, window=window))
        for other in others
    ):
        raise Error("it is in colour, or its bands differ: give the band that holds the heights")
    return int(first)


def _with_holes(values: Any) -> Heights:
    """A customary mark of no data is a hole even if undeclared, unless other heights are near it."""
    heights: Heights = values.astype(float).filled(np.nan)
    for mark in _USUAL_HOLES:
        marked = heights == mark
        if marked.any() and not (~marked & (abs(heights - mark) < 0.1 * -mark)).any():
            heights[marked] = np.nan
    return heights


def _height_unit(file: Any, band: int) -> float:
    """The band's, else the vertical datum's, else that of the plan [m]."""
    system = file.crs.to_dict() if file.crs else {}
    if name := file.units[band - 1] or system.get("vunits"):
        if name.lower() not in _METRES_IN:
            raise Error(f"its heights are in {name!r}: give the metres in one as its scale")
        return _METRES_IN[name.lower()]
    return float(file.crs.linear_units_factor[1]) if file.crs and file.crs.is_projected else 1.0


def _on_the_ground(heights: Heights, transform: Any, crs: Any) -> HeightMap:
    """Keeps the samples where they lie on a rectangular grid within 1%, and else resamples them."""
    rows, columns = heights.shape
    # The centre, then the four corners' samples.
    places = np.array([[0, 0], [-1, -1], [1, -1], [-1, 1], [1, 1]]) * [columns - 1, rows - 1] / 2
    x, y = transform @ np.vstack([places.T + np.array([[columns], [rows]]) / 2, np.ones(5)])
    local = None
    if crs and (crs.is_geographic or crs.is_projected):
        local = _centred_on(crs, x[0], y[0])
        x, y = warp.transform(crs, local, x, y)
    elif abs(transform[0, 0]) < 1e-3 and abs(x[0]) <= 360 and 1 < abs(y[0]) <= 90:
        raise Error("it seems to be in degrees, and has no coordinate system: give its size")
    corners = np.column_stack([x, y])[1:] - [x[0], y[0]]

    across, down = np.linalg.lstsq(places[1:], corners, rcond=None)[0]
    spacing = np.array([np.hypot(*across), np.hypot(*down)])
    warped = abs(places[1:] @ [across, down] - corners).max() > 0.01 * abs(corners).max()
    if not warped and abs(across @ down) <= 0.01 * spacing.prod():
        is_mirrored = across[0] * down[1] > across[1] * down[0]
        heights = (
            heights[::-1] if is_mirrored and across[0] > 0 else heights[:, ::-1] if is_mirrored else heights
        )
        return HeightMap(heights, spacing * [columns - 1, rows - 1])
    if local is None:
        raise Error("its grid is sheared, and has no coordinate system")
    return _resampled(heights, transform, crs, local, spacing.min(), abs(corners).max(axis=0))


def _centred_on(crs: Any, x: float, y: float) -> Any:
    """A projection that is true around a point, on the same planet."""
    planet = {
        key: value for key, value in crs.to_dict().items() if key in ("datum", "ellps", "R", "a", "b", "rf")
    }
    (longitude,), (latitude,) = warp.transform(crs, CRS.from_dict(planet | {"proj": "longlat"}), [x], [y])
    return CRS.from_dict(planet | {"proj": "aeqd", "lon_0": longitude, "lat_0": latitude})


def _resampled(
    heights: Heights, transform: Any, crs: Any, local: Any, spacing: float, reach: Any
) -> HeightMap:
    half = np.ceil(reach / spacing)
    if not (2 * half + 1).prod() <= _MOST_SAMPLES:
        raise Error("it is too large or too distorted to lay flat: give a window")
    flat = np.full((2 * half[::-1] + 1).astype(int), np.nan)
    west, north = (half + 0.5) * spacing * [-1, 1]
    warp.reproject(
        heights,
        flat,
        src_transform=Affine(*transform.flat),
        src_crs=crs,
        src_nodata=np.nan,
        dst_transform=Affine(spacing, 0, west, 0, -spacing, north),
        dst_crs=local,
        dst_nodata=np.nan,
        resampling=Resampling.bilinear,
    )
    return HeightMap(flat, 2 * half * spacing)
