# shellcheck shell=bash disable=SC2154
# Building for Windows with MinGW, and testing under Wine.

windows_libraries=$cache/libraries/windows

# Unpacks Debian's sources of libpng and tinyxml2 into the current folder. apt's own lists are left alone.
fetch_reader_sources() {
    local entry options=(-qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=-
        -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD/cache" -o APT::Sandbox::User="$(id -un)")
    [[ -n $(debian_mirror) ]] || as_root apt-get update -qq
    # shellcheck disable=SC2016
    entry=$(apt-get indextargets --format '$(REPO_URI) $(CODENAME)' 'Created-By: Packages' 'Label: Debian' | sed -n 1p)
    mkdir -p lists/partial cache
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $entry main" >sources.list
    apt-get "${options[@]}" update && apt-get "${options[@]}" source libpng1.6 tinyxml2
}

# need_static_readers PREFIX [CMAKE_ARGUMENT]... builds libpng and tinyxml2 for linking into what is shipped. Debian has
# neither for Windows, nor fit for a shared library.
need_static_readers() {
    local prefix=$1 source
    [[ -f $prefix/built ]] && return
    need_packages dpkg-dev
    echo "Building libpng and tinyxml2 into $prefix"
    rm -rf "$prefix"
    mkdir -p "$prefix/sources"
    (
        cd "$prefix/sources" && fetch_reader_sources || exit
        for source in libpng*/ tinyxml2*/; do
            cmake -S "$source" -B "$source/built" -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$prefix" \
                -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_POSITION_INDEPENDENT_CODE=ON -DPNG_SHARED=OFF -DPNG_TESTS=OFF \
                -DPNG_EXECUTABLES=OFF -Dtinyxml2_BUILD_TESTING=OFF "${@:2}" &&
                cmake --build "$source/built" --target install || exit
        done
    ) >"$prefix/log" 2>&1 || fail "libpng and tinyxml2 could not be built; see $prefix/log"
    rm -rf "$prefix/sources"
    touch "$prefix/built"
}

setup_windows() {
    need_packages "${core_packages[@]}" "${program_packages[@]}" g++-mingw-w64-x86-64-posix libz-mingw-w64-dev wine wine64
    need_static_readers "$windows_libraries" --toolchain "$PWD/cmake/toolchains/mingw.cmake"
    # The program's other libraries are headers alone.
    mkdir -p "$windows_libraries/share/cmake"
    ln -sf /usr/include/{CLI,nlohmann,stb} "$windows_libraries/include"
    cp -r /usr/share/cmake/{CLI11,nlohmann_json} "$windows_libraries/share/cmake"
}

# Runs a command with a Wine of the project's own, which asks to download nothing.
with_wine() {
    local -x WINEPREFIX=$cache/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=" LC_ALL=C.UTF-8
    [[ -d $WINEPREFIX ]] || wine wineboot --init &>/dev/null
    "$@"
}

# test_windows [SUITE]... runs those suites of the build for Windows, or all that it has, and compares its bits.
test_windows() {
    local suites=("$@")
    (($#)) || { suites=(core io c program godot) && need_godot; }
    configure_platform mingw
    (($#)) || build mingw host_macros
    with_wine run_suites mingw "${suites[@]}"
    compare_bits mingw
}
