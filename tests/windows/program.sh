#!/usr/bin/env bash
# program.sh SULCO_EXE SAMPLES runs the program under Wine, alone in a folder, on names that no one code page holds.
set -euxo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$1" "$work"
cd "$work"
folder="saída 月"
mkdir "$folder"
cp "$2/cart.urdf" "$folder/carroça.urdf"

sulco() { wine sulco.exe "$@"; }
# holds JSON_FILE CONDITION
holds() { python3 -c "import json, sys; sys.exit(not eval(sys.argv[2], json.load(open(sys.argv[1]))))" "$@"; }

sulco drive --speed 0.5 --seconds 2 --json --png "$folder\\ruts.png" --csv "$folder/run.csv" --save "$folder/run.sulco" >first
holds first "0.8 < distance_m < 1.1 and outcome == 'moving'"
test "$(head -c 4 "$folder/ruts.png" | tail -c 3)" = PNG
(($(wc -l <"$folder/run.csv") > 10))

# It goes on from the snapshot, and replaces that.
sulco drive --speed 0.5 --seconds 2 --json --load "$folder/run.sulco" --save "$folder/run.sulco" >second
holds second "1.7 < distance_m < 2.2"

sulco drive --rover "$folder/carroça.urdf" --speed 0.3 --seconds 2 --json >cart
holds cart "distance_m > 0.3"

status=0
sulco drive --load "$folder/não.sulco" 2>error || status=$?
((status == 2))
grep "$folder/não.sulco" error
test -z "$(find . -name '*.part')"
