"""Runs as files for Rerun's viewer."""

import os
from pathlib import Path
from typing import Any, Self

import numpy as np
import rerun as rr
from numpy.typing import NDArray

import sulco

_GROUND_PERIOD = 0.2  # [s]
_SAND = np.array([194, 168, 126])


class Replay:
    """Writes a world's vehicles, ruts and telemetry to an .rrd file, at each call of `sample`.

    Use it in a `with` block, and open the file with `rerun FILE`. It starts no viewer and no server.
    """

    def __init__(self, world: sulco.World, path: str | os.PathLike[str]) -> None:
        if Path(path).suffix != ".rrd":
            raise sulco.Error(f"the replay's file is {os.fspath(path)!r}, but its name must end in .rrd")
        self._world = world
        self._entities: dict[int, list[object]] = {}
        self._squares: set[tuple[float, float]] = set()
        self._ground_version = 0
        self._ground_time = -np.inf
        self._stream = rr.RecordingStream("sulco", recording_id=os.urandom(16).hex())
        self._stream.save(Path(path))
        self._stream.log("world", rr.ViewCoordinates.RIGHT_HAND_Z_UP, static=True)
        self._stream.log("world/ground", _transform(world.terrain.frame), static=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def sample(self) -> None:
        """Adds the present. The ground is added at most five times in a simulated second."""
        self._stream.set_time("time", duration=self._world.time)
        self._log_bodies()
        self._log_telemetry()
        if abs(self._world.time - self._ground_time) >= _GROUND_PERIOD:
            self._log_ground()

    def close(self) -> None:
        """Adds the ground as it was left, and completes the file."""
        try:
            self._stream.set_time("time", duration=self._world.time)
            self._log_ground()
        finally:
            self._stream.flush()
            self._stream.disconnect()

    def _log_bodies(self) -> None:
        items = self._world.scene(visuals=False)
        if {item.id for item in items} != self._entities.keys():
            self._log_shapes()
        # Poses are in the world, so an assembly has none: its bodies would inherit it.
        assemblies = {item.parent for item in items}
        for item in items:
            if item.id not in assemblies:
                self._stream.log(self._entities[item.id], _transform(item.pose))

    def _log_shapes(self) -> None:
        items = self._world.scene()
        for gone in self._entities.keys() - {item.id for item in items}:
            self._stream.log(self._entities.pop(gone), rr.Clear(recursive=True))
        for item in items:
            if item.id in self._entities:
                continue
            parent = self._entities.get(item.parent, ["world"])
            taken = [*parent, item.name] in [["world", "ground"], *self._entities.values()]
            entity = [*parent, f"{item.name}_{item.id}" if taken or not item.name else item.name]
            self._entities[item.id] = entity
            for number, visual in enumerate(item.visuals):
                self._stream.log([*entity, str(number)], _transform(visual.pose), _solid(visual))

    def _log_telemetry(self) -> None:
        for number, rover in enumerate(self._world.rovers):
            now = rover.telemetry()
            self._stream.log([f"rover_{number}", "speed"], rr.Scalars(now.speed))
            for name in ("slip", "sinkage"):
                values = [getattr(wheel, name) for wheel in now.wheels]
                self._stream.log([f"rover_{number}", name], rr.Scalars(values))

    def _log_ground(self) -> None:
        terrain = self._world.terrain
        changed = terrain.changed(self._ground_version)
        self._ground_version, self._ground_time = changed.version, self._world.time
        if not changed.tiles:
            return
        # Squares of 2 x 2 tiles, and the untouched ones around them, which give the eye a floor.
        side = 2 * (changed.tiles[0].highest - changed.tiles[0].lowest)
        squares = {tuple((tile.lowest + tile.highest) / 2 // side) for tile in changed.tiles}
        around = {(x + i, y + j) for x, y in squares for i in range(-2, 3) for j in range(-2, 3)}
        for square in sorted(squares | (around - self._squares)):
            corner = square * side + terrain.cell / 2
            stride = 1 if square in squares else 8
            cells = terrain.sample(sulco.Region(corner, corner + side), stride)
            self._stream.log(["world", "ground", "{:.0f}_{:.0f}".format(*square)], _surface(cells))
        self._squares |= around


def _transform(pose: sulco.Pose) -> rr.Transform3D:
    return rr.Transform3D(
        translation=pose.position, quaternion=rr.Quaternion(xyzw=np.roll(pose.rotation, -1))
    )


def _solid(visual: sulco.Visual) -> rr.Mesh3D:
    """With vertices of its own for each triangle, so that its faces are flat."""
    geometry = visual.geometry
    if isinstance(geometry, sulco.MeshFile):
        mesh = sulco.read_mesh(geometry.path)
        mesh.vertices *= geometry.scale
    else:
        mesh = sulco.tessellate(geometry)
    corners = mesh.vertices[mesh.triangles]
    normals = _unit(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))
    return rr.Mesh3D(
        vertex_positions=corners.reshape(-1, 3),
        vertex_normals=normals.repeat(3, axis=0),
        albedo_factor=visual.colour.astype(np.float32),
    )


def _surface(cells: sulco.GroundGrid) -> rr.Mesh3D:
    rise_y, rise_x = np.gradient(cells.height, cells.y, cells.x)
    index = np.arange(cells.height.size).reshape(cells.height.shape)
    a, b, c, d = index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]
    shade = 1 - np.clip(-cells.lift.reshape(-1, 1) / 0.03, 0, 1) * 0.4  # Ruts are darker.
    return rr.Mesh3D(
        vertex_positions=np.dstack([*np.meshgrid(cells.x, cells.y), cells.height]).reshape(-1, 3),
        vertex_normals=_unit(np.dstack([-rise_x, -rise_y, np.ones_like(rise_x)]).reshape(-1, 3)),
        vertex_colors=(shade * _SAND).astype(np.uint8),
        triangle_indices=np.dstack([a, b, c, a, c, d]).reshape(-1, 3),
    )


def _unit(vectors: NDArray[Any]) -> NDArray[Any]:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-30))
