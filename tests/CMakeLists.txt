sulco_find_or_fetch(doctest doctest::doctest https://github.com/doctest/doctest.git v2.4.11)

add_library(sulco_test_main STATIC main.cpp)
target_include_directories(sulco_test_main PUBLIC .)
target_compile_definitions(sulco_test_main
    PUBLIC SULCO_DATA_DIR="${SULCO_DATA_DIR}" DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
target_link_libraries(sulco_test_main
    PUBLIC sulco::sulco doctest::doctest sulco_warnings Threads::Threads PRIVATE sulco_unoptimised)

# The stored files as functions, so that platforms without a file system read them too.
file(GLOB stored_files CONFIGURE_DEPENDS stored/*.sulco)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${stored_files})
foreach(file IN LISTS stored_files)
    cmake_path(GET file STEM name)
    file(READ ${file} content HEX)
    string(REGEX REPLACE "(..)" "0x\\1," content "${content}")
    string(APPEND stored_functions "inline auto ${name}() { return bytes_of({${content}}); }\n")
endforeach()
configure_file(stored/stored_files.hpp.in generated/stored_files.hpp @ONLY)
target_include_directories(sulco_test_main SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/generated)

# A folder that needs more than glm is a suite of its own. All others make up the suite `core`.
set(io_needs sulco::io)
set(jolt_needs sulco::jolt)
set(chrono_needs sulco::chrono Chrono::ChronoModels_robot)
foreach(engine mujoco bullet ode box2d)
    set(${engine}_needs engine::${engine})
endforeach()

sulco_subfolders(folders)
list(REMOVE_ITEM folders fuzz stored)
foreach(folder IN LISTS folders)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        add_subdirectory(${folder})
    elseif(DEFINED ${folder}_needs)
        sulco_add_doctests(${folder} SUITE ${folder} NEEDS ${${folder}_needs})
    else()
        sulco_add_doctests(${folder} SUITE core)
        if(TARGET ${folder}_tests)
            target_compile_options(${folder}_tests PRIVATE -UNDEBUG)
        endif()
    endif()
endforeach()
