# The target sulco_csharp builds <build>/csharp/Sulco.dll.
find_program(SULCO_DOTNET dotnet HINTS ${sulco_cache_dir}/dotnet/lib/dotnet DOC "The .NET SDK, 8 or later")
find_package(Python3 3.9 QUIET COMPONENTS Interpreter)
if(NOT SULCO_DOTNET OR NOT Python3_FOUND)
    return()
endif()

# The SDK has all that these projects need, so it is kept off the network.
set(sulco_dotnet_environment DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
    DOTNET_NOLOGO=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
    RestoreSources=${CMAKE_CURRENT_BINARY_DIR} NuGetAudit=false CACHE INTERNAL "")
set(sulco_csharp_dir ${PROJECT_BINARY_DIR}/csharp CACHE INTERNAL "")

# sulco_add_assembly(<target> <project> <dependency>...) builds a project of the current folder into <build>/csharp.
function(sulco_add_assembly target project)
    cmake_path(GET project STEM name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cs)
    add_custom_command(OUTPUT ${sulco_csharp_dir}/${name}.dll DEPENDS ${project} ${sources} ${ARGN} VERBATIM
        COMMAND ${CMAKE_COMMAND} -E env ${sulco_dotnet_environment}
            ${SULCO_DOTNET} build ${CMAKE_CURRENT_SOURCE_DIR}/${project} --configuration Release --verbosity quiet
            --disable-build-servers --artifacts-path ${CMAKE_CURRENT_BINARY_DIR}/artifacts --output ${sulco_csharp_dir}
            -p:Version=${sulco_VERSION} -p:SulcoBuild=${sulco_csharp_dir} -warnaserror
        COMMAND ${CMAKE_COMMAND} -E touch ${sulco_csharp_dir}/${name}.dll)
    add_custom_target(${target} ALL DEPENDS ${sulco_csharp_dir}/${name}.dll)
endfunction()

set(header ${PROJECT_SOURCE_DIR}/include/sulco/sulco.h)
file(MAKE_DIRECTORY ${sulco_csharp_dir})
add_custom_command(OUTPUT ${sulco_csharp_dir}/Native.g.cs DEPENDS generate.py ${header} VERBATIM
    COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/generate.py ${header} ${sulco_csharp_dir}/Native.g.cs)
sulco_add_assembly(sulco_csharp Sulco.csproj ${sulco_csharp_dir}/Native.g.cs)

if(SULCO_INSTALL)
    install(FILES ${sulco_csharp_dir}/Sulco.dll ${sulco_csharp_dir}/Sulco.xml
        DESTINATION ${CMAKE_INSTALL_LIBDIR} OPTIONAL)
endif()
