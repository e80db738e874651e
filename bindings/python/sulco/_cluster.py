"""Runs a sweep's cases on Dask, which does all the scheduling."""

import contextlib
import functools
import importlib.machinery
import itertools
import logging
import pickle
import sys
import traceback
from collections.abc import Callable, Generator, Iterator, Mapping
from typing import Any

import cloudpickle
import dask.config
from distributed import Client, KilledWorker, LocalCluster, as_completed

from sulco._fingerprint import is_users
from sulco._store import Outcome, to_json

_MOST_WAITING = 10_000
"""Cases that the scheduler knows of at one time."""


@contextlib.contextmanager
def local_client(workers: int) -> Iterator[Client]:
    """Processes on this machine, on the loopback address, under keys that its other users do not have."""
    settings = {
        "distributed.scheduler.allowed-failures": 0,  # `run_cases` finds the case that is to blame.
        "distributed.deploy.lost-worker-timeout": "1h",  # On a busy machine, a restart takes a while.
        "distributed.scheduler.http.routes": [],
        "distributed.worker.http.routes": [],
        "distributed.worker.profile.enabled": False,
    }
    with (
        dask.config.set(settings),
        _script_hidden(),
        LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            host="127.0.0.1",
            security=True,
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
            memory_limit=None,
            silence_logs=logging.CRITICAL,
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


@contextlib.contextmanager
def _script_hidden() -> Iterator[None]:
    """A new process would run the user's script again, sweep and all, unless the script goes by this name."""
    script = sys.modules["__main__"]
    spec = getattr(script, "__spec__", None)
    script.__spec__ = importlib.machinery.ModuleSpec("__main__", None)
    try:
        yield
    finally:
        script.__spec__ = spec


def pack(function: Callable[..., Any]) -> bytes:
    """With its code, so that a worker needs no copy of its file, and cannot run an old one."""
    inner = function.func if isinstance(function, functools.partial) else function
    module = sys.modules.get(getattr(inner, "__module__", ""))
    with contextlib.ExitStack() as stack:
        if (
            module
            and is_users(module.__name__)
            and module.__name__ not in cloudpickle.list_registry_pickle_by_value()
        ):
            cloudpickle.register_pickle_by_value(module)
            stack.callback(cloudpickle.unregister_pickle_by_value, module)
        return bytes(cloudpickle.dumps(function))


def run_case(function: bytes, case: bytes) -> Outcome:
    """On a worker. Each case unpacks a function of its own, so that none sees what another did to it."""
    try:
        result = pickle.loads(function)(pickle.loads(case))
        return Outcome(to_json(result if isinstance(result, Mapping) else {"result": result}), None)
    except (Exception, SystemExit) as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        text = f"{type(error).__name__}: {error} ({place.name}, line {place.lineno})"
        return Outcome(None, text.encode(errors="replace").decode())


def run_cases(
    client: Client, function: bytes, cases: Mapping[int, Any]
) -> Generator[dict[int, Outcome], None, None]:
    """Gives outcomes as they come, by the numbers of their cases."""
    suspects: list[int] = []
    yield from _run_together(client, function, cases, suspects)
    # Dask blames all that a dead worker had been given. Only a case that also kills one alone has failed.
    for number in suspects:
        guilty: list[int] = []
        yield from _run_together(client, function, {number: cases[number]}, guilty)
        if guilty:
            yield {number: Outcome(None, "KilledWorker: its process crashed, or ran out of memory")}


def _run_together(
    client: Client, function: bytes, cases: Mapping[int, Any], lost: list[int]
) -> Iterator[dict[int, Outcome]]:
    unsent = iter(cases)
    numbers: dict[Any, int] = {}
    finishing = as_completed(loop=client.loop)
    shared = client.submit(bytes, function, pure=False)  # A task, so that it outlives any worker.

    def send_more() -> None:
        if len(numbers) <= _MOST_WAITING // 2 and (
            batch := list(itertools.islice(unsent, _MOST_WAITING // 2))
        ):
            packed = [cloudpickle.dumps(cases[number]) for number in batch]
            futures = client.map(run_case, [shared] * len(batch), packed, pure=False)
            numbers.update(zip(futures, batch, strict=True))
            finishing.update(futures)

    try:
        send_more()
        for finished in finishing.batches():
            futures = {numbers.pop(future): future for future in finished}
            outcomes = client.gather(futures, errors="skip")
            yield {number: outcome for number, outcome in outcomes.items() if outcome is not None}
            for number, future in futures.items():
                if outcomes[number] is None:
                    try:
                        yield {number: future.result()}
                    except KilledWorker:
                        lost.append(number)
                future.release()
            send_more()
    finally:
        if numbers and client.status == "running":
            client.cancel(list(numbers))
