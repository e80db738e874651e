# shellcheck shell=bash disable=SC2154
## sanitize [KIND [SUITE]...]
##                     test under the sanitizers `address` (with undefined) and `thread`, or one
## portability [PLATFORM [SUITE]...]
##                     test the core on clang, fast-math, glm, mingw, arm64 and wasm, or one;
##                     `bits` compares one scene's hash across them
## headers             compile each header with nothing included before it
## soak                let a rover wander for ten simulated hours, in a few minutes
## ci                  all that must pass before a change lands: lint, two sanitizers and every test

command_ci() {
    export CI=true
    prepare core
    local preset
    for preset in thread address release; do configure $preset; done
    # Installing the rest leaves the cores idle, so what needs only glm goes on beside it.
    (run_suites thread smoke && run_suites address smoke) >build/sanitize.log 2>&1 &
    local sanitizers=$!
    nice cmake --build build/release --target sulco_core suite_core >build/core.log 2>&1 &
    local core=$!
    prepare
    prepare_lint
    wait $sanitizers || { cat build/sanitize.log && fail "the smoke test fails under a sanitizer"; }
    wait $core || { cat build/core.log && fail "the core does not build"; }
    cat build/sanitize.log
    command_lint
    command_test
}

command_headers() {
    prepare io jolt chrono mujoco
    configure headers
    run_suites headers headers
}

command_soak() {
    prepare core
    configure release
    build release world_tests
    build/release/bin/world_tests --test-suite=soak
}

command_sanitize() {
    local suites=("${@:2}")
    case ${1:-} in
    address) ((${#suites[@]})) || suites=(core io program jolt chrono) ;;
    thread) ((${#suites[@]})) || suites=(core) ;;
    "")
        command_sanitize address
        command_sanitize thread
        return
        ;;
    *) fail "there is no sanitizer \"$1\"; there are address and thread" ;;
    esac
    prepare "${suites[@]}"
    configure "$1"
    run_suites "$1" "${suites[@]}"
}

# A cross compiler must not see this machine's /usr/include, so it gets glm and doctest through links.
# Prints the arguments that make CMake take those for fetched copies.
linked_headers() {
    local folder=$PWD/build/$1/linked_headers glm=${2:-/usr/include/glm}
    mkdir -p "$folder"
    ln -sfn "$glm" "$folder/glm"
    ln -sfn /usr/include/doctest "$folder/doctest"
    printf '%s\n' "-DFETCHCONTENT_SOURCE_DIR_GLM=$folder" "-DFETCHCONTENT_SOURCE_DIR_DOCTEST=$folder"
}

configure_platform() {
    local arguments=() glm=
    case $1 in
    clang) need_packages clang ;;
    fast-math) ;;
    glm) need_conda "$cache/glm" glm=1.0.3 && glm=$cache/glm/include/glm ;;
    mingw) setup_windows ;;
    arm64) need_packages g++-aarch64-linux-gnu qemu-user ;;
    wasm) need_conda "$cache/wasm" emscripten=4.0.9 ;;
    *) fail "there is no platform \"$1\"; ./run help lists them" ;;
    esac
    [[ $1 == clang || $1 == fast-math ]] || mapfile -t arguments < <(linked_headers "$1" "$glm")
    [[ $1 != wasm ]] || arguments+=(--toolchain "$cache/wasm/lib/emscripten-4.0.9/cmake/Modules/Platform/Emscripten.cmake")
    [[ $1 != mingw ]] || arguments+=(-DCMAKE_FIND_ROOT_PATH="$windows_libraries")
    configure "$1" "${arguments[@]}"
}

# compare_bits PLATFORM... fails unless one scene ends with the same hash on each as on this one.
compare_bits() {
    local platform expected found
    prepare core
    configure release
    build release scene_hash
    expected=$(build/release/bin/scene_hash)
    echo "here: $expected"
    for platform in "$@"; do
        configure_platform "$platform"
        build "$platform" scene_hash
        case $platform in
        clang) found=$(build/clang/bin/scene_hash) ;;
        mingw) found=$(with_wine wine build/mingw/bin/scene_hash.exe | tr -d '\r') ;;
        arm64) found=$(qemu-aarch64 -L /usr/aarch64-linux-gnu build/arm64/bin/scene_hash) ;;
        wasm) found=$("$cache/wasm/bin/node" build/wasm/bin/scene_hash.js) ;;
        esac
        echo "$platform: $found"
        [[ $found == "$expected" ]] || fail "$platform gives other bits"
    done
}

command_portability() {
    local platform suites=("${@:2}")
    if [[ ${1:-} == bits ]]; then
        compare_bits clang mingw arm64 wasm
        return
    elif (($# == 0)); then
        for platform in clang fast-math glm mingw arm64 wasm bits; do command_portability $platform; done
        return
    fi
    ((${#suites[@]})) || suites=(core)
    prepare core
    configure_platform "$1"
    if [[ $1 == mingw ]]; then
        with_wine run_suites mingw "${suites[@]}"
    else
        run_suites "$1" "${suites[@]}"
    fi
}
