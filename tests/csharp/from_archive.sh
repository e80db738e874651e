#!/usr/bin/env bash
# from_archive.sh SOURCE_DIR BUILD_DIR DOTNET builds the C# example from the archive alone, for Mono and for .NET,
# and compares each with C++.
set -euxo pipefail
source_dir=$1 build_dir=$2 dotnet=$3
# shellcheck source=/dev/null
source "$source_dir/tests/c/unpack.sh"
"$build_dir/bin/c_reference" drive | grep state >expected
cp -r sulco/share/doc/sulco/examples/csharp example

cp sulco/lib/{Sulco.dll,libsulco_c.so} .
mcs -r:Sulco.dll -r:Facades/netstandard.dll example/Drive.cs -out:Drive.exe
mono Drive.exe | diff expected -

"$dotnet" build example -p:Sulco="$PWD/sulco" --disable-build-servers --output built
"$dotnet" built/Drive.dll | diff expected -

blocks_of "$source_dir/docs/csharp.md" csharp
mcs -target:library -r:Sulco.dll -r:Facades/netstandard.dll -r:System.Numerics -warnaserror block*.csharp
