#!/usr/bin/env bash
# addon.sh LOAD_ADDON FOLDER runs that program beside copies of the add-on's libraries, and nothing else.
set -euxo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/jogo é"
cp "$1" "$2"/*.dll "$work/jogo é"
wine "$work/jogo é/load_addon.exe"
