# The runners mono and dotnet race a step from C# against the same step from C++.
find_program(SULCO_MONO mono)
if(TARGET sulco_csharp AND SULCO_MONO)
    add_library(csharp_peer MODULE EXCLUDE_FROM_ALL peer.cpp)
    target_include_directories(csharp_peer PRIVATE ${sulco_SOURCE_DIR}/tests)
    target_link_libraries(csharp_peer PRIVATE sulco_core sulco_warnings)
    target_link_options(csharp_peer PRIVATE LINKER:--exclude-libs,ALL)
    set_target_properties(csharp_peer PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${sulco_csharp_dir})
    sulco_add_assembly(csharp_race Race.csproj sulco_csharp ${sulco_csharp_dir}/Sulco.dll)
endif()

list(JOIN sulco_dotnet_environment "' '" variables)
set(environment "'${variables}' LD_LIBRARY_PATH='$<TARGET_FILE_DIR:sulco_c>'")
set(race "'${sulco_csharp_dir}/Race.dll'")
add_script_runner(mono "${environment} '${SULCO_MONO}' ${race}" csharp_race csharp_peer sulco_c)
add_script_runner(dotnet "${environment} '${SULCO_DOTNET}' exec \
--runtimeconfig '${sulco_SOURCE_DIR}/tests/csharp/runtimeconfig.json' ${race}" csharp_race csharp_peer sulco_c)
set(runners "${runners}" PARENT_SCOPE)
