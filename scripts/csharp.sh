# shellcheck shell=bash disable=SC2154
# The tools of C#.

need_dotnet() { command -v dotnet >/dev/null || need_conda "$cache/dotnet" dotnet-sdk=8.0.408; }

# mono-devel has the facade through which Mono runs .NET Standard.
setup_csharp() { need_dotnet && need_packages mono-devel python3; }
