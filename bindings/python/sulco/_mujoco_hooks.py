"""Runs a function inside `mj_step` for some `MjData` only, though the callbacks belong to the process."""

import ctypes
import functools
import weakref
from collections.abc import Callable

import mujoco

from sulco._core import MujocoCoupling

_CCallback = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p)

_hooked: dict[int, tuple[weakref.ref[mujoco.MjData], Callable[[mujoco.MjData], None]]] = {}
"""By the data's address."""


def hook(data: mujoco.MjData, function: Callable[[mujoco.MjData], None]) -> None:
    """Calls `function`, which must not keep the data alive, after the controls of each step are set."""
    address = data._address
    _hooked[address] = weakref.ref(data, functools.partial(_hooked.pop, address)), function
    keep_hooked(address)
    if mujoco.get_mjcb_passive() is None:
        mujoco.set_mjcb_passive(_WATCHDOG)


def hooked(data: mujoco.MjData) -> Callable[[mujoco.MjData], None] | None:
    entry = _hooked.get(data._address)
    return entry[1] if entry else None


def keep_hooked(address: int) -> None:
    """Puts the hook behind any control callback that the user has set since."""
    current = mujoco.get_mjcb_control()
    if address in _hooked and current is not _CONTROL and not isinstance(current, _After):
        mujoco.set_mjcb_control(_CONTROL if current is None else _After(current))


def _run(address: int) -> None:
    if entry := _hooked.get(address):
        data, function = entry
        function(data())


class _After:
    """The user's control callback, and then the hook."""

    def __init__(self, users: Callable[..., object]) -> None:
        self._users = users

    def __call__(self, model: mujoco.MjModel, data: mujoco.MjData) -> None:
        if isinstance(self._users, ctypes._CFuncPtr):  # type: ignore[attr-defined]
            ctypes.cast(self._users, _CCallback)(model._address, data._address)
        else:
            self._users(model, data)
        _run(data._address)


_CONTROL = _CCallback(MujocoCoupling.control_hook(_run))
_WATCHDOG = _CCallback(MujocoCoupling.passive_hook(keep_hooked))
"""MuJoCo calls the passive callback earlier in the same step."""
