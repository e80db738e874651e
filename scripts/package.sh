# shellcheck shell=bash disable=SC2154
## package [linux]     make the archives for Linux and Windows, the Unity package and the Godot add-on, in
##                     build/package; or only what runs on Linux

# The licences of all that is built into the binaries.
write_notices() {
    local package
    for package in libglm-dev libpng-dev libtinyxml2-dev zlib1g libcli11-dev nlohmann-json3-dev libstb-dev "$@"; do
        printf '\n======== %s\n\n' "$package"
        cat "/usr/share/doc/$package/copyright"
    done >build/package/NOTICES.txt
}

# pack_godot ARCHIVE PRESET... zips the add-on, with the libraries of those builds.
pack_godot() {
    local archive=$1 stage=build/package/godot-addon preset
    rm -rf $stage
    mkdir -p $stage/addons
    cp -r bindings/godot/project/addons/sulco $stage/addons
    cp LICENSE build/package/NOTICES.txt $stage/addons/sulco
    for preset in "${@:2}"; do cp -r "build/$preset/godot/addons/sulco/bin" $stage/addons/sulco; done
    strip $stage/addons/sulco/bin/*
    cmake -E chdir $stage cmake -E tar cf "$archive" --format=zip addons
}

command_package() {
    local presets=(package) runtime=() libraries preset version out=$PWD/build/package
    case ${1:-} in
    linux) ;;
    "") presets+=(mingw) runtime=(mingw-w64-common) && setup_windows ;;
    *) fail "there is no package \"$1\"; give linux, or nothing for all" ;;
    esac
    prepare program
    need_dotnet
    need_godot
    need_static_readers "$cache/libraries/linux"
    mkdir -p "$out"
    rm -rf "$out"/{_CPack_Packages,sulco-*.{tar.gz,tgz,zip}}
    write_notices "${runtime[@]}"

    configure package -DCMAKE_PREFIX_PATH="$cache/libraries/linux"
    [[ ${1:-} == linux ]] || configure_platform mingw
    for preset in "${presets[@]}"; do
        cmake -DSULCO_NOTICES="$out/NOTICES.txt" "build/$preset" >/dev/null
        build "$preset" sulco_program sulco_c sulco_csharp sulco_godot
        cpack --config "build/$preset/CPackConfig.cmake" -B "$out" >/dev/null
    done

    version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$out/CMakeCache.txt")
    # The libraries as they were archived, which is without their symbols.
    mapfile -t libraries < <(find "$out/_CPack_Packages" -name libsulco_c.so -o -name sulco_c.dll)
    bindings/unity/pack.sh "$out/sulco-$version-unity.tgz" "$version" "$out"/csharp/Sulco.{dll,xml} "${libraries[@]}" \
        LICENSE "$out/NOTICES.txt"
    pack_godot "$out/sulco-$version-godot.zip" "${presets[@]}"
    ls -1 build/package/sulco-"$version"-*
}
