# shellcheck shell=bash disable=SC2154
## sanitize [KIND [SUITE]...]
##                     test under GCC's sanitizers `address` (with undefined) and `thread`, and under those of Clang
##                     with `libcxx`, or one
## fuzz NAME           run one fuzzer of tests/fuzz, such as urdf, for ten minutes
## portability [PLATFORM [SUITE]...]
##                     test the core on clang, fast-math, glm, mingw, arm64 and wasm, or one;
##                     `bits` compares one scene's hash across them
## headers             compile each header with nothing included before it
## soak                let a rover wander for ten simulated hours, in a few minutes

# The packaged Jolt and Chrono are built on libstdc++. Their suites use AddressSanitizer in every build.
libcxx_suites=(smoke io c mujoco fuzz)

# Of that libc++, Debian has only the static library.
need_clang() { need_packages clang-22 libc++-22-dev libc++abi-22-dev libclang-rt-22-dev; }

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
    libcxx)
        ((${#suites[@]})) || suites=("${libcxx_suites[@]}")
        need_clang && need_readers
        ;;
    "")
        command_sanitize address
        command_sanitize thread
        command_sanitize libcxx
        return
        ;;
    *) fail "there is no sanitizer \"$1\"; there are address, thread and libcxx" ;;
    esac
    prepare "${suites[@]}"
    configure "$1"
    run_suites "$1" "${suites[@]}"
}

command_fuzz() {
    [[ -f tests/fuzz/${1:-}_fuzz.cpp ]] ||
        fail "name a fuzzer: $(basename -s _fuzz.cpp tests/fuzz/*_fuzz.cpp | xargs)"
    need_clang && need_readers
    configure libcxx
    build libcxx "run_$1_fuzz"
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
    clang) need_clang ;;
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
