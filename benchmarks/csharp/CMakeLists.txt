# The target bench_csharp races a step from C# against the same step from C++, under Mono and under .NET.
find_program(SULCO_MONO mono)
if(NOT TARGET sulco_csharp OR NOT SULCO_MONO)
    return()
endif()

add_library(csharp_peer MODULE peer.cpp)
target_include_directories(csharp_peer PRIVATE ${sulco_SOURCE_DIR}/tests)
target_link_libraries(csharp_peer PRIVATE sulco_core sulco_warnings)
target_link_options(csharp_peer PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(csharp_peer PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${sulco_csharp_dir})
sulco_add_assembly(csharp_race Race.csproj sulco_csharp ${sulco_csharp_dir}/Sulco.dll)

set(run ${CMAKE_COMMAND} -E env ${sulco_dotnet_environment} LD_LIBRARY_PATH=$<TARGET_FILE_DIR:sulco_c>)
set(on_dotnet ${SULCO_DOTNET} exec --runtimeconfig ${sulco_SOURCE_DIR}/tests/csharp/runtimeconfig.json)
add_custom_target(bench_csharp DEPENDS sulco_c csharp_peer csharp_race USES_TERMINAL VERBATIM
    COMMAND ${run} ${SULCO_MONO} ${sulco_csharp_dir}/Race.dll
    COMMAND ${run} ${on_dotnet} ${sulco_csharp_dir}/Race.dll)
