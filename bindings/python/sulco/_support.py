"""The half of the binding that is easier to write in Python. The native module calls it."""

import dataclasses
import difflib
import os
import re
import reprlib
import textwrap
from collections.abc import Callable, Iterable, Mapping
from os import fsdecode as fsdecode
from pathlib import Path as Path
from typing import Any, ClassVar, NamedTuple, NoReturn, Self
from typing import Literal as Literal

import numpy as np
from numpy import empty as empty
from numpy.typing import NDArray


class Row(NamedTuple):
    """A field, as its table in C++ gives it."""

    name: str
    annotation: str
    """Has `@given@held@` wherever more may be given than is held."""
    default: Any
    doc: str

    @property
    def given(self) -> str:
        return _given(self.annotation)

    @property
    def held(self) -> str:
        return re.sub("@(.*?)@(.*?)@", r"\2", self.annotation)

    @property
    def is_plain(self) -> bool:
        return isinstance(self.default, float | int | str | tuple | None)

    @property
    def default_note(self) -> str:
        """Gives a default that a signature leaves out, unless it is zeros or its own type's default."""
        value = self.default
        is_telling: object
        if isinstance(value, Record):
            is_telling = value != type(value)()
        else:
            is_telling = value.any() if isinstance(value, np.ndarray) else not self.is_plain and value
        return f" Default: `{_shown(value)}`." if is_telling else ""


class Record:
    """Plain data: a dataclass whose fields are converted and copied when it is made."""

    __slots__ = ()
    _rows: ClassVar[list[Row]]
    _unlisted: ClassVar[int]
    """How many members of the C++ struct its table has forgotten."""

    def replace(self, **fields: Any) -> Self:
        """A copy with some fields changed."""
        return type(self)(**self.__getstate__() | fields)

    def __getstate__(self) -> dict[str, Any]:
        return {row.name: getattr(self, row.name) for row in self._rows}

    def __setstate__(self, state: dict[str, Any]) -> None:
        # By name, so that a field of a later release takes its default.
        type(self).__init__(self, **state)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return all(map(_same, self.__getstate__().values(), other.__getstate__().values()))

    def __repr__(self) -> str:
        fields = (f"{name}={_shown(value)}" for name, value in self.__getstate__().items())
        return f"{type(self).__name__}({', '.join(fields)})"


def _given(annotation: str) -> str:
    return re.sub("@(.*?)@(.*?)@", r"\1", annotation)


def _same(a: Any, b: Any) -> bool:
    if isinstance(a, np.ndarray) or isinstance(b, np.ndarray):
        return np.array_equal(a, b, equal_nan=True)
    return bool(a == b)


def _shown(value: Any) -> str:
    if not isinstance(value, np.ndarray):
        return repr(value)
    return repr(value.tolist()) if value.size <= 36 else f"<array of shape {value.shape}>"


def define_record(
    name: str, doc: str, table: list[tuple[Any, ...]], unlisted: int, normalise: Callable[[Record], None]
) -> type:
    def field(row: Row) -> Any:
        if row.is_plain:
            return dataclasses.field(default=row.default)
        return dataclasses.field(default_factory=lambda: row.default)  # `normalise` copies it.

    rows = [Row(*row) for row in table]
    record = dataclasses.make_dataclass(
        name,
        [(row.name, row.held, field(row)) for row in rows],
        bases=(Record,),
        namespace={
            "__doc__": with_fields(doc, rows),
            "__post_init__": lambda self: normalise(self),
            "_rows": rows,
            "_unlisted": unlisted,
        },
        repr=False,
        eq=False,
        slots=True,
    )
    record.__module__ = "sulco._core"
    return record


def with_fields(doc: str, *tables: list[Row]) -> str:
    texts = (f"{row.name}: {row.doc}{row.default_note}" for rows in tables for row in rows)
    listed = "\n".join(textwrap.fill(text, 96, subsequent_indent="    ") for text in texts)
    return textwrap.fill(doc, 100) + (f"\n\nArgs:\n{textwrap.indent(listed, '    ')}" if listed else "")


def parameters(rows: list[Row]) -> str:
    return ", ".join(
        f"{row.name}: {row.given} = {repr(row.default) if row.is_plain else '...'}" for row in rows
    )


def signature(record: type[Record], *keywords: type[Record]) -> str:
    """Of a function that takes a record or its fields, and those of other records by name."""
    first, *rest = record._rows
    first = first._replace(annotation=f"{first.annotation} | sulco._core.{record.__name__}")
    named = [row for each in keywords for row in each._rows]
    return parameters([first, *rest]) + (f", *, {parameters(named)}" if named else "")


def refuse_field(record: type[Record], path: str, name: object) -> NoReturn:
    names = [row.name for row in record._rows]
    close = difflib.get_close_matches(str(name), names, 1)
    advice = f"did you mean {close[0]!r}?" if close else f"it has {', '.join(names)}"
    raise TypeError(f"{path} has no field {name!r}: {advice}")


def brief(value: object) -> str:
    return reprlib.repr(value)


def in_words(annotation: str) -> str:
    return re.sub(r"[\w.]+\.", "", _given(annotation)).replace(" | ", " or ")


def as_array(value: Any, dtype: str) -> NDArray[Any] | None:
    """None unless it is numbers that lose nothing but precision as `dtype`. What is masked becomes NaN."""
    try:
        if hasattr(value, "filled") and value.mask.any():
            value = value.astype(float).filled(np.nan)
        array = np.asarray(value)
        casting: Any = "same_kind" if array.size else "unsafe"
        return array.astype(dtype, order="C", casting=casting, copy=False)
    except (TypeError, ValueError):
        return None


def as_items(value: Any) -> tuple[Any, ...] | None:
    """The items of a list, or the rows of a DataFrame, whose empty cells are None. Else None."""
    if hasattr(value, "iterrows"):
        return tuple(row.astype(object).where(row.notna(), None).to_dict() for _, row in value.iterrows())
    if isinstance(value, str | bytes | Mapping | set | frozenset) or not isinstance(value, Iterable):
        return None
    return tuple(value)


def cores() -> int:
    """How many this process may use, which in a batch job is fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def reduce_handle(handle: Any, listed_in: str) -> tuple[Any, ...]:
    """Pickles something in a world as that world, and its place in one of the world's lists."""
    listed = getattr(handle.world, listed_in)
    if handle not in listed:
        raise ValueError(f"this {type(handle).__name__} has been removed from its world")
    return find_handle, (handle.world, listed_in, listed.index(handle))


def find_handle(world: object, listed_in: str, index: int) -> Any:
    return getattr(world, listed_in)[index]
