# shellcheck shell=bash disable=SC2154
## ci                  all that must pass before a change lands: lint, the tests, the sanitizers, the fuzzers and the site
## release             what else must pass before a release: the slow suites, threads and other platforms

# meanwhile COMMAND... runs it in the background. `finish` waits for it.
meanwhile() {
    "$@" >build/meanwhile.log 2>&1 &
    background=$!
}

finish() {
    wait "$background" || { cat build/meanwhile.log && fail "the build in the background failed"; }
}

stage() { printf '\n==== %d:%02d %s\n' $((SECONDS / 60)) $((SECONDS % 60)) "$1"; }

command_ci() {
    export CI=true
    local background
    stage "Installing"
    prepare core
    configure release
    meanwhile build release sulco_core suite_core suite_trucks
    prepare
    prepare_lint
    need_clang
    finish

    configure libcxx
    meanwhile build libcxx "${libcxx_suites[@]/#/suite_}"
    stage "Lint"
    command_lint
    stage "Tests"
    command_test
    finish

    stage "Sanitizers and fuzzers"
    run_suites libcxx "${libcxx_suites[@]}"
    stage "The site"
    command_docs
    stage "All passed"
}

command_release() {
    export CI=true
    stage "The wheel, a consumer's build and Windows"
    command_test wheel consumer windows
    stage "Threads"
    command_sanitize thread smoke
    stage "The same bits"
    compare_bits arm64 wasm
    stage "All passed"
}
