# shellcheck shell=bash disable=SC2154
## python [ARGUMENT]...
##                     build the Python package and run Python with it and all its extras

python_home=$cache/python

# All that pyproject.toml names: to build the package, for each extra, and to check and document it.
python_requirements() {
    python3 - <<'PYTHON'
import tomllib
with open("pyproject.toml", "rb") as file:
    project = tomllib.load(file)
extras = project["project"]["optional-dependencies"]
lists = [project["build-system"]["requires"], *project["dependency-groups"].values()]
lists += [extras[name] for name in extras if name != "all"]
print(*sorted(set().union(*lists)), sep="\n")
PYTHON
}

setup_python() {
    need_readers
    need_packages python3-venv python3-dev git
    need_packages libegl1 libgl1 libgl1-mesa-dri # for MuJoCo's renderer
    local wanted installed=$python_home/requirements.txt
    wanted=$(python_requirements) || fail "the Python package needs Python 3.11 or later"
    [[ -f $installed && $wanted == "$(<"$installed")" ]] && return
    echo "Installing Python's packages into $python_home"
    python3 -m venv "$python_home"
    "$python_home/bin/python" -m pip install --quiet --disable-pip-version-check -r <(echo "$wanted")
    echo "$wanted" >"$installed"
}

setup_wheel() { setup_python; }

# mypy reads the built package, which has the stubs of the native module.
lint_python() {
    "$python_home/bin/ruff" check --quiet
    "$python_home/bin/ruff" format --quiet --diff
    build release sulco_python
    MYPYPATH=build/release/python "$python_home/bin/mypy" --package sulco
}

with_package() { PYTHONPATH=$PWD/build/release/python "$python_home/bin/python" "$@"; }

command_python() {
    { prepare python && configure release && build release sulco_python; } >&2
    with_package "$@"
}
