#!/usr/bin/env bash
# new_project.sh GODOT ADDONS MANUAL follows the manual in an empty project, and opens a world in the editor. It
# exports the project as a pack, and plays that in a folder that has nothing else but the libraries.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
godot=(bash "$here/run.sh" "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mkdir -p "$work"/project/{.godot,tests} "$work/shipped/addons/sulco"
cd "$work/project"
cp -r "$2" .
cp -r "$here"/scripts/{runner.gd,case.gd,new_project_test.gd,in_editor.gd,in_editor.tscn,slope.asc,cart} tests
# shellcheck disable=SC2016
awk '/^```/ { file = $0 == "```gdscript" ? "manual_" ++count ".gd" : ""; next } file { print >file }' "$3"
(($(wc -l <manual_1.gd) < 15))

echo config_version=5 >project.godot
# Without this, a headless Godot 4.6 that finds any extension for itself aborts as it quits.
echo res://addons/sulco/sulco.gdextension >.godot/extension_list.cfg
cat >export_presets.cfg <<'PRESET'
[preset.0]
name="Linux"
platform="Linux"
export_filter="all_resources"
include_filter="*.urdf, *.stl, *.asc"
exclude_filter=""
[preset.0.options]
binary_format/architecture="x86_64"
PRESET
"${godot[@]}" --export-pack Linux ../shipped/game.pck >../export.log || { cat ../export.log && exit 1; }
"${godot[@]}" --editor res://tests/in_editor.tscn >../editor.log || { cat ../editor.log && exit 1; }
grep 'The editor passed' ../editor.log

mv addons/sulco/bin ../shipped/addons/sulco
cd ../shipped
rm -r ../project
"${godot[@]}" --main-pack game.pck --fixed-fps 60 --script res://tests/runner.gd -- new_project_test.gd
