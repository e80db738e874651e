import dataclasses
import pickle

import numpy as np
import pytest

import sulco
from sulco._support import Record

RECORDS = [each for each in vars(sulco._core).values() if isinstance(each, type) and issubclass(each, Record)]


def test_every_member_of_a_struct_has_a_row_in_its_table():
    assert len(RECORDS) > 50
    assert {record.__name__: record._unlisted for record in RECORDS if record._unlisted} == {}


def test_every_record_compares_prints_and_pickles():
    for kind in RECORDS:
        value = kind()
        assert pickle.loads(pickle.dumps(value)) == value
        assert eval(repr(value), dict(vars(sulco._core))) == value, kind
        assert dataclasses.replace(value) == value


@pytest.mark.parametrize("name", sulco.rovers.names)
def test_a_preset_is_the_same_after_a_trip_through_python(name):
    def drive(rover):
        world = sulco.World(cell=sulco.suitable_cell(rover))
        world.add(rover).drive(speed=0.5)
        world.step(count=10)
        return world.state_hash()

    assert drive(pickle.loads(pickle.dumps(getattr(sulco.rovers, name)()))) == drive(name)


def test_fields_are_converted_when_a_record_is_made():
    terrain = sulco.TerrainDef(soil="grc1", gravity="mars", frame={"position": [1, 2, 3]})
    assert terrain.soil == sulco.soils.grc1
    assert terrain.gravity == 3.71
    assert terrain.frame.position.dtype == np.float64
    assert terrain != terrain.replace(frame=sulco.Pose((1, 2, 4)))
    assert (sulco.BodyDef(inertia=(1, 2, 3)).inertia == np.diag([1, 2, 3])).all()
    assert (sulco.BodyDef(inertia=np.arange(9).reshape(3, 3)).inertia[0] == [0, 1, 2]).all()


def test_an_edit_deep_in_a_description_takes_effect():
    viper = sulco.rovers.viper()
    for wheel in viper.wheels:
        wheel.shape.radius += 0.1
    heights = [sulco.World(soil="rock").add(each).telemetry().position[2] for each in ("viper", viper)]
    assert heights[1] - heights[0] == pytest.approx(0.1, abs=2e-3)


def test_an_edit_reaches_no_preset_and_no_default():
    sulco.soils.dry_sand.cohesion = 5
    sulco.Pose().position[0] = 7
    assert sulco.soils.dry_sand.cohesion == 1040
    assert sulco.Pose().position[0] == 0


def test_docstrings_give_units():
    assert "cohesion: Shear strength under no pressure [Pa]" in sulco.Soil.__doc__
    assert "[1/m]" in sulco.Rover.drive.__doc__


@pytest.mark.parametrize(
    ("make", "kind", "words"),
    [
        (lambda: sulco.World(sol="dry_sand"), TypeError, "no field 'sol': did you mean 'soil'"),
        (lambda: sulco.World(soil="cheese"), sulco.Error, "cheese"),
        (
            lambda: sulco.World(gravity="pluto"),
            sulco.Error,
            "gravity is 'pluto', but must be one of earth, moon",
        ),
        (lambda: sulco.World("grc1", soil="grc3"), TypeError, "soil is given twice"),
        (lambda: sulco.World(surface=np.zeros((3, 3))), TypeError, "must be Plane or HeightMap or"),
        (lambda: sulco.World(soil=sulco.Soil(n=9)), sulco.Error, "soil n"),
        (lambda: sulco.World(workers=0), sulco.Error, "workers"),
        (lambda: sulco.Wheel(radius="0.3"), TypeError, "Wheel.radius is '0.3', but must be a number"),
        (lambda: sulco.Wheel(grousers=2.5), TypeError, "whole number"),
        (lambda: sulco.Wheel(grousers=2**40), sulco.Error, "Wheel.grousers"),
        (
            lambda: sulco.Pose((1, 2)),
            sulco.Error,
            r"Pose.position has the shape \(2,\), but must have \(3,\)",
        ),
        (lambda: sulco.Pose(["1", "2", "3"]), TypeError, "array of numbers"),
        (lambda: sulco.Mesh(triangles=[[0, 1, -1]]), sulco.Error, "indices"),
        (lambda: sulco.SoilMap([[0, 256], [0, 0]]), sulco.Error, "from 0 to 255"),
        (
            lambda: sulco.RoverDef(wheels=[{}, {"shape": {"width": None}}]),
            TypeError,
            r"wheels\[1\].shape.width",
        ),
        (lambda: sulco.JointDef(type="hinge"), sulco.Error, "one of fixed, revolute"),
        (lambda: setattr(sulco.Soil(), "cohesoin", 1), AttributeError, "cohesoin"),
    ],
)
def test_bad_input_is_named(make, kind, words):
    with pytest.raises(kind, match=words):
        make()
