"""Writes _core.pyi into the folder of a built package, with nanobind's stubgen."""

import importlib
import sys
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from nanobind.stubgen import StubGen

package = Path(sys.argv[1])
sys.path.insert(0, str(package.parent))
core = importlib.import_module("sulco._core")
support = importlib.import_module("sulco._support")


class WithRecords(StubGen):
    """Also writes dataclasses and literal types, which stubgen does not know."""

    def put_type(self, tp: Any, name: str | None) -> None:
        if not issubclass(tp, support.Record):
            return super().put_type(tp, name)
        self.write_ln(f"@{self.simplify_types('dataclasses.dataclass')}(init=False, eq=False)")
        self.write_ln(f"class {name}({self.bind('sulco._support', 'Record', '_Record')}):")
        self.depth += 1
        self.put_docstr(tp.__doc__)
        for row in tp._rows:
            self.write_ln(f"{row.name}: {self.simplify_types(row.held)}")
        self.write_ln(
            f"def __init__(self, {self.simplify_types(support.parameters(tp._rows))}) -> None: ...\n"
        )
        self.depth -= 1

    def put_value(self, value: object, name: str, parent: object = None, abbrev: bool = True) -> None:
        if get_origin(value) is not Literal:
            return super().put_value(value, name, parent, abbrev)
        self.write_ln(f"{name} = {self.bind('typing', 'Literal')}{list(get_args(value))}")
        self.put_docstr(f"One of {', '.join(map(repr, get_args(value)))}, as in C++'s enum of this name.")


stubs = WithRecords(core)
stubs.put(core)
stubs.write_ln("__version__: str")
(package / "_core.pyi").write_text(stubs.get(), encoding="utf-8")
