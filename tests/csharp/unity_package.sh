#!/usr/bin/env bash
# unity_package.sh SOURCE_DIR FILE... checks what can be checked of the Unity package without Unity.
set -euxo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$1/bindings/unity/pack.sh" "$work/sulco.tgz" 1.2.3 "${@:2}"
cd "$work"
tar -xzf sulco.tgz
cd package

python3 -m json.tool package.json | grep '"version": "1.2.3"'
python3 -m json.tool Runtime/*.asmdef | grep Sulco.dll
test -s Plugins/Sulco.dll
grep 'Standalone: Linux64' Plugins/Linux/x86_64/libsulco_c.so.meta
diff <(find . -mindepth 1 ! -name '*.meta' -printf '%p.meta\n' | sort) <(find . -name '*.meta' | sort)
test -z "$(grep -rh '^guid: ' --include='*.meta' . | sort | uniq -d)"

# Syntax alone: their types are Unity's.
mcs --parse Runtime/*.cs
mcs --parse -define:UNITY_6000_0_OR_NEWER Runtime/*.cs
