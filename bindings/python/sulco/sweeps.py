"""Runs a function over many cases, on this machine's cores or on any Dask cluster."""

import contextlib
import copy
import inspect
import itertools
import os
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd
from distributed import Client
from tqdm.auto import tqdm

from sulco._cluster import local_client, pack, run_cases
from sulco._core import Error, __version__
from sulco._fingerprint import fingerprint
from sulco._store import Store, table_of
from sulco._support import brief, cores

Case = dict[str, Any]
"""The inputs of one run, by name."""


def grid(**values: Iterable[Any]) -> list[Case]:
    """Every combination, as cases: `grid(radius=[0.2, 0.3], soil=["grc1", "grc3"])` gives four."""
    lists = ([each] if isinstance(each, str) else each for each in values.values())
    return [dict(zip(values, combination, strict=True)) for combination in itertools.product(*lists)]


def sweep(
    function: Callable[[Case], Any],
    cases: Iterable[Mapping[str, Any]] | pd.DataFrame,
    out: str | os.PathLike[str] | None = None,
    client: Client | None = None,
    *,
    workers: int | None = None,
    progress: bool = True,
    same_function: bool = False,
) -> pd.DataFrame:
    """Calls `function(case)` for each case, and gives a table with a row for each, in their order.

    A row has the case, the dict that the function returned, and `error`, which is empty unless it failed.

    Args:
        out: A folder in which each result is saved as it comes. Called again, the sweep runs only the cases
            that have no result there.
        client: Of any Dask cluster. Else one is started on this machine.
        workers: Processes of that local cluster. Else one for each core.
        progress: Shows a bar on standard error.
        same_function: Keeps the folder's results although the function has changed.
    """
    listed = _checked(cases)
    _check_call(function, client, workers)
    keys = _keys_of(listed)
    packed = pack(function)
    with contextlib.ExitStack() as stack:
        store = stack.enter_context(contextlib.closing(Store(None if out is None else Path(out))))
        store.claim(fingerprint((__version__, function)), same_function)
        stack.callback(store.export)
        done = {key for key, outcome in store.outcomes().items() if outcome.error is None}
        left = {number: listed[number] for number, key in enumerate(keys) if key not in done}
        if left:
            client = client or stack.enter_context(local_client(min(workers or cores(), len(left))))
            bar = tqdm(total=len(keys), initial=len(keys) - len(left), unit="case", disable=not progress)
            with bar, contextlib.closing(run_cases(client, packed, left)) as arriving:
                for outcomes in arriving:
                    store.save(
                        (keys[number], number, listed[number], each) for number, each in outcomes.items()
                    )
                    bar.update(len(outcomes))
        saved = store.outcomes()

    table = table_of([(case, saved[key]) for case, key in zip(listed, keys, strict=True)])
    if len(errors := table["error"].dropna()):
        warnings.warn(
            f"{len(errors)} of {len(table)} cases failed, the first with {errors.iloc[0]}", stacklevel=2
        )
    return table


def read_sweep(out: str | os.PathLike[str]) -> pd.DataFrame:
    """All that was ever saved in a sweep's folder, also while the sweep runs."""
    with contextlib.closing(Store(Path(out), create=False)) as store:
        return store.everything()


def _checked(cases: Iterable[Mapping[str, Any]] | pd.DataFrame) -> list[Case]:
    listed: list[Case] = []
    rows: Iterable[Any] = cases.to_dict("records") if isinstance(cases, pd.DataFrame) else cases
    for case in rows:
        if not isinstance(case, Mapping) or not all(isinstance(name, str) for name in case):
            raise TypeError(f"case {len(listed)} is {brief(case)}, but must be a dict with names as its keys")
        if "error" in case:
            raise Error(f"case {len(listed)} has the key 'error', which is the table's column for failures")
        listed.append(copy.deepcopy(dict(case)))  # A generator may give one dict again, changed.
    return listed


def _check_call(function: Callable[[Case], Any], client: Client | None, workers: int | None) -> None:
    if workers is not None and (client is not None or workers < 1):
        raise Error(f"workers is {workers}, but must be 1 or more, and is only for a sweep without a client")
    try:
        inspect.signature(function).bind({})
    except TypeError as error:
        raise TypeError(f"a sweep's function must take one argument, the case as a dict: {error}") from None
    except ValueError:
        pass  # A native function has no signature.


def _keys_of(cases: list[Case]) -> list[str]:
    """By content, so that cases may be added, dropped or reordered. Repeats of one are counted."""
    seen: Counter[str] = Counter()
    keys = []
    for case in cases:
        content = fingerprint(case)
        seen[content] += 1
        keys.append(f"{content}-{seen[content]}")
    return keys
