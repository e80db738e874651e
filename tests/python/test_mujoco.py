import copy
import ctypes
import gc
import os
import re
import subprocess
import sys
import weakref
from pathlib import Path

import matplotlib.image
import mujoco
import numpy as np
import pytest

import sulco
import sulco.mujoco

ROOT = Path(__file__).parents[2]
CART = ROOT / "examples/mujoco_cart/cart.xml"
QUADRUPED = ROOT / "examples/python/quadruped.py"
CORNERS = ["front_left", "front_right", "rear_left", "rear_right"]
INTEGRATORS = list(mujoco.mjtIntegrator.__members__.values())


@pytest.fixture(autouse=True)
def _no_callback_left():
    yield
    mujoco.set_mjcb_control(None)


def load(path=CART):
    model = mujoco.MjModel.from_xml_path(str(path))
    return model, mujoco.MjData(model)


def drive(data, step, until):
    while data.time < until:
        data.ctrl[:] = min(5 * data.time, 5)
        step()


def run_python(*arguments, cwd=None):
    environment = os.environ | {"MUJOCO_GL": "egl"}
    done = subprocess.run(
        [sys.executable, *arguments], env=environment, cwd=cwd, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def cart_in_world():
    world = sulco.World(soil="dry_sand", cell=0.02)
    cart = world.add(
        sulco.rigid_chassis(
            chassis={"mass": 52, "size": (1, 0.5, 0.16), "centre": (0, 0, 0)},
            wheels={"shape": sulco.Wheel(0.2, 0.12), "mass": 2, "max_torque": 100},
            axles=[{"wheel": (0.4, 0.35, 0)}, {"wheel": (-0.4, 0.35, 0)}],
        )
    )
    for step in range(240):
        for corner in CORNERS:
            cart.command(f"{corner}_drive", "dc", min(5 * step / 60, 5))
        world.step(1 / 60)
    return cart.telemetry()


@pytest.mark.parametrize("integrator", INTEGRATORS, ids=lambda integrator: integrator.name)
def test_a_cart_runs_under_plain_mj_step_as_in_a_world(integrator, cart_in_world):
    model, data = load()
    model.opt.integrator = integrator
    soil = sulco.mujoco.attach(model, data, geoms=CORNERS, soil="dry_sand")
    drive(data, lambda: mujoco.mj_step(model, data), 3)
    heights = []
    drive(data, lambda: (mujoco.mj_step(model, data), heights.append(data.qpos[2])), 4)
    assert data.qvel[0] == pytest.approx(cart_in_world.speed, rel=0.05)
    assert soil.contact("rear_right").sinkage == pytest.approx(cart_in_world.wheels[-1].sinkage, rel=0.05)
    assert np.ptp(heights) < 2e-3
    assert soil.take_flags() == ()


@pytest.mark.parametrize("jacobian", [mujoco.mjtJacobian.mjJAC_DENSE, mujoco.mjtJacobian.mjJAC_SPARSE])
@pytest.mark.parametrize("integrator", INTEGRATORS, ids=lambda integrator: integrator.name)
def test_light_feet_stand_still_on_firm_clay(integrator, jacobian):
    model, data = load(QUADRUPED.with_suffix(".xml"))
    model.opt.integrator, model.opt.jacobian = integrator, jacobian
    mujoco.mj_resetDataKeyframe(model, data, 0)
    soil = sulco.mujoco.attach(model, data, CORNERS, soil="heavy_clay_25")
    soil.step(600)
    for _ in range(20):
        soil.step()
        support = sum(soil.contact(foot).force[2] for foot in CORNERS)
        assert support == pytest.approx(9.81 * model.body_subtreemass[1], rel=0.01)


def test_step_and_mj_step_agree_bit_for_bit_and_a_reset_repeats_the_run():
    model, data = load()
    soil = sulco.mujoco.attach(model, data, soil="dry_sand")
    flat = model.hfield_data.copy()
    soil.step()
    assert data.time == model.opt.timestep
    drive(data, soil.step, 0.5)
    first, ruts = data.qpos.copy(), soil.terrain.volumes().ruts
    assert (model.hfield_data < flat).any()

    mujoco.mj_resetData(model, data)
    soil.reset()
    assert (model.hfield_data == flat).all()
    drive(data, lambda: (mujoco.mj_forward(model, data), mujoco.mj_step(model, data)), 0.5)
    assert (data.qpos == first).all()
    assert soil.terrain.volumes().ruts == ruts


@pytest.mark.parametrize("when", ["before", "after"])
@pytest.mark.parametrize("native", [False, True])
def test_a_control_callback_of_the_users_runs_beside_the_soil(when, native):
    model, data = load()

    def control(*_):
        data.ctrl[:] = 2

    callback = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p)(control) if native else control
    if when == "before":
        mujoco.set_mjcb_control(callback)
    soil = sulco.mujoco.attach(model, data, soil="dry_sand")
    if when == "after":
        mujoco.set_mjcb_control(callback)
    mujoco.mj_step(model, data, nstep=500)
    assert data.qvel[0] > 0.2
    assert 0.01 < soil.contact("front_left").sinkage < 0.05


def test_each_data_has_its_own_soil_which_lasts_as_long_as_it_does():
    sand, rock = load(), load()
    sulco.mujoco.attach(*sand, soil="dry_sand")
    sulco.mujoco.attach(*rock, soil="rock")
    rigid = load()  # MuJoCo steps a model as it compiles it.
    gc.collect()
    for model, data in sand, rock, rigid:
        mujoco.mj_step(model, data, nstep=300)
    assert 0.15 < sand[1].qpos[2] < 0.19
    assert rock[1].qpos[2] == pytest.approx(0.2, abs=2e-3)
    assert rigid[1].qpos[2] == pytest.approx(0.2, abs=2e-3)

    terrain = sulco.mujoco.attach(*sand).terrain
    gone = weakref.ref(sand[1])
    del sand
    assert gone() is None
    assert terrain.height((0.4, 0.35)) == pytest.approx(0, abs=1e-6)


def test_a_second_soil_replaces_the_first():
    model, data = load()
    first = sulco.mujoco.attach(model, data, soil="dry_sand")
    first.step(200)
    second = sulco.mujoco.attach(model, data, soil="rock", surface=sulco.Plane(height=0.1))
    second.step(600)
    assert data.qpos[2] == pytest.approx(0.3, abs=2e-3)
    with pytest.raises(sulco.Error, match="another soil"):
        first.step()


def test_an_exception_inside_a_step_reaches_the_caller():
    def surface(x, y):
        if data.qpos[0] > 50:
            raise KeyboardInterrupt
        return 0.0

    model, data = load()
    sulco.mujoco.attach(model, data, surface=surface, cell=0.1)
    data.qpos[0] = 100
    with pytest.raises(KeyboardInterrupt):
        drive(data, lambda: mujoco.mj_step(model, data), 0.1)


def test_bad_input_is_named():
    model, data = load()
    for words, arguments in {
        'no geom named "left"': {"geoms": ["left"]},
        "empty": {"geoms": []},
        "no joint moves it": {"geoms": "ground"},
        "quicksand": {"soil": "quicksand"},
        "not a cylinder": {"wheels": {"belly": sulco.Wheel()}},
        "smaller cells": {"cell": 1},
    }.items():
        with pytest.raises(sulco.Error, match=words):
            sulco.mujoco.attach(model, data, **arguments)
    with pytest.raises(TypeError, match="soyl"):
        sulco.mujoco.attach(model, data, soyl="dry_sand")
    with pytest.raises(TypeError, match="MjModel"):
        sulco.mujoco.attach(data, model)
    with pytest.raises(sulco.Error, match="another model"):
        sulco.mujoco.attach(model, load(QUADRUPED.with_suffix(".xml"))[1])
    with pytest.raises(sulco.Error, match="not on the soil"):
        sulco.mujoco.attach(model, copy.copy(data), CORNERS).contact("belly")


def test_the_quadruped_walks_and_its_picture_has_footprints(tmp_path):
    said = run_python(QUADRUPED, tmp_path / "walk.png")
    assert float(re.search(r"walked (\S+) m", said)[1]) > 1.5
    assert matplotlib.image.imread(tmp_path / "walk.png").std() > 0.05


def test_a_renderer_shows_new_ruts_once_it_is_sent_them():
    said = run_python(
        "-c",
        f"""if True:
        import mujoco, sulco.mujoco
        model = mujoco.MjModel.from_xml_path({str(CART)!r})
        data = mujoco.MjData(model)
        soil = sulco.mujoco.attach(model, data, soil="dry_sand")
        camera = mujoco.MjvCamera()
        camera.lookat, camera.distance, camera.elevation = (1, 0.35, 0), 1, -90
        with mujoco.Renderer(model, 33, 33) as renderer:
            renderer.enable_depth_rendering()
            data.ctrl[:] = 5
            soil.step(1400)
            for send in False, True:
                if send:
                    soil.show(renderer)
                renderer.update_scene(data, camera)
                print(renderer.render()[16, 16] - 1)
        print(-soil.terrain.height((1, 0.35)))""",
    )
    stale, shown, rut = map(float, said.split())
    assert stale == pytest.approx(0, abs=1e-3)
    assert rut > 0.01
    assert shown == pytest.approx(rut, abs=2e-3)


def test_the_manuals_example_runs():
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/mujoco.md").read_text(), re.DOTALL)
    assert float(run_python("-c", code, cwd=CART.parent)) > 0.01
