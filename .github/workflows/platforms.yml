# MSVC and macOS, which .ci/run cannot reach.
name: platforms

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  # With CI=true a test that is skipped fails, and these machines lack xacro and the engines.
  CI: "false"
  OPTIONS: -DCMAKE_BUILD_TYPE=Release -DSULCO_ENGINES=OFF -DSULCO_BENCHMARKS=OFF

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2022, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4

      - name: Configure for GCC
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libglm-dev doctest-dev libpng-dev libtinyxml2-dev
          echo "$OPTIONS" | xargs cmake -B build

      - name: Configure for MSVC
        if: runner.os == 'Windows'
        run: |
          vcpkg install --triplet x64-windows-static glm doctest libpng tinyxml2 cli11 nlohmann-json stb
          echo "$OPTIONS" | xargs cmake -B build --toolchain "$VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake" \
            -DVCPKG_TARGET_TRIPLET=x64-windows-static -DCMAKE_MSVC_RUNTIME_LIBRARY=MultiThreaded \
            -DSULCO_FONT=C:/Windows/Fonts/arial.ttf

      - name: Configure for Apple Clang
        if: runner.os == 'macOS'
        run: |
          brew install glm doctest libpng tinyxml2
          echo "$OPTIONS" | xargs cmake -B build

      - name: Build
        run: cmake --build build --config Release --parallel 3 --target sulco_c scene_hash suite_core suite_io suite_c

      - name: Test
        run: ctest --test-dir build --build-config Release --parallel 3 --output-on-failure --label-regex '^(core|io|c)$'

      - name: Drive a rover
        if: runner.os == 'Windows'
        run: |
          cmake --build build --config Release --parallel 3 --target sulco_program
          build/bin/Release/sulco.exe drive --seconds 2 --png ruts.png

      - name: Hash the scene
        run: find build/bin -type f \( -name scene_hash -o -name scene_hash.exe \) -exec {} \; | tr -d '\r' | tee hash.txt

      - uses: actions/upload-artifact@v4
        with:
          name: hash-${{ matrix.os }}
          path: hash.txt

  same-bits:
    needs: test
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v4
      - run: |
          grep float hash-*/hash.txt
          diff --from-file hash-*/hash.txt
