#!/usr/bin/env bash
# consume.sh WAY SOURCE_DIR BUILD_DIR builds and runs examples in a new folder, taking sulco in that way.
# A world is slow to compile, so only `compiled` and `include_path` build one.
set -euxo pipefail
way=$1 source_dir=$2 build_dir=$3

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp -r "$source_dir/tests/package/consumer" .
cp "$source_dir"/examples/{drive,top_speed}.cpp consumer

build_consumer() {
    cmake -S consumer -B build -G Ninja "$@"
    cmake --build build --parallel 1
    build/top_speed
    build/reads_files
}

from_archive() {
    cpack --config "$build_dir/CPackConfig.cmake" -B packed
    mkdir unpacked
    tar -xzf packed/sulco-*.tar.gz -C unpacked --strip-components 1
    build_consumer -DCMAKE_PREFIX_PATH="$work/unpacked"

    unpacked/bin/sulco drive --seconds 0.1 --png picture.png
    test -s picture.png

    include_dir=$(PKG_CONFIG_PATH=$work/unpacked/share/pkgconfig pkg-config --cflags sulco | xargs)
    test "${include_dir#-I}" -ef unpacked/include
}

# Static and then shared. Both link the same objects, so the library is compiled once, and to save minutes with
# flags that do not optimise. Of a Debug build, which must optimise it, only the commands are read.
from_compiled() {
    cmake --install "$build_dir" --prefix installed >/dev/null
    for shared in OFF ON; do
        cmake -S consumer -B build -G Ninja -DCMAKE_PREFIX_PATH="$work/installed" -DCMAKE_BUILD_TYPE=Release \
            -DCMAKE_CXX_FLAGS_RELEASE= -DBUILD_SHARED_LIBS=$shared
        cmake --build build --parallel 1 --target drive reads_files_compiled
        build/drive
        build/reads_files_compiled
    done
    test -f build/libsulco_core.a
    (rm build/libsulco_core.so* && ! build/drive)
    cmake -S consumer -B build -DCMAKE_BUILD_TYPE=Debug
    commands=$(ninja -C build -t commands drive)
    grep -- ' -O2 .*terrain\.cpp$' <<<"$commands"
    (($(grep -c -- ' -O2 .*drive\.cpp$' <<<"$commands") == 0))
}

# The repository is made from the working tree, so that changes not yet committed are tested too.
from_fetch_content() {
    git init --quiet --initial-branch main repository
    cp -r "$source_dir"/{CMakeLists.txt,LICENSE,cmake,include,src,examples,tests} repository
    git -C repository add .
    git -C repository -c user.name=test -c user.email=test@example.invalid commit --quiet --no-gpg-sign -m sulco
    build_consumer -DSULCO_URL="file://$work/repository"
}

# With nothing built, as for any library of headers.
from_install() {
    cmake -S "$source_dir" -B configured -G Ninja -DSULCO_TESTS=OFF -DSULCO_BENCHMARKS=OFF -DSULCO_ENGINES=OFF
    cmake --install configured --prefix installed >/dev/null
    test -f installed/include/sulco/sulco.hpp
    cmake -S consumer -B build -G Ninja -DCMAKE_PREFIX_PATH="$work/installed"
}

from_include_path() {
    "${CXX:-g++}" -std=c++20 -I "$source_dir/include" consumer/drive.cpp -o drive
    ./drive
}

"from_$way"
