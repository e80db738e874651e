import math

import numpy as np
import pytest
import rasterio
from rasterio.transform import Affine

import sulco

HEIGHTS = np.arange(30, dtype="float32").reshape(5, 6)
MOON, FOOT = 1737400, 1200 / 3937
DEGREE = math.radians(1e-3)  # A thousandth of one.


@pytest.fixture
def write(tmp_path):
    def write(crs, transform, heights=HEIGHTS, **tags):
        path = tmp_path / "map.tif"
        rows, columns = heights.shape
        with rasterio.open(path, "w", "GTiff", columns, rows, 1, crs, transform, heights.dtype) as file:
            file.write(heights, 1)
            for name, value in tags.items():
                setattr(file, name, value)
        return path

    return write


@pytest.mark.parametrize(
    ("crs", "transform", "spacing", "unit"),
    [
        ("EPSG:32613", Affine(2, 0, 500_000, 0, -3, 4e6), (2, 3), 1),
        ("EPSG:4326", Affine(1e-3, 0, 10, 0, -1e-3, 60), (55.8, 111.4), 1),
        ("EPSG:3857", Affine(10, 0, 0, 0, -10, 8_399_738), (5, 5), 1),  # At 60° north.
        ("EPSG:2227", Affine(10, 0, 6.5e6, 0, -10, 2e6), (10 * FOOT, 10 * FOOT), FOOT),
        (f"+proj=longlat +R={MOON}", Affine(1e-3, 0, 10, 0, -1e-3, 0), (MOON * DEGREE, MOON * DEGREE), 1),
        (f"+proj=stere +lat_0=-90 +R={MOON}", Affine(5, 0, 7e4, 0, -5, 4e4), (5, 5), 1),
        (None, Affine(2, 0, 100, 0, -2, 100), (2, 2), 1),
    ],
)
def test_a_map_gets_its_size_on_the_ground(write, crs, transform, spacing, unit):
    read = sulco.read_raster(write(crs, transform))
    assert read.size == pytest.approx(np.multiply(spacing, (5, 4)), rel=0.005)
    assert read.heights == pytest.approx(HEIGHTS * unit)


def test_a_map_with_its_southern_row_first_is_turned_over(write):
    read = sulco.read_raster(write("EPSG:32613", Affine(2, 0, 500_000, 0, 2, 4e6)))
    assert (read.heights == HEIGHTS[::-1]).all()


def test_scale_offset_unit_holes_and_a_window_are_applied(write):
    heights = HEIGHTS.astype("int16")
    heights[1, 1], heights[1, 2] = 99, -9999
    path = write(
        "EPSG:32613",
        Affine(2, 0, 5e5, 0, -2, 4e6),
        heights,
        nodata=99,
        scales=[2],
        offsets=[10],
        units=["ft"],
    )
    read = sulco.read_raster(path, window=(1, 1, 3, 2))
    np.testing.assert_allclose(read.heights / 0.3048, [[np.nan, np.nan, 28], [36, 38, 40]])
    assert read.size == pytest.approx((4, 2), rel=0.001)


def test_a_sheared_projection_is_resampled(write):
    """Heights that rise to the east by 1 in 10, on a sinusoidal map far from its meridian."""
    transform = Affine(10, 0, 1e6, 0, -10, MOON * 0.7)
    x, y = np.meshgrid(1e6 + np.arange(5, 410, 10), MOON * 0.7 - np.arange(5, 410, 10))
    longitude = x / (MOON * np.cos(y / MOON))
    east = (longitude - longitude[20, 20]) * MOON * np.cos(y / MOON)
    terrain = sulco.Terrain(surface=sulco.read_raster(write(f"+proj=sinu +R={MOON}", transform, 0.1 * east)))
    assert terrain.height([[50, 0], [0, 100], [-50, -50]]) == pytest.approx([5, 0, -5], abs=0.1)


def test_what_a_file_does_not_say_must_be_given(checkout, write):
    with pytest.raises(sulco.Error, match="ramp_terrain_rgb.png.*size"):
        sulco.read_raster(checkout / "tests/io/files/ramp_terrain_rgb.png")
    with pytest.raises(sulco.Error, match="band"):
        sulco.read_raster(checkout / "tests/io/files/ramp_terrain_rgb.png", size=(9, 9), scale=1)
    path = write(None, Affine(1e-4, 0, 10, 0, -1e-4, 50))
    with pytest.raises(sulco.Error, match="degrees"):
        sulco.read_raster(path)
    with pytest.raises(sulco.Error, match="window"):
        sulco.read_raster(path, window=(4, 0, 3, 3))
    assert (sulco.read_raster(path, size=(10, 8), scale=2).heights == 2 * HEIGHTS).all()


@pytest.mark.parametrize("name", ["cart.urdf", "missing.tif"])
def test_a_file_that_is_no_raster_is_named(checkout, name):
    with pytest.raises(sulco.Error, match=f"{name}: cannot be read as a raster"):
        sulco.read_raster(checkout / "tests/io/files" / name)
