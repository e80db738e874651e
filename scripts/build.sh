# shellcheck shell=bash disable=SC2154
## demo                drive a rover, print the result and draw its ruts in build/demo.png
## build               build the program, build/release/bin/sulco
## test [SUITE]...     run the tests, or suites: core, trucks, io, program, c, csharp, python, jolt...
##                     `wheel`, `consumer` and `windows` each build the library again, and run only by name

export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}
if command -v ccache >/dev/null; then
    export CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER-ccache}
fi

# configure PRESET [CMAKE_ARGUMENT]... shows CMake's output only if it fails.
configure() {
    local log=build/$1-configure.log strict=()
    [[ ${CI:-} == true ]] && strict=(-DSULCO_WERROR=ON)
    mkdir -p build
    cmake --preset "$@" "${strict[@]}" >"$log" 2>&1 || { cat "$log" >&2 && return 1; }
}

# build PRESET [TARGET]...
build() {
    local targets=("${@:2}")
    cmake --build "build/$1" --target "${targets[@]:-all}"
}

suites_of() {
    ctest --test-dir "build/$1" --print-labels | sed -n 's/^  //p'
}

# run_suites PRESET [SUITE]... builds and runs those suites, or all but the slow ones, and names what was skipped.
run_suites() {
    local preset=$1 suite status=0 suites=("${@:2}") labels=(--label-exclude '^(wheel|consumer)$')
    for suite in "${suites[@]}"; do
        grep -qxF -- "$suite" <<<"$(suites_of "$preset")" ||
            fail "there is no suite \"$suite\"; the suites are $(suites_of "$preset" | xargs)"
    done
    ((${#suites[@]})) && labels=(--label-regex "^($(IFS='|' && echo "${suites[*]}"))\$")
    build "$preset" "${suites[@]/#/suite_}" || return
    ctest --test-dir "build/$preset" --parallel "$cores" --output-on-failure --no-tests=error "${labels[@]}" ||
        status=$?
    grep -a '^skipped: ' "build/$preset/Testing/Temporary/LastTest.log" || true
    return $status
}

command_build() {
    prepare program
    configure release
    build release sulco_program
}

command_demo() {
    command_build
    echo
    (set -x && build/release/bin/sulco drive --speed 0.5 --curvature 0.25 --seconds 14 --png build/demo.png)
}

command_test() {
    local suite native=()
    for suite in "$@"; do [[ $suite == windows ]] || native+=("$suite"); done
    if (($# == 0 || ${#native[@]} > 0)); then
        prepare "${native[@]}"
        configure release
        run_suites release "${native[@]}"
    fi
    if (($# == 0)); then
        echo "skipped: the suites wheel, consumer and windows, which run only by name"
    elif (($# > ${#native[@]})); then
        test_windows
    fi
}
