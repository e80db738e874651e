"""On real Dask schedulers and worker processes, all on the loopback address."""

import csv
import functools
import os
import signal
import subprocess
import sys
import threading
import time

import numpy as np
import pandas as pd
import psutil
import pytest
from distributed import Client, LocalCluster, get_worker

import sulco
from sulco._fingerprint import fingerprint

CASES = sulco.grid(soil=["dry_sand", "grc1", "grc3", "lete_sand"], mass=np.linspace(1, 20, 500).tolist())


def drop_ball(case):
    world = sulco.World(case["soil"])
    ball = world.add(sulco.single_body(sulco.Sphere(0.1), case["mass"]), drop=0.01)
    world.step(count=6)
    return {"height": float(ball.telemetry().position[2]), "hash": str(world.state_hash())}


@pytest.fixture(scope="module")
def one_process():
    table = pd.DataFrame([case | drop_ball(case) for case in CASES])
    assert table["height"].nunique() > 1900
    return table.assign(error=pd.Series([None] * len(table), dtype=object))


@pytest.fixture(scope="module")
def client():
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture
def sweep(client, tmp_path):
    return functools.partial(sulco.sweep, out=tmp_path / "study", client=client, progress=False)


def wait_for_results(folder, count, is_running):
    while is_running():
        if (folder / "sweep.sqlite").exists() and len(sulco.read_sweep(folder)) >= count:
            return
        time.sleep(0.2)
    pytest.fail("the sweep ended too soon")


def test_two_workers_give_the_table_of_one_process(sweep, one_process):
    pd.testing.assert_frame_equal(sweep(drop_ball, CASES), one_process, check_exact=True)


def test_they_still_do_when_a_worker_is_ended_half_way(sweep, client, one_process, tmp_path):
    victim, _ = client.run(os.getpid).values()
    tables = []
    thread = threading.Thread(target=lambda: tables.append(sweep(drop_ball, CASES)))
    thread.start()
    wait_for_results(tmp_path / "study", 700, thread.is_alive)
    os.kill(victim, signal.SIGKILL)
    assert len(sulco.read_sweep(tmp_path / "study")) < 2000
    thread.join()
    pd.testing.assert_frame_equal(tables[0], one_process, check_exact=True)
    client.wait_for_workers(2)


def test_they_still_do_when_the_sweep_is_interrupted_killed_and_resumed(sweep, client, one_process, tmp_path):
    script = f"""
import sys; sys.path.insert(0, {os.path.dirname(__file__)!r})
import signal, distributed, sulco, test_sweeps
signal.signal(signal.SIGINT, signal.default_int_handler)
client = distributed.Client({client.scheduler.address!r})
sulco.sweep(test_sweeps.drop_ball, test_sweeps.CASES, "study", client)
"""
    for count, how in ((400, signal.SIGINT), (1100, signal.SIGKILL)):
        with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, stderr=subprocess.DEVNULL) as run:
            wait_for_results(tmp_path / "study", count, lambda run=run: run.poll() is None)
            run.send_signal(how)
        assert count <= len(sulco.read_sweep(tmp_path / "study")) < 2000
    pd.testing.assert_frame_equal(sweep(drop_ball, CASES), one_process, check_exact=True)


def stamped(case):
    return {"square": case["x"] ** 2, "stamp": os.urandom(8).hex()}


def test_a_resumed_sweep_runs_only_the_cases_that_are_new(sweep, tmp_path):
    first = sweep(stamped, [{"x": 1}, {"x": 2}, {"x": 2}, {"x": 3}])
    second = sweep(stamped, pd.DataFrame({"x": [4, 3, 2, 2, 2]}))
    assert list(second["square"]) == [16, 9, 4, 4, 4]
    assert list(second["stamp"][1:4]) == list(first["stamp"][[3, 1, 2]])
    assert sulco.read_sweep(tmp_path / "study")["stamp"].nunique() == 6


def test_a_changed_function_is_refused_and_nothing_is_lost(sweep):
    def scaled_by(factor):
        return lambda case: case["x"] * factor

    assert list(sweep(scaled_by(2), [{"x": 1}])["result"]) == [2]
    with pytest.raises(sulco.Error, match="another function"):
        sweep(scaled_by(3), [{"x": 1}, {"x": 2}])
    assert list(sweep(scaled_by(3), [{"x": 1}, {"x": 2}], same_function=True)["result"]) == [2, 6]


SCRIPT = """
import dataclasses, functools, threading, numpy as np, sulco
SOIL, NAMES, TABLE, LOCK = sulco.Soil(n=1.0), {"a", "b", "c"}, np.arange(5000), threading.Lock()
@dataclasses.dataclass
class Model:
    gain: float = 2.0
    def of(self, x):
        return self.gain + x
@functools.lru_cache
def helper(x):
    return x * 3 if x else helper(1)
def run(case, scale=4):
    return [helper(each) for each in case], SOIL, NAMES, TABLE, LOCK, Model().of(scale)
"""


def fingerprint_of(script, monkeypatch):
    module = type(sys)("study")
    module.__file__ = "/home/study.py"
    monkeypatch.setitem(sys.modules, "study", module)
    exec(script, vars(module))
    return fingerprint(module.run)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("n=1.0", "n=1.1"),
        ('"c"', '"d"'),
        ("5000", "5001"),
        ("2.0", "2.5"),
        ("n + x", "n - x"),
        ("* 3", "* 5"),
        ("=4", "=6"),
    ],
)
def test_a_change_to_anything_that_the_function_uses_is_seen(old, new, monkeypatch):
    assert fingerprint_of(SCRIPT.replace(old, new), monkeypatch) != fingerprint_of(SCRIPT, monkeypatch)


def test_comments_and_unrelated_code_are_no_change(monkeypatch):
    edited = "# A study.\n\n" + SCRIPT + "OTHER = 1\n"
    assert fingerprint_of(edited, monkeypatch) == fingerprint_of(SCRIPT, monkeypatch)


def test_a_failure_is_recorded_and_tried_again_later(sweep, tmp_path):
    def needs_a_file(case):
        if case["x"] == 3:
            sys.exit(1)
        return {
            "text": (tmp_path / "input").read_text() if case["x"] == 1 else "",
            "odd": object() if case["x"] == 2 else 0,
        }

    cases = sulco.grid(x=range(4))
    with pytest.warns(UserWarning, match="3 of 4 cases failed"):
        errors = sweep(needs_a_file, cases)["error"]
    assert [error and error.split(":")[0] for error in errors] == [
        None,
        "FileNotFoundError",
        "TypeError",
        "SystemExit",
    ]
    (tmp_path / "input").write_text("here")
    with pytest.warns(UserWarning, match="2 of 4"):
        assert sweep(needs_a_file, cases)["text"][1] == "here"


def test_a_result_takes_the_place_of_no_input(sweep):
    table = sweep(lambda case: case | {"speed": 0.4, "error": 0.1}, [{"soil": sulco.Soil(), "speed": 0.5}])
    assert table.to_dict("records") == [
        {"soil": sulco.Soil(), "speed": 0.5, "speed_result": 0.4, "error_result": 0.1, "error": None}
    ]


def test_text_stays_text_in_the_csv(sweep, tmp_path):
    texts = ["=1+1", " @SUM(A1)", "-2+3", "a;=1", "sand, wet\né"]
    table = sweep(lambda case: {"=key": case["name"], "pull": -1.5}, sulco.grid(name=texts))
    assert list(table["=key"]) == texts
    with open(tmp_path / "study/table.csv", encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    assert header == ["name", "'=key", "pull", "error"]
    assert [row[1] for row in rows] == ["'=1+1", "' @SUM(A1)", "'-2+3", *texts[3:]]
    assert {row[2] for row in rows} == {"-1.5"}


def test_files_that_are_damaged_or_not_its_own_are_left_alone(sweep, tmp_path):
    sweep(stamped, sulco.grid(x=range(200)))
    database = tmp_path / "study/sweep.sqlite"
    half = database.read_bytes()[: database.stat().st_size // 2]
    database.write_bytes(half)
    with pytest.raises(sulco.Error, match="cannot be read"):
        sweep(stamped, [{"x": 1}])
    assert database.read_bytes() == half
    database.unlink()
    with pytest.raises(sulco.Error, match="table.csv would be overwritten"):
        sweep(stamped, [{"x": 1}])


def test_bad_arguments_are_refused_before_anything_runs(sweep):
    with pytest.raises(TypeError, match="one argument"):
        sweep(lambda x, y: 0, [{"x": 1, "y": 2}])
    with pytest.raises(TypeError, match="case 0 is 'x'"):
        sweep(stamped, {"x": [1, 2]})
    assert sweep(stamped, []).empty


def test_the_default_cluster_is_private_and_outlasts_a_case_that_kills_its_worker():
    def run(case):
        if case["x"] == 3:
            os._exit(1)
        home = psutil.Process().parent()
        sockets = [each for process in (home, psutil.Process()) for each in process.net_connections()]
        return {
            "hosts": " ".join({each.laddr.ip for each in sockets if each.status == "LISTEN"}),
            "scheme": get_worker().scheduler.address[:3],
        }

    with pytest.warns(UserWarning, match="1 of 8 cases failed, the first with KilledWorker"):
        table = sulco.sweep(run, sulco.grid(x=range(8)), workers=2, progress=False).drop(3)
    assert table["error"].isna().all()
    assert set(table["hosts"]) == {"127.0.0.1"}
    assert set(table["scheme"]) == {"tls"}
