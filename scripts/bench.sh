# shellcheck shell=bash
## bench [NAME]...     run the benchmarks, or some; `size` finds the settings that fit a frame, `--help` lists all

setup_benchmarks() { setup_program && setup_jolt && setup_chrono && setup_mujoco; }

# run_benchmarks [NAME]... [FLAG]... installs and builds only what those need, and reports that on standard error.
run_benchmarks() {
    local bench=build/release/bin/sulco_bench names runners
    {
        prepare program
        configure release
        build release sulco_bench
        if [[ " $* " != *" --help "* && " $* " != *" -h "* ]]; then
            names=$($bench --runners "$@") || return
            mapfile -t runners <<<"$names"
            prepare "${runners[@]/#mono/csharp}"
            configure release
            build release sulco_bench "${runners[@]/#/sulco_bench_}"
        fi
    } >&2
    $bench --save build/bench.json "$@"
}

# Takes the flags of `sulco size`. Those that describe the frame hold for the hosts too.
bench_size() {
    local frame=()
    command_build >&2
    build/release/bin/sulco size --png build/size.png "$@"
    while (($#)); do
        case $1 in
        -h | --help) return ;;
        --json) frame+=("$1") ;;
        --fps | --budget-ms | --tolerance) frame+=("$1" "$2") ;;
        --fps=* | --budget-ms=* | --tolerance=*) frame+=("${1%%=*}" "${1#*=}") ;;
        esac
        shift
    done
    run_benchmarks size "${frame[@]}"
}

# Runs everything, and puts the tables in place of all that follows the heading "Figures" in the manual.
bench_docs() {
    local page=docs/performance.md
    mkdir -p build
    run_benchmarks --strict | tee build/bench.md
    { sed '/^## Figures$/q' $page && echo && cat build/bench.md; } >build/performance.md
    mv build/performance.md $page
}

# A function bench_NAME, in any script here, is a benchmark too.
command_bench() {
    if [[ $(type -t "bench_${1:-}") == function ]]; then
        "bench_$1" "${@:2}"
    else
        run_benchmarks "$@"
    fi
}
