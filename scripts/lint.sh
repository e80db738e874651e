# shellcheck shell=bash disable=SC2154
## lint                check all code with clang-format, clang-tidy, ruff and mypy

# clang-tidy reads the same unity units as the compiler, and through them every header and test.
tidy_units() {
    sed -n 's/^ *"file": "\(.*\)",\{0,1\}$/\1/p' build/release/compile_commands.json | sort -u
}

# From release 22 clang-tidy skips the system's headers, in which older ones spend most of their time.
prepare_lint() { need_packages clang-format clang-tidy-22; }

# run_tidy [ARGUMENT]... checks the units that standard input lists.
run_tidy() {
    xargs -d '\n' -n 1 -P "$cores" clang-tidy-22 -p build/release --quiet --config-file=.clang-tidy "$@" \
        --header-filter="^$PWD/(include|src|cli|bindings|tests|examples|benchmarks)/" 2>&1 |
        { grep -v 'warnings\? generated' || true; }
}

command_lint() {
    prepare
    prepare_lint
    configure release

    find include src cli bindings tests examples benchmarks \( -name '*.hpp' -o -name '*.cpp' \) -print0 2>/dev/null |
        xargs -0 clang-format --dry-run --Werror || ((PIPESTATUS[1] == 0))

    # What can change a state must give the same bits everywhere.
    if grep -rnE 'std::(a?(sin|cos|tan)h?|atan2|exp(m1)?|log(1p)?|pow|hypot|cbrt|lerp)\(' --exclude=math.hpp \
        --exclude=analytic_wheel.hpp include/sulco/{core,soil,terrain,drivetrain,multibody,coupling,collision,rover,sprung,world}; then
        fail "these differ between platforms: call those of sulco/core/detail/math.hpp"
    fi

    lint_python

    local generated
    generated=$(cmake --build build/release --target help | sed -n 's/^\([a-z_]*_generated\): phony/\1/p')
    # shellcheck disable=SC2086
    [[ -z $generated ]] || build release $generated

    # The compiled library defines in headers what its users see only declared.
    tidy_units | grep -v "^$PWD/src/" | run_tidy
    tidy_units | grep "^$PWD/src/" | run_tidy --checks=-misc-definitions-in-headers
    echo "clang-format and clang-tidy found nothing in $(tidy_units | wc -l) units."
}
