# shellcheck shell=bash disable=SC2154
## ci                  all that must pass before a change lands: lint, every test, the site, the sanitizers and the fuzzers

# meanwhile COMMAND... runs it in the background, on what time the cores have to spare. `finish` waits for it.
meanwhile() {
    (renice -n 19 -p $BASHPID >/dev/null && "$@") >build/meanwhile.log 2>&1 &
    background=$!
}

finish() {
    wait "$background" || { cat build/meanwhile.log && fail "the build in the background failed"; }
}

build_with_glm_alone() { build release sulco_core suite_core suite_trucks && build thread suite_smoke; }

build_for_other_platforms() {
    build libcxx "${libcxx_suites[@]/#/suite_}" && build mingw suite_c suite_program scene_hash
}

stage() { printf '\n==== %d:%02d %s\n' $((SECONDS / 60)) $((SECONDS % 60)) "$1"; }

command_ci() {
    export CI=true
    local background
    stage "Installing"
    prepare core
    configure release
    configure thread
    meanwhile build_with_glm_alone
    prepare
    prepare_lint
    need_clang
    finish

    configure libcxx
    configure_platform mingw
    meanwhile build_for_other_platforms
    stage "Lint"
    command_lint
    stage "Tests"
    run_suites release
    finish

    stage "The site"
    command_docs
    stage "Windows"
    test_windows c program
    stage "Sanitizers and fuzzers"
    run_suites thread smoke
    run_suites libcxx "${libcxx_suites[@]}"
    stage "All passed"
}
