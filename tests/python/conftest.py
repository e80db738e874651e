import os
import subprocess
import sys
from pathlib import Path

import pytest

os.environ["MPLBACKEND"] = "agg"


@pytest.fixture(scope="session")
def checkout():
    return Path(__file__).parents[2]


@pytest.fixture
def run_python(tmp_path):
    """Runs a new interpreter in an empty folder, which must succeed, and gives what it printed."""

    def run(*arguments):
        done = subprocess.run(
            [sys.executable, *arguments], cwd=tmp_path, capture_output=True, text=True, timeout=600
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def cpp_output():
    """What the README's C++ example prints."""
    return subprocess.check_output([os.environ["SULCO_DRIVE_EXAMPLE"]], text=True)
