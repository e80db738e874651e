"""Wheels and feet of a MuJoCo model on soil. It needs `pip install sulco[mujoco]`."""

from collections.abc import Iterable, Mapping
from typing import Any

import mujoco

from sulco import _mujoco_hooks
from sulco._core import Contact, Error, MujocoCoupling, Terrain, Wheel

__all__ = ["MujocoSoil", "attach"]

_EXPLICIT_DAMPING = int(mujoco.mjtDisableBit.mjDSBL_EULERDAMP) | int(mujoco.mjtDisableBit.mjDSBL_DAMPER)


class _Forces:
    """Adds the soil's forces to a step whose positions, velocities and controls are known."""

    def __init__(self, model: mujoco.MjModel, coupling: MujocoCoupling) -> None:
        self.model = model
        self.coupling = coupling
        self._inertia = coupling.accelerations, coupling.forces
        self._fresh_ground = coupling.terrain.save()

    def __call__(self, data: mujoco.MjData) -> None:
        model, option = self.model, self.model.opt
        euler_damping = not option.disableflags & _EXPLICIT_DAMPING
        if not self.coupling.begin(data.time, option.timestep, option.integrator, euler_damping):
            return
        mujoco.mj_solveM(model, data, *self._inertia)
        mujoco.mj_fwdActuation(model, data)
        is_sparse = bool(mujoco.mj_isSparse(model))
        while True:
            mujoco.mj_fwdAcceleration(model, data)
            mujoco.mj_fwdConstraint(model, data)
            if not self.coupling.solve(data, is_sparse):
                return

    def reset(self) -> None:
        self.coupling.restart()
        self.coupling.terrain.load(self._fresh_ground)
        self.coupling.height_field()


class MujocoSoil:
    """The soil under one `MjData`. `attach` makes it."""

    def __init__(self, data: mujoco.MjData, forces: _Forces) -> None:
        self._data = data
        self._forces = forces

    def step(self, count: int = 1) -> tuple[str, ...]:
        """Takes steps as `mujoco.mj_step` does, and returns the flags raised since the last call."""
        model = self._current().model
        _mujoco_hooks.keep_hooked(self._data._address)
        for _ in range(count):
            mujoco.mj_step(model, self._data)
        return self.take_flags()

    def take_flags(self) -> tuple[str, ...]:
        """The trouble since the last call, such as "buried"."""
        return self._committed().take_flags()

    def contact(self, geom: str) -> Contact:
        """The soil's wrench on a geom in the latest step, about the geom's centre, and its sinkage."""
        return self._current().coupling.contact(geom)

    def inflate(self, geom: str, pressure: float) -> None:
        """Sets the pressure [Pa] of a geom that `wheels` gave a tyre."""
        self._committed().inflate(geom, pressure)

    @property
    def terrain(self) -> Terrain:
        """The ground as the latest step left it, to read and to edit."""
        return self._committed().terrain

    def reset(self) -> None:
        """Returns the ground to what `attach` made. It leaves the data to `mujoco.mj_resetData`."""
        self._current().reset()

    def show(self, renderer: Any) -> None:
        """Sends the ruts to a `mujoco.Renderer`, a passive viewer or an `MjrContext`, before a frame."""
        field = self._committed().height_field()
        if field is None:
            raise Error("only a height field can show ruts: give the model's ground the type hfield")
        if isinstance(renderer, mujoco.MjrContext):
            mujoco.mjr_uploadHField(self._forces.model, renderer, field)
        elif hasattr(renderer, "update_hfield"):
            renderer.update_hfield(field)
        else:
            # A `Renderer` has no public way to upload.
            renderer._gl_context.make_current()
            mujoco.mjr_uploadHField(self._forces.model, renderer._mjr_context, field)

    def _current(self) -> _Forces:
        if _mujoco_hooks.hooked(self._data) is not self._forces:
            raise Error("another soil has been attached to this data since")
        return self._forces

    def _committed(self) -> MujocoCoupling:
        coupling = self._current().coupling
        coupling.commit_by(self._data.time)
        return coupling


def attach(
    model: mujoco.MjModel,
    data: mujoco.MjData,
    geoms: Iterable[str] | None = None,
    *,
    ground: str | None = None,
    wheels: Mapping[str, Wheel] | None = None,
    **terrain: Any,
) -> MujocoSoil:
    """Puts geoms on soil for as long as `data` lives. From then on `mujoco.mj_step` feels it.

    The model is changed for good: those geoms pass through its ground, and a height field shows their ruts.
    Soil that was attached to this data before is smoothed and replaced.

    Args:
        geoms: Their names. Unless given, every geom that collides and that joints can move.
        ground: The name of the plane, height field or box that the soil stands in for. Unless given, the
            first height field, or else the first plane that faces up.
        wheels: Meet the soil in place of the cylinders that they name, to give those grousers or a tyre.
        terrain: Any fields of a `TerrainDef`, such as `soil="dry_sand"`. Unless given, the surface and the
            gravity are the model's, and the cell suits the smallest geom.
    """
    names = [geoms] if isinstance(geoms, str) else [] if geoms is None else list(geoms)
    if geoms is not None and not names:
        raise Error("geoms is empty: name some, or leave it out for all")
    _check(model, data)
    earlier = _mujoco_hooks.hooked(data)
    mujoco.mj_kinematics(model, data)
    if isinstance(earlier, _Forces):
        earlier.reset()
    forces = _Forces(model, MujocoCoupling(model, data, names, ground or "", dict(wheels or {}), terrain))
    _mujoco_hooks.hook(data, forces)
    return MujocoSoil(data, forces)


def _check(model: mujoco.MjModel, data: mujoco.MjData) -> None:
    if not isinstance(model, mujoco.MjModel) or not isinstance(data, mujoco.MjData):
        raise TypeError("attach takes a mujoco.MjModel and then its mujoco.MjData")
    if data.model is not model:
        raise Error("the data was made from another model")
    if model.opt.disableflags & mujoco.mjtDisableBit.mjDSBL_ACTUATION:
        raise Error("the model disables actuation, and with it the callback that the soil needs")
