# shellcheck shell=bash
# Sourced with `build_dir` set. Goes to a new folder outside the checkout, and unpacks the archive there as `sulco`.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit
cpack --config "${build_dir:?}/CPackConfig.cmake" -B packed >/dev/null
cmake -E tar xf packed/sulco-*.[tz][ai]*
mv sulco-* sulco

# blocks_of PAGE LANGUAGE writes that page's blocks of code to block1.LANGUAGE, block2.LANGUAGE...
blocks_of() {
    awk -v tag="$2" '/^```/ { file = $0 == "```" tag ? "block" ++count "." tag : ""; next } file { print >file }' "$1"
}
