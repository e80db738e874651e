# shellcheck shell=bash disable=SC2154
## docs                build the manual and the reference into a site, build/docs/html/index.html

site_source=build/docs/source

# Debian 12's Doxygen does not notice an undocumented enumerator.
prepare_site() {
    need_conda "$cache/docs" doxygen=1.18.0
    [[ -x $cache/docs/bin/doxygen ]] || fail "the site needs Doxygen from conda-forge, through micromamba"
    prepare program python
}

# A page for each folder of public headers, so that no header can be left out.
write_cpp_pages() {
    local folder header page
    for folder in include/sulco/*/; do
        page=$site_source/reference/cpp/$(basename "$folder").md
        for header in $(find "$folder" -name '*.hpp' -not -path '*/detail/*' -not -path '*/impl/*' | LC_ALL=C sort); do
            [[ -f $page ]] || echo "# ${folder#include/}" >"$page"
            printf '\n## %s\n\n```{doxygenfile} %s\n```\n' "${header#"$folder"}" "${header#include/}" >>"$page"
        done
    done
}

# Breathe leaves them out of their headers.
write_concepts_page() {
    echo "# Concepts"
    sed -n 's|.*kind="concept"><name>\(.*\)</name>.*|\n```{doxygenconcept} \1\n```|p' build/docs/xml/index.xml
}

write_program_page() {
    local command
    echo "# The program's flags"
    for command in $(build/release/bin/sulco --help | sed -n 's/^  \([a-z][a-z-]*\)  .*/\1/p'); do
        printf '\n## sulco %s\n\n```text\n%s\n```\n' "$command" "$(build/release/bin/sulco "$command" --help)"
    done
}

# The pages keep their places in the checkout, so that their links work in both.
gather_pages() {
    mkdir -p $site_source/{docs,reference/cpp}
    cat README.md docs/site/contents.md >$site_source/index.md
    cp -r CHANGELOG.md LICENSE examples docs/site/reference $site_source
    cp -r docs/*.md docs/images $site_source/docs
    write_cpp_pages
    write_concepts_page >$site_source/reference/cpp/concepts.md
    write_program_page >$site_source/reference/program.md
}

# Each tool fails on a public name without a comment, and Sphinx on a broken link too.
build_site() {
    rm -rf build/docs
    mkdir -p build/docs
    "$cache/docs/bin/doxygen" docs/site/Doxyfile
    gather_pages
    with_package -m sphinx --quiet --fail-on-warning --jobs auto --doctree-dir build/docs/doctrees \
        --conf-dir docs/site $site_source build/docs/html
}

command_docs() {
    prepare_site
    configure release
    build release sulco_program sulco_python
    build_site
    echo "The site is in build/docs/html/index.html"
}
