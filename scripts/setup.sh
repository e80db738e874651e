# shellcheck shell=bash disable=SC2154
# Installing what is missing. A function setup_SUITE, in any script here, prepares that suite of tests.

fail() {
    echo "run: $*" >&2
    exit 2
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the Debian packages that are missing. Without apt it names them and carries on, since
# they may be there under other names.
need_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This needs what Debian calls: $*" >&2
        return
    fi
    local package missing=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || command -v sudo >/dev/null || fail "as root, run: apt-get install ${missing[*]}"
    echo "Installing ${missing[*]}"
    ${lists_are_fresh:-false} || as_root apt-get update -qq || echo "Going on with the lists as they are." >&2
    lists_are_fresh=true
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        -o DPkg::Lock::Timeout=600 "${missing[@]}"
}

# need_conda PREFIX NAME=VERSION installs a conda-forge package. Without micromamba it says so, once, and carries on.
need_conda() {
    local prefix=$1 package=$2 action=create
    compgen -G "$prefix/conda-meta/${package/=/-}-*.json" >/dev/null && return
    if ! command -v micromamba >/dev/null; then
        [[ ${lacking:-} == *" $package"* ]] ||
            echo "$package comes from conda-forge through micromamba, which is not installed." >&2
        lacking+=" $package"
        return
    fi
    [[ -d $prefix/conda-meta ]] && action=install
    echo "Installing $package into $prefix"
    micromamba "$action" --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$package" ||
        echo "$package could not be installed." >&2
}

# The tests expand ROS's macros with the real program, which neither Debian nor conda-forge has.
need_xacro() {
    command -v xacro >/dev/null || [[ -x $cache/xacro/bin/xacro ]] && return
    need_packages python3-venv
    echo "Installing xacro into $cache/xacro"
    { python3 -m venv "$cache/xacro" && "$cache/xacro/bin/pip" install --quiet xacro; } ||
        echo "xacro could not be installed." >&2
}

core_packages=(g++ cmake ninja-build libglm-dev doctest-dev)
io_packages=(libpng-dev libtinyxml2-dev libgdal-dev libopenexr-dev libassimp-dev)
program_packages=(libcli11-dev nlohmann-json3-dev libstb-dev fonts-dejavu-core)

setup_core() { need_packages "${core_packages[@]}"; }
need_readers() { need_packages "${core_packages[@]}" "${io_packages[@]}"; }
setup_io() { need_readers && need_xacro; }
setup_program() { need_packages "${core_packages[@]}" "${io_packages[@]}" "${program_packages[@]}"; }
setup_examples() { need_readers; }
setup_headers() { need_readers; }
setup_docs() { need_readers && setup_jolt && setup_chrono && setup_mujoco; }
setup_package() { setup_program && need_packages git pkgconf; }
setup_consumer() { setup_package; }
setup_kernels() { need_packages qemu-user; }
setup_bullet() { need_packages pkgconf libbullet-dev; }
setup_ode() { need_packages pkgconf libode-dev; }
setup_box2d() { need_packages libbox2d-dev; }
setup_jolt() { need_conda "$cache/engines" jolt-physics=5.5.0; }
setup_chrono() { setup_io && need_conda "$cache/engines" chrono=10.0.0; }
setup_mujoco() { need_conda "$cache/engines" libmujoco=3.12.0; }

# Prepares the named suites, or all of them.
prepare() {
    local suite suites=("$@")
    if (($# == 0)); then
        setup_program
        mapfile -t suites < <(compgen -A function setup_ | sed '/^setup_windows$/d; s/^setup_//')
    fi
    setup_core
    for suite in "${suites[@]}"; do
        if [[ $(type -t "setup_$suite") == function ]]; then "setup_$suite"; fi
    done
}
