# What stands in for the suites `program` and `godot` in the build for Windows. `./run test windows` runs it.
if(NOT WIN32 OR NOT CMAKE_CROSSCOMPILING)
    return()
endif()

sulco_add_test(windows_program SUITE program DEPENDS sulco_program
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/program.sh $<TARGET_FILE:sulco_program> ${sulco_SOURCE_DIR}/tests/io/files)

if(TARGET sulco_extension)
    set(extension ${sulco_SOURCE_DIR}/bindings/godot/extension)
    add_executable(load_addon load_addon.cpp ${extension}/neighbour.cpp)
    target_include_directories(load_addon PRIVATE ${extension})
    target_link_libraries(load_addon PRIVATE sulco_core sulco_warnings sulco_unoptimised)
    sulco_add_test(windows_addon SUITE godot DEPENDS load_addon sulco_godot COMMAND
        bash ${CMAKE_CURRENT_SOURCE_DIR}/addon.sh $<TARGET_FILE:load_addon> $<TARGET_FILE_DIR:sulco_extension>)
endif()
