#!/usr/bin/env bash
# pack.sh ARCHIVE VERSION FILE... makes the Unity package, from this folder and those built files and licences.
set -euo pipefail
archive=$(realpath "$1") version=$2 here=$(dirname "${BASH_SOURCE[0]}")

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root=$work/package
mkdir "$root"
cp -r "$here/Runtime" "$root"
sed "s/@VERSION@/$version/" "$here/package.json" >"$root/package.json"

for file in "${@:3}"; do
    case $file in
    *sulco_c.so) folder=Plugins/Linux/x86_64 ;;
    *sulco_c.dll) folder=Plugins/Windows/x86_64 ;;
    *.dll | *.xml) folder=Plugins ;;
    *) folder=. ;;
    esac
    install -D -m 644 -t "$root/$folder" "$file"
done

# plugin_for EDITOR_OS PLAYER
plugin_for() {
    cat <<YAML
PluginImporter:
  serializedVersion: 2
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: x86_64
        DefaultValueInitialized: true
        OS: $1
  - first:
      Standalone: $2
    second:
      enabled: 1
      settings:
        CPU: x86_64
YAML
}

# Unity ignores what has no .meta in a package. Scenes find a component by its GUID, so that depends on its path alone.
cd "$root"
mapfile -t paths < <(find . -mindepth 1 -printf '%P\n')
for path in "${paths[@]}"; do
    {
        echo "fileFormatVersion: 2"
        echo "guid: $(printf 'sulco/%s' "$path" | md5sum | cut -c-32)"
        [[ ! -d $path ]] || echo "folderAsset: yes"
        case $path in
        *sulco_c.so) plugin_for Linux Linux64 ;;
        *sulco_c.dll) plugin_for Windows Win64 ;;
        esac
    } >"$path.meta"
done
tar -czf "$archive" -C "$work" --sort=name --owner=0 --group=0 package
