#!/usr/bin/env bash
# from_archive.sh SOURCE_DIR BUILD_DIR builds the C example from the archive alone, and compares it with C++.
# It also checks what the library exports and needs. A build for Windows is run under Wine.
set -euxo pipefail
source_dir=$1 build_dir=$2
# shellcheck source=/dev/null
source "$source_dir/tests/c/unpack.sh"
flags=(-std=c99 -Wall -Wextra -Wpedantic -Werror -I sulco/include)
example=sulco/share/doc/sulco/examples/c/drive.c

if [[ -f sulco/bin/sulco_c.dll ]]; then
    tools=x86_64-w64-mingw32
    $tools-objdump -p sulco/bin/sulco_c.dll >headers
    sed -n '/Ordinal\/Name Pointer/,/^$/s/.*\[ *[0-9]*\] //p' headers | sort >exported
    needed=$(sed -n 's/.*DLL Name: //p' headers | grep -vixE 'kernel32.dll|msvcrt.dll' || true)
    $tools-gcc-posix "${flags[@]}" $example -L sulco/lib -lsulco_c -o sulco/bin/drive.exe
    wine sulco/bin/drive.exe >found
    wine "$build_dir/bin/c_reference.exe" drive >expected
else
    nm --dynamic --defined-only --format=just-symbols sulco/lib/libsulco_c.so | sort >exported
    needed=$(objdump -p sulco/lib/libsulco_c.so | sed -n 's/ *NEEDED *//p' | grep -vE '^(libc|libm|ld-linux.*)\.so' || true)
    cc "${flags[@]}" $example -L sulco/lib -lsulco_c -Wl,-rpath,"$PWD/sulco/lib" -o drive
    ./drive >found
    "$build_dir/bin/c_reference" drive >expected
    blocks_of "$source_dir/docs/c.md" c
    cc "${flags[@]}" -fsyntax-only block*.c
fi

sed -n 's/^SULCO_API .* \(sulco_[a-z_]*\)(.*/\1/p' sulco/include/sulco/sulco.h | sort | diff - exported
test -z "$needed"
grep state found
diff expected found
