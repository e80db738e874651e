"""Tells whether a sweep's function or case is the same as in an earlier process."""

import dis
import functools
import hashlib
import os
import site
import sys
import sysconfig
import types
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

_INSTALLED = tuple(
    os.path.join(folder, "")
    for folder in [
        sysconfig.get_path("stdlib"),
        *site.getsitepackages(),
        site.getusersitepackages(),
        os.path.dirname(__file__),
    ]
)


def is_users(module_name: str | None) -> bool:
    """Whether a module is a script, a notebook or a file of the user's, and not an installed library."""
    module = sys.modules.get(module_name or "")
    if module is None or module_name == "__main__":
        return True
    file = getattr(module, "__file__", None)
    return isinstance(file, str) and file.endswith(".py") and not file.startswith(_INSTALLED)


def fingerprint(value: object) -> str:
    """A hash of what a value holds. That of a function covers the user's code and data that it refers to.

    Pickles would not do: they hold file names and line numbers, and vary with the order of a set.
    """
    return _Walk().hash(value)


class _Walk:
    def __init__(self) -> None:
        self._within: list[int] = []
        self._code: dict[object, str] = {}  # Functions and classes, each of which is walked once.

    def hash(self, value: Any) -> str:
        if isinstance(value, np.generic):
            value = value.item()
        if value is None or isinstance(value, bool | int | float | complex | str | bytes):
            return _digest(repr(value))
        if id(value) in self._within:
            return "cycle"
        is_code = isinstance(value, types.FunctionType | type)
        if is_code and value in self._code:
            return self._code[value]
        self._within.append(id(value))
        digest = _digest(type(value).__name__, *self._parts(value))
        self._within.pop()
        if is_code:
            self._code[value] = digest
        return digest

    def _parts(self, value: Any) -> list[str]:
        if isinstance(value, Mapping):
            # Names are sorted first, so that the order in which functions are met does not depend on theirs.
            keyed = sorted(((self.hash(key), item) for key, item in value.items()), key=lambda pair: pair[0])
            return [key + self.hash(item) for key, item in keyed]
        if isinstance(value, set | frozenset):
            return sorted(map(self.hash, value))
        if isinstance(value, np.ndarray) and not value.dtype.hasobject:
            return [repr((value.dtype, value.shape)), hashlib.sha256(value.tobytes()).hexdigest()]
        return [self.hash(part) for part in _contents(value)]


def _digest(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode(errors="backslashreplace")).hexdigest()


def _contents(value: Any) -> list[Any]:
    match value:
        case list() | tuple():
            return list(value)
        case np.ndarray():
            return [value.tolist()]
        case pd.DataFrame():
            return [
                list(value.columns),
                value.index.tolist(),
                *(each.to_numpy() for _, each in value.items()),
            ]
        case types.ModuleType():
            return [value.__name__]
        case types.CodeType():
            return [
                value.co_code,
                value.co_consts,
                value.co_names,
                value.co_varnames,
                value.co_exceptiontable,
            ]
        case types.FunctionType():
            return _function_contents(value)
        case types.MethodType():
            return [value.__func__, value.__self__]
        case functools.partial():
            return [value.func, value.args, value.keywords]
        case property():
            return [value.fget]
        case type() if is_users(value.__module__):
            return [value.__name__, value.__bases__, dict(filter(_is_written, vars(value).items()))]
        case type():
            return [value.__module__, value.__qualname__]
    if "__wrapped__" in dir(value):
        return [value.__wrapped__]
    try:
        recipe = value.__reduce_ex__(4)
    except Exception:  # A lock, an open file or a native function: what it holds cannot be seen.
        return [getattr(value, "__name__", None)]
    if isinstance(recipe, str):
        return [recipe]
    return [list(part) if isinstance(part, Iterator) else part for part in recipe]


def _is_written(member: tuple[str, Any]) -> bool:
    """Whether a class's member is its author's, and not Python's own bookkeeping."""
    name, value = member
    return isinstance(value, types.FunctionType) or not name.startswith(("__", "_abc_"))


def _function_contents(function: types.FunctionType) -> list[Any]:
    cells = [cell.cell_contents for cell in function.__closure__ or () if cell != types.CellType()]
    if not is_users(function.__globals__.get("__name__")):
        # A library's decorator may have the user's function inside.
        return [function.__module__, function.__qualname__, [cell for cell in cells if callable(cell)]]
    steps = list(_instructions(function.__code__))
    names = {step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME")}
    used = {name: function.__globals__[name] for name in names if name in function.__globals__}

    attributes = {step.argval for step in steps if step.opname in ("LOAD_ATTR", "LOAD_METHOD")}
    modules = [each for each in [*used.values(), *cells] if isinstance(each, types.ModuleType)]
    for module in modules:  # The list grows, with the modules of a package.
        for name in attributes & vars(module).keys() if is_users(module.__name__) else ():
            member = used[f"{module.__name__}.{name}"] = vars(module)[name]
            if isinstance(member, types.ModuleType) and member not in modules:
                modules.append(member)
    return [function.__code__, function.__defaults__, function.__kwdefaults__, cells, used]


def _instructions(code: types.CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _instructions(constant)
