"""A sweep's folder: results in SQLite, which a crash cannot leave half written, and a copy as CSV."""

import csv
import json
import os
import sqlite3
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from sulco._core import Error
from sulco._support import Record

_DATABASE = "sweep.sqlite"
_TABLE = "table.csv"


class Outcome(NamedTuple):
    """What came of a case: one of the two."""

    result: str | None
    """As JSON, which unlike a pickle runs no code when somebody else's folder is read."""
    error: str | None


def to_json(value: Mapping[str, Any], lossy: bool = False) -> str:
    """With `lossy`, what JSON cannot hold is written as its repr."""

    def plain(part: Any) -> Any:
        if isinstance(part, np.ndarray | np.generic):
            return part.tolist()
        if isinstance(part, Record):
            return part.__getstate__()
        if isinstance(part, os.PathLike):
            return os.fspath(part)
        if lossy:
            return repr(part)
        raise TypeError(f"a result holds a {type(part).__name__}, but may hold only numbers, text and arrays")

    return json.dumps(dict(value), default=plain, skipkeys=lossy)


class Store:
    """Outcomes by the keys of their cases. With no folder, it is in memory."""

    def __init__(self, folder: Path | None, create: bool = True) -> None:
        self._folder = folder
        self._function = ""
        if folder is not None and not (folder / _DATABASE).exists():
            if not create:
                raise Error(f"{folder} holds no sweep")
            if (folder / _TABLE).exists():
                raise Error(
                    f"{folder / _TABLE} would be overwritten, and is not a sweep's: use another folder"
                )
            folder.mkdir(parents=True, exist_ok=True)
        self._database = sqlite3.connect(":memory:" if folder is None else folder / _DATABASE, timeout=60)
        try:
            self._database.executescript("""
                CREATE TABLE IF NOT EXISTS function (fingerprint TEXT);
                CREATE TABLE IF NOT EXISTS cases (
                    key TEXT PRIMARY KEY, position INTEGER, inputs TEXT, result TEXT, error TEXT);
            """)
            (verdict,) = self._database.execute("PRAGMA quick_check(1)").fetchone()
        except sqlite3.DatabaseError as error:
            verdict = str(error)
        if verdict != "ok":
            self.close()
            raise Error(f"{folder}/{_DATABASE} cannot be read, and was left as it is: {verdict}")

    def close(self) -> None:
        self._database.close()

    def claim(self, function: str, same_function: bool) -> None:
        """Refuses a folder that holds another function's results."""
        with self._database as database:
            database.execute("BEGIN IMMEDIATE")
            has_results = database.execute("SELECT 1 FROM cases WHERE error IS NULL").fetchone()
            if has_results and self._owner() != function and not same_function:
                raise Error(
                    f"{self._folder} holds the results of another function, or of this one before it, "
                    "something that it uses or sulco changed. Use another folder, or if those results are "
                    "still right, pass same_function=True"
                )
            database.execute("DELETE FROM function")
            database.execute("INSERT INTO function VALUES (?)", (function,))
        self._function = function

    def _owner(self) -> str | None:
        (fingerprint,) = self._database.execute("SELECT max(fingerprint) FROM function").fetchone()
        return str(fingerprint) if fingerprint else None

    def save(self, rows: Iterable[tuple[str, int, Mapping[str, Any], Outcome]]) -> None:
        """Takes each case's key, position and inputs with its outcome. A result is never replaced."""
        with self._database as database:
            database.execute("BEGIN IMMEDIATE")
            if self._owner() != self._function:
                raise Error(f"a sweep of another function has taken over {self._folder}")
            database.executemany(
                "INSERT INTO cases VALUES (?, ?, ?, ?, ?) ON CONFLICT (key) DO UPDATE "
                "SET result = excluded.result, error = excluded.error WHERE cases.error IS NOT NULL",
                [
                    (key, position, to_json(case, lossy=True), *outcome)
                    for key, position, case, outcome in rows
                ],
            )

    def outcomes(self) -> dict[str, Outcome]:
        rows = self._database.execute("SELECT key, result, error FROM cases")
        return {key: Outcome(result, error) for key, result, error in rows}

    def everything(self) -> pd.DataFrame:
        rows = self._database.execute("SELECT inputs, result, error FROM cases ORDER BY position, rowid")
        return table_of([(json.loads(inputs), Outcome(*outcome)) for inputs, *outcome in rows])

    def export(self) -> None:
        """Writes the CSV whole or not at all."""
        if self._folder is None:
            return
        draft = self._folder / f".{_TABLE}.{os.getpid()}"
        table = self.everything().map(_as_text).rename(columns=_as_text)
        try:
            table.to_csv(
                draft, index=False, encoding="utf-8-sig", errors="replace", quoting=csv.QUOTE_NONNUMERIC
            )
            draft.replace(self._folder / _TABLE)
        finally:
            draft.unlink(missing_ok=True)


def _as_text(cell: Any) -> Any:
    """Puts an apostrophe before what a spreadsheet would run as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def table_of(rows: list[tuple[Mapping[str, Any], Outcome]]) -> pd.DataFrame:
    """The cases' columns, the results' and `error`. A result never takes the place of an input."""
    cases = [dict(case) for case, _ in rows]
    results = [json.loads(outcome.result or "{}") for _, outcome in rows]
    table = pd.DataFrame(cases, index=pd.RangeIndex(len(rows)))
    found = pd.DataFrame(results, index=table.index)

    def repeats_input(name: str) -> bool:
        pairs = ((case, result) for case, result in zip(cases, results, strict=True) if name in result)
        return all(
            name in case and to_json({"": case[name]}, lossy=True) == to_json({"": result[name]})
            for case, result in pairs
        )

    taken = {*table.columns, "error"}
    for name in [name for name in found.columns if name in taken]:
        label = f"{name}_result"
        while label in taken or label in found.columns:
            label += "_"
        found = found.drop(columns=name) if repeats_input(name) else found.rename(columns={name: label})
    errors = pd.Series([outcome.error for _, outcome in rows], name="error", dtype=object)
    return pd.concat([table, found, errors], axis=1)
