# The target sulco_godot puts a whole Godot project together in <build>/godot: the demo, and the add-on with its
# libraries.
find_program(SULCO_GODOT NAMES godot4 godot HINTS $ENV{XDG_CACHE_HOME}/sulco/godot/bin $ENV{HOME}/.cache/sulco/godot/bin
    DOC "Godot 4.5 or later")
if(NOT SULCO_GODOT OR NOT (LINUX OR WIN32) OR NOT TARGET sulco::io)
    return()
endif()
execute_process(COMMAND ${SULCO_GODOT} --version OUTPUT_VARIABLE version ERROR_QUIET)
if(NOT version MATCHES "^4\\.([5-9]|[1-9][0-9])")
    return()
endif()

set(project_folder ${PROJECT_BINARY_DIR}/godot)

add_custom_command(OUTPUT gdextension_interface.h
    COMMAND ${SULCO_GODOT} --headless --quiet --dump-gdextension-interface DEPENDS ${SULCO_GODOT})
add_custom_target(godot_generated DEPENDS gdextension_interface.h)

# Listing the extension makes its classes known before the scripts that use them are first imported.
file(WRITE ${project_folder}/.godot/extension_list.cfg "res://addons/sulco/sulco.gdextension\n")
add_custom_target(sulco_godot ALL
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/project ${project_folder})

function(add_addon_library target source)
    add_library(${target} MODULE ${source})
    target_include_directories(${target} PRIVATE extension)
    target_link_libraries(${target} PRIVATE ${ARGN} sulco_core sulco_warnings)
    set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON PREFIX lib
        LIBRARY_OUTPUT_DIRECTORY $<1:${project_folder}/addons/sulco/bin>)
    if(LINUX)
        # Its copy of sulco must not meet that of another extension.
        target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL)
    endif()
    add_dependencies(sulco_godot ${target})
endfunction()

add_addon_library(sulco_extension extension/extension.cpp $<TARGET_LINKER_FILE:sulco_readers> sulco::io)
target_sources(sulco_extension PRIVATE extension/neighbour.cpp)
target_include_directories(sulco_extension SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(sulco_extension godot_generated sulco_readers)

add_addon_library(sulco_backend_sulco backends/sulco.cpp)
if(TARGET sulco::jolt)
    add_addon_library(sulco_backend_jolt backends/jolt.cpp sulco::jolt)
endif()
if(TARGET sulco::chrono)
    add_addon_library(sulco_backend_chrono backends/chrono.cpp sulco::chrono)
endif()
