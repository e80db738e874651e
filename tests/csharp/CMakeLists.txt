# Sulco.dll, under Mono and under .NET.
find_program(SULCO_MONO mono)
if(NOT TARGET sulco_csharp OR NOT SULCO_MONO OR NOT LINUX OR CMAKE_CROSSCOMPILING OR NOT SULCO_INSTALL)
    sulco_skip_test(csharp csharp "it needs the .NET SDK and Mono on Linux, and SULCO_INSTALL")
    return()
endif()

sulco_add_assembly(csharp_tests Tests.csproj sulco_csharp ${sulco_csharp_dir}/Sulco.dll)
set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(built sulco_csharp sulco_c c_reference)
set(tests ${sulco_csharp_dir}/Tests.dll $<TARGET_FILE:c_reference>)

sulco_add_test(csharp_mono SUITE csharp DEPENDS csharp_tests ${built} COMMAND ${SULCO_MONO} ${tests})
sulco_add_test(csharp_dotnet SUITE csharp
    COMMAND ${SULCO_DOTNET} exec --runtimeconfig ${here}/runtimeconfig.json ${tests})
sulco_add_test(csharp_archive SUITE csharp
    COMMAND bash ${here}/from_archive.sh ${sulco_SOURCE_DIR} ${sulco_BINARY_DIR} ${SULCO_DOTNET})
sulco_add_test(unity_package SUITE csharp
    COMMAND bash ${here}/unity_package.sh ${sulco_SOURCE_DIR} ${sulco_csharp_dir}/Sulco.dll $<TARGET_FILE:sulco_c>)

set_property(TEST csharp_mono csharp_dotnet csharp_archive PROPERTY ENVIRONMENT ${sulco_dotnet_environment})
set_property(TEST csharp_mono csharp_dotnet APPEND PROPERTY ENVIRONMENT LD_LIBRARY_PATH=$<TARGET_FILE_DIR:sulco_c>)
