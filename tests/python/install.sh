#!/usr/bin/env bash
# Usage: install.sh CHECKOUT PYTHON CPP_EXAMPLE
# Builds one wheel by the longest way, as on a machine that has only a compiler and Python: the source archive
# becomes a git repository, whose URL pip builds without the system's glm. Then it runs in a new environment.
set -euo pipefail
checkout=$1 python=$2 cpp_example=$3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$python" -m build --sdist --no-isolation --outdir . "$checkout" >/dev/null
mkdir repository
tar -xzf sulco-*.tar.gz -C repository --strip-components=1
git -C repository init --quiet
git -C repository add .
git -C repository -c user.name=test -c user.email=test@localhost commit --quiet --message "The source archive"

"$python" -m venv fresh
pip=(fresh/bin/python -m pip --quiet --disable-pip-version-check)
CMAKE_ARGS="${CMAKE_ARGS:-} -DCMAKE_DISABLE_FIND_PACKAGE_glm=ON" \
    "${pip[@]}" wheel --no-deps "git+file://$scratch/repository"
"${pip[@]}" install sulco-*.whl
diff <(echo numpy sulco) <("${pip[@]}" --verbose freeze | sed 's/[= ].*//' | xargs)

# It needs no library but the language's own and the one that it carries.
package=$(echo fresh/lib/python*/site-packages/sulco)
test -f "$package/_core.pyi" -a -f "$package/py.typed"
if ldd "$package"/_core*.so | grep -vE "$scratch/|linux-vdso|ld-linux|lib(c|m|dl|pthread|stdc\+\+|gcc_s)\.so"; then exit 1; fi

diff <("$cpp_example") <(fresh/bin/python "$checkout/examples/python/drive.py")
fresh/bin/python - "$checkout/tests/io/files/cart.urdf" <<'PYTHON'
import sys, sulco
assert len(sulco.read_urdf(sys.argv[1]).rover.wheels) == 4
try:
    sulco.sweep
except ImportError as error:
    assert "[sweep]" in str(error)
else:
    sys.exit("an extra was there without its libraries")
PYTHON
