import math

import numpy as np
import pytest

import sulco


def test_a_map_lies_like_a_picture_whatever_its_arrays_order():
    heights = np.array([[1, 2, 3], [4, 5, 6]])
    for array in (heights, np.asfortranarray(heights, dtype=">f4"), heights[::-1][::-1].tolist()):
        terrain = sulco.Terrain(surface=sulco.HeightMap(array, size=(20, 10)))
        assert terrain.height([[-10, 5], [10, 5], [10, -5]]) == pytest.approx([1, 3, 6])


def test_a_masked_height_is_a_hole():
    heights = np.ma.masked_equal([[0, 0, 0], [0, 0, 0], [0, 0, -9999]], -9999)
    terrain = sulco.Terrain(surface=sulco.HeightMap(heights, (2, 2)))
    assert not terrain.ground((1, -1)).mapped
    assert terrain.height((1, -1)) == 0


def test_functions_and_maps_lay_out_the_ground():
    terrain = sulco.Terrain(
        surface=lambda x, y: 0.1 * x - 0.2 * y,
        other_soils=["mud"],
        soil_layout=sulco.SoilMap([[0, 1], [0, 255]], (2, 2)),
    )
    assert terrain.height(np.ones((2, 3, 2))) == pytest.approx(np.full((2, 3), -0.1))
    assert [terrain.ground(point).soil for point in [(-1, 1), (1, 1), (1, -1)]] == [0, 1, 255]
    assert terrain.soil(1) == sulco.soils.mud
    assert terrain.cast_ray((1, 0, 2), (0, 0, -1)).distance == pytest.approx(1.9, abs=1e-3)


def test_edits_show_in_samples():
    terrain = sulco.Terrain()
    terrain.stamp(sulco.Rock(centre=(1, 2), radius=0.4, height=0.15))
    cells = terrain.sample(sulco.Region((0, 1), (3, 3)))
    row, column = np.unravel_index(cells.lift.argmax(), cells.lift.shape)
    assert (cells.x[column], cells.y[row]) == pytest.approx((1, 2), abs=0.02)
    assert cells.lift.max() == pytest.approx(0.15, abs=1e-3)

    changed = terrain.changed()
    assert any((tile.lowest <= (1, 2)).all() and (tile.highest > (1, 2)).all() for tile in changed.tiles)
    assert terrain.changed(changed.version).tiles == []
    terrain.wet(sulco.Disc((1, 2)), 1)
    assert terrain.ground((1, 2)).wetness == 1
    terrain.restore(sulco.Disc((1, 2)))
    assert terrain.height((1, 2)) == 0


def test_a_plate_of_your_own_meets_bekkers_pressure():
    soil = sulco.Soil(n=1, kc=0, kphi=1e6)
    terrain = sulco.Terrain(soil, cell=0.01, classical=True)
    plate = terrain.add(sulco.Box((0.2, 0.2, 0.1)))
    down = sulco.Twist(linear=(0, 0, -0.01))
    for step in range(200):
        contact = terrain.move(plate, sulco.Pose((0, 0, 0.05 - 1e-4 * step)), down, 0.01)
        assert terrain.commit(0.01) == ()
    assert contact.force[2] == pytest.approx(1e6 * 0.02 * 0.04, rel=0.02)
    assert sulco.bekker_pressure(soil, [0.01, 0.02], 0.2) == pytest.approx([1e4, 2e4])
    strength = soil.cohesion + 1e4 * math.tan(soil.friction)
    assert sulco.janosi_shear(soil, 1e4, soil.shear_modulus) == pytest.approx(strength * (1 - 1 / math.e))
