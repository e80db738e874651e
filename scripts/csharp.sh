# shellcheck shell=bash disable=SC2154
# C#: its tools, and its benchmark, `./run bench csharp`.

need_dotnet() { command -v dotnet >/dev/null || need_conda "$cache/dotnet" dotnet-sdk=8.0.408; }

# mono-devel has the facade through which Mono runs .NET Standard.
setup_csharp() { need_dotnet && need_packages mono-devel python3; }

bench_csharp() {
    { prepare csharp && configure release; } >&2
    build release bench_csharp
}
