"""A four-legged robot trots over sand in MuJoCo, and leaves its footprints.

python quadruped.py [picture.png]

Without a display, the picture needs MUJOCO_GL=egl.
"""

import math
import sys
from pathlib import Path

import matplotlib.image
import mujoco

import sulco.mujoco

FEET = ["front_left", "front_right", "rear_left", "rear_right"]
STRIDES_PER_SECOND = 2.0


def trot(data: mujoco.MjData) -> None:
    """Diagonal pairs of legs swing in turn, and bend as they come forward."""
    effort = min(data.time, 1.0)
    for leg, delay in enumerate([0.0, 0.5, 0.5, 0.0]):
        phase = 2 * math.pi * (STRIDES_PER_SECOND * data.time + delay)
        bend = 0.7 + 0.5 * effort * max(math.sin(phase), 0.0)
        data.ctrl[2 * leg] = bend + 0.35 * effort * math.cos(phase)
        data.ctrl[2 * leg + 1] = -2 * bend


def main(picture: str | None = None) -> None:
    model = mujoco.MjModel.from_xml_path(str(Path(__file__).with_name("quadruped.xml")))
    data = mujoco.MjData(model)
    mujoco.mj_resetDataKeyframe(model, data, model.key("standing").id)
    soil = sulco.mujoco.attach(model, data, geoms=FEET, soil="dry_sand")

    deepest = 0.0
    while data.time < 4:
        trot(data)
        mujoco.mj_step(model, data)
        deepest = max(deepest, *(soil.contact(foot).sinkage for foot in FEET))
    print(f"It walked {data.qpos[0]:.2f} m, and its feet sank by up to {1000 * deepest:.0f} mm.")

    if picture:
        with mujoco.Renderer(model, height=400, width=640) as renderer:
            soil.show(renderer)
            renderer.update_scene(data, camera="behind")
            matplotlib.image.imsave(picture, renderer.render())


if __name__ == "__main__":
    main(*sys.argv[1:])
