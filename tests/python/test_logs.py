import numpy as np
import pytest
from rerun.chunk import RrdReader

import sulco


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    replay = tmp_path_factory.mktemp("run") / "run.rrd"
    rover = sulco.World().add("viper")
    table = sulco.record(rover, 2, control=lambda rover: rover.drive(speed=0.5), every=7, replay=replay)
    return rover, table, replay


def test_a_run_is_a_table_from_its_start_to_its_end(run):
    rover, table, _ = run
    now = rover.telemetry()
    assert table["time"].to_numpy() == pytest.approx(np.array([*range(0, 120, 7), 120]) / 60)
    assert table["x"].iloc[-1] == now.position[0]
    assert table["rear_left_wheel_slip"].iloc[-1] == now.wheels[2].slip
    assert np.trapezoid(table["speed"], table["time"]) == pytest.approx(now.position[0], rel=0.05)


def test_a_log_takes_columns_of_your_own_but_keeps_its_own():
    log = sulco.Log(sulco.World(cell=0.05).add("hmmwv"))
    log.sample(leg=1)
    assert {"leg", "powertrain_rpm"} <= set(log.table())
    with pytest.raises(sulco.Error, match="speed"):
        log.sample(speed=1)


def test_the_picture_of_ruts_has_them_under_the_wheels(run):
    rover, table, _ = run
    (image,) = sulco.plot.ruts(rover.world, log=table).axes[0].images
    _, _, south, north = image.get_extent()
    depths = image.get_array().min(axis=1)
    y = np.linspace(south, north, len(depths))
    wheel = rover.telemetry().wheels[0]
    assert depths[abs(y - wheel.pose.position[1]).argmin()] < -500 * wheel.sinkage
    assert depths[abs(y).argmin()] == 0


def test_curves_are_drawn_as_they_were_found():
    curve = sulco.slip_curve("dry_sand", sulco.WheelRun(load=200), [0.1, 0.4])
    (line,) = sulco.plot.slip_curves(curve).axes[0].lines
    assert list(line.get_ydata()) == list(curve["pull"] / 200)

    slopes = sulco.SlopeCurve([sulco.Climb(0, 0.1), sulco.Climb(np.pi / 12, 0.8)], steepest=np.pi / 12)
    line, limit = sulco.plot.slope_curves({"sand": slopes}).axes[0].lines
    assert (line.get_xdata()[1], limit.get_xdata()[0]) == pytest.approx((15, 15))

    wheels = [sulco.WheelPoint(sulco.with_slip(sulco.WheelRun(load=200), 0.1), pull=50)]
    dots, _ = sulco.plot.fit(sulco.SoilFit(soil="dry_sand"), wheels=wheels).axes[0].lines
    assert dots.get_xydata()[0] == pytest.approx([0.25, curve["pull"][0] / 200])


def test_rerun_reads_the_path_and_the_ruts_back(run):
    rover, table, replay = run
    columns = {}
    for chunk in RrdReader(replay).stream():
        for name, values in chunk.to_record_batch().to_pydict().items():
            columns.setdefault((str(chunk.entity_path), name), []).extend(values)

    path = np.array(columns["/world/viper/chassis", "Transform3D:translation"])[:, 0]
    assert np.sort(path[:, 0]) == pytest.approx(np.sort(table["x"]), abs=1e-6)
    lowest = min(
        np.array(meshes[-1])[:, 2].min()
        for (entity, name), meshes in columns.items()
        if entity.startswith("/world/ground/") and name == "Mesh3D:vertex_positions"
    )
    cells = rover.world.terrain.sample(sulco.Region((-3, -3), (3, 3)))
    assert lowest == pytest.approx(cells.height.min(), abs=1e-6)


def test_a_replay_overwrites_no_other_kind_of_file(tmp_path):
    with pytest.raises(sulco.Error, match="rrd"):
        sulco.Replay(sulco.World(), tmp_path / "rover.urdf")
