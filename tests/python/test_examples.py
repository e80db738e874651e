"""The examples and the manual, each in a new interpreter."""

import re

import pandas as pd
import pytest


def blocks_of(page):
    return re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL)


def test_the_readmes_example_prints_what_its_cpp_does(checkout, run_python, cpp_output):
    (block,) = blocks_of(checkout / "README.md")
    assert block in (checkout / "examples/python/drive.py").read_text()
    assert run_python("-c", block) == cpp_output


def test_the_manual_runs_from_top_to_bottom(checkout, run_python, tmp_path):
    """All but Slurm's block, whose job script is made and not submitted."""
    blocks = blocks_of(checkout / "docs/python.md")
    (slurm,) = [block for block in blocks if "SLURMCluster" in block]
    blocks.remove(slurm)
    (tmp_path / "rover.urdf").write_bytes((checkout / "tests/io/files/cart.urdf").read_bytes())
    (tmp_path / "site.tif").write_bytes((checkout / "tests/io/files/ramp_web_mercator.tif").read_bytes())
    (tmp_path / "manual.py").write_text("\n".join(blocks))
    run_python("manual.py")
    assert {"ruts.png", "run.rrd", "study"} <= {path.name for path in tmp_path.iterdir()}

    on_loopback, count = re.subn(
        r'interface="ib0"',
        'scheduler_options={"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}',
        slurm,
    )
    assert count == 1
    script = run_python("-c", on_loopback.split("cluster.scale")[0] + "print(cluster.job_script())")
    assert "#SBATCH --cpus-per-task=32" in script
    assert "--nworkers 32" in script
    assert "tls://127.0.0.1" in script


def test_the_trade_study_favours_large_wheels_with_grousers(checkout, run_python, tmp_path):
    printed = run_python(checkout / "examples/python/wheel_trade.py")
    table = pd.read_csv(tmp_path / "wheel_trade/table.csv")
    assert len(table) == 24
    assert table.loc[table["slope"].idxmax(), ["radius", "width", "grousers"]].tolist() == [0.25, 0.16, 24]
    assert run_python(checkout / "examples/python/wheel_trade.py") == printed


def test_the_monte_carlo_finds_the_sand_and_spreads_its_limit(checkout, run_python, tmp_path):
    printed = run_python(checkout / "examples/python/slope_limit.py", "6")
    friction, error = map(float, re.search(r"friction +(\S+) ± (\S+)", printed).groups())
    assert friction == pytest.approx(0.5568, abs=3 * error)
    limits = pd.read_csv(tmp_path / "slope_limit/table.csv")["limit"]
    assert 0 < limits.min() < limits.max() < 31.9
