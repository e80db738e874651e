# shellcheck shell=bash disable=SC2154
## godot [ARGUMENT]... build the Godot extension and open the demo; `--editor` opens its project
## screenshot          take the demo's picture, docs/images/godot.png
## animations          film the demo for the README: docs/images/truck.webp and rover.webp

godot_home=$cache/godot

# The Debian mirror that apt is set up with.
debian_mirror() {
    # shellcheck disable=SC2016
    apt-get indextargets --format '$(REPO_URI)' 'Created-By: Packages' 'Label: Debian' | sed -n 1p
}

# Debian 12 has only Godot 3. So Godot 4 comes from a later release, in a folder of its own, and runs on that
# release's loader and libraries.
install_godot() {
    local root=$godot_home/root mirror
    need_packages debootstrap
    [[ -n $(debian_mirror) ]] || as_root apt-get update -qq
    mirror=$(debian_mirror)
    [[ -n $mirror ]] || fail "apt knows no Debian mirror; install Godot 4.5 or later and name it in GODOT"
    echo "Installing Godot 4 into $godot_home (950 MB)"
    if mountpoint -q "$root/proc"; then as_root umount "$root/proc"; fi # left by an install that was cut short
    as_root rm -rf --one-file-system "$root"
    {
        as_root debootstrap --variant=minbase forky "$root" "$mirror" sid &&
            as_root chroot "$root" apt-get install -y --no-install-recommends godot libgl1
    } >"$godot_home/install.log" 2>&1 || fail "Godot could not be installed; see $godot_home/install.log"
    cat >"$godot_home/bin/godot" <<'LAUNCHER'
#!/bin/sh
root=$(dirname "$(readlink -f "$0")")/../root
libraries=$root/usr/lib/x86_64-linux-gnu
exec "$libraries/ld-linux-x86-64.so.2" --library-path "$libraries:$libraries/pulseaudio" "$root/usr/bin/godot" "$@"
LAUNCHER
    chmod +x "$godot_home/bin/godot"
}

# Prints the Godot to use: $GODOT, one on the PATH, or the installed one.
find_godot() {
    local candidate
    for candidate in "${GODOT:-}" godot4 godot "$godot_home/bin/godot"; do
        if [[ $("$candidate" --version 2>/dev/null) =~ ^4\.([5-9]|[1-9][0-9]) ]]; then
            command -v "$candidate"
            return
        fi
    done
    return 1
}

setup_godot() { need_readers && setup_jolt && setup_chrono && need_godot; }

need_godot() {
    find_godot >/dev/null && return
    if command -v apt-get >/dev/null && [[ $(uname -m) == x86_64 ]]; then
        # Checkouts share the cache, and two installs at once would wreck each other.
        mkdir -p "$godot_home/bin"
        (flock 9 && { find_godot >/dev/null || install_godot; }) 9>"$godot_home/lock"
    else
        echo "This needs Godot 4.5 or later, on the PATH or named in GODOT." >&2
    fi
}

# Builds the project in build/release/godot, and sets `godot` to the command that runs it.
build_godot_project() {
    local program
    prepare godot
    program=$(find_godot) || fail "there is no Godot 4.5 or later"
    godot=("$program" --path build/release/godot)
    configure release -DSULCO_GODOT="$program"
    build release sulco_godot
    "${godot[@]}" --headless --import >build/godot-import.log 2>&1 ||
        fail "Godot could not import the project; see build/godot-import.log"
}

# Runs a command on this display or, where there is none, on a virtual one.
with_display() {
    if [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; then
        "$@"
    else
        need_packages xvfb xauth
        xvfb-run --auto-servernum "$@"
    fi
}

command_godot() {
    local godot
    build_godot_project
    [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} || " $* " == *" --headless "* ]] ||
        fail "the demo is built in build/release/godot, but there is no display to open it on"
    "${godot[@]}" "$@"
}

command_screenshot() {
    local godot
    build_godot_project
    need_packages pngquant
    with_display "${godot[@]}" --audio-driver Dummy --fixed-fps 60 --script tools/screenshot.gd -- "$PWD/build/godot.png"
    pngquant --force --speed 1 --floyd=0.4 --output docs/images/godot.png build/godot.png
}

command_animations() {
    local godot subject frames=$PWD/build/frames
    build_godot_project
    need_packages webp
    for subject in truck rover; do
        rm -rf "$frames" && mkdir "$frames"
        with_display "${godot[@]}" --audio-driver Dummy --fixed-fps 60 --resolution 624x351 --script tools/film.gd -- \
            $subject "$frames"
        img2webp -d 67 -lossy -q 70 -m 6 "$frames"/*.png -o docs/images/$subject.webp
    done
}

bench_godot() {
    local godot
    build_godot_project
    with_display "${godot[@]}" --audio-driver Dummy --fixed-fps 60 --no-header --script tools/benchmark.gd
}
