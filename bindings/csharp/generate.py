"""Writes C#'s declarations of sulco.h: `generate.py sulco.h Native.g.cs`.

Each function gets a twin that sets the structs' sizes, and throws when it is refused.
"""

import html
import re
import sys
from collections.abc import Iterator
from pathlib import Path

SCALARS = {
    "double": "double",
    "float": "float",
    "size_t": "nuint",
    "int32_t": "int",
    "uint8_t": "byte",
    "uint16_t": "ushort",
    "uint32_t": "uint",
    "uint64_t": "ulong",
    "sulco_bool": "bool",
}
COMMENT = r"(?P<above>(?:^ */// .*\n)*)"
AFTER = r"(?: *///< (?P<after>.*))?"
ENUM = COMMENT + r"^typedef (?P<base>\w+) (?P<name>\w+);\nenum \{(?P<body>[^}]*)\};"
STRUCT = COMMENT + r"^typedef struct (?P<name>\w+) \{\n(?P<body>[^}]*)\}"
FIELD = COMMENT + r"^ +(?:const )?(?P<type>\w+)(?P<pointer>\*?) (?P<names>[\w, ]+);" + AFTER
CONSTANT = r"(?P<above>)(?P<name>SULCO_\w+) = (?P<value>\d+),?" + AFTER
FUNCTION = r"^SULCO_API sulco_status (?P<name>\w+)\((?P<parameters>[^)]*)\);"
PARAMETER = r"(?P<const>const )?(?P<type>\w+)(?P<pointer>\*?) (?P<name>\w+)(?P<array>\[\])?"


def each(pattern: str, text: str) -> Iterator[re.Match[str]]:
    return re.finditer(pattern, text, re.MULTILINE)


def pascal(name: str) -> str:
    return name.lower().removeprefix("sulco_").title().replace("_", "")


def summary(found: re.Match[str]) -> list[str]:
    text = found.groupdict().get("after") or " ".join(found["above"].replace("///", "").split())
    return [f"/// <summary>{html.escape(text, quote=False)}</summary>"] if text else []


def block(head: str, lines: list[str]) -> list[str]:
    return [head + " {", *("    " + line if line else "" for line in lines), "}", ""]


class Header:
    def __init__(self, text: str) -> None:
        self.text = text
        self.handles = {"sulco_handle", *re.findall(r"typedef sulco_handle (\w+);", text)}
        self.sized = set(re.findall(r"typedef struct (\w+) \{\n +uint32_t size;", text))

    def type_of(self, name: str) -> str:
        return "ulong" if name in self.handles else SCALARS.get(name) or pascal(name)

    def enum(self, found: re.Match[str]) -> list[str]:
        is_flags = found["name"] == "sulco_flags"
        prefix = "SULCO_FLAG_" if is_flags else found["name"].upper() + "_"
        lines = []
        for one in each(CONSTANT, found["body"]):
            lines += [*summary(one), f"{pascal(one['name'].removeprefix(prefix))} = {one['value']},"]
        head = f"public enum {pascal(found['name'])} : {SCALARS[found['base']]}"
        return [*summary(found), *(["[Flags]"] if is_flags else []), *block(head, lines)]

    def struct(self, found: re.Match[str]) -> list[str]:
        fields = list(each(FIELD, found["body"]))
        if len(fields) != re.sub("//.*", "", found["body"]).count(";"):
            sys.exit(f"{found['name']} has a field that is not understood")
        lines = []
        for field in fields:
            hidden = field["pointer"] or field["type"] == "size_t" or field["names"] == "size"
            names = ", ".join(map(pascal, field["names"].split(", ")))
            declared = f"{self.type_of(field['type'])}{field['pointer']} {names};"
            lines += [f"internal {declared}"] if hidden else [*summary(field), f"public {declared}"]
        head = f"public unsafe partial struct {pascal(found['name'])}"
        return [*summary(found), "[Serializable, StructLayout(LayoutKind.Sequential)]", *block(head, lines)]

    def function(self, found: re.Match[str]) -> list[str]:
        """Pointers cross as `void*`, so that no runtime marshals what they point to."""
        raw, typed, passed, before, pins, after = [], [], [], [], [], []
        for one in each(PARAMETER, found["parameters"]):
            kind, name = self.type_of(one["type"]), "@" + one["name"]
            raw.append(f"{'void*' if one['pointer'] or one['array'] else kind} {name}")
            if one["type"] == "char":
                typed.append(f"string {name}")
                pins.append(f"fixed (byte* {name}_ = Utf8({name}))")
                passed.append(f"{name}_")
            elif one["pointer"] and one["const"]:
                typed.append(f"{kind} {name}")
                passed.append(f"&{name}")
            elif one["pointer"]:
                typed.append(f"out {kind} {name}")
                before.append(f"{name} = default;")
                pins.append(f"fixed ({kind}* {name}_ = &{name})")
                passed.append(f"{name}_")
            elif one["type"] in self.handles and not one["array"]:
                typed.append(f"Handle {name}")
                passed.append(f"{name}?.Id ?? 0")
                after.append(f"GC.KeepAlive({name});")
            else:
                typed.append(f"{kind}{'*' if one['array'] else ''} {name}")
                passed.append(name)
            if one["pointer"] and one["type"] in self.sized:
                before.append(f"{name}.Size = (uint)sizeof({kind});")
        call = f"{'    ' if pins else ''}Check({found['name']}({', '.join(passed)}));"
        return [
            "[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]",
            f"internal static extern Status {found['name']}({', '.join(raw)});",
            *block(
                f"internal static void {pascal(found['name'])}({', '.join(typed)})",
                [*before, *pins, call, *after],
            ),
        ]

    def lines(self) -> list[str]:
        functions = [line for found in each(FUNCTION, self.text) for line in self.function(found)]
        return [
            "// <auto-generated> by generate.py, from sulco.h </auto-generated>",
            "#pragma warning disable CS0649, CS1591",
            "using System;",
            "using System.Runtime.InteropServices;",
            "",
            "namespace Sulco;",
            "",
            *(line for found in each(ENUM, self.text) for line in self.enum(found)),
            *(line for found in each(STRUCT, self.text) for line in self.struct(found)),
            *block("static unsafe partial class Native", functions[:-1])[:-1],
        ]


if __name__ == "__main__":
    header, output = map(Path, sys.argv[1:])
    output.write_text("\n".join(Header(header.read_text("utf-8")).lines()) + "\n", "utf-8")
