sulco_find_or_fetch(doctest doctest::doctest https://github.com/doctest/doctest.git v2.4.11)

# The core's tests run on a second build of the library: with asserts, and on the lanes of a plain -O2.
# On Windows they run on the build that is shipped, and under AddressSanitizer the first has its asserts.
string(REGEX MATCH "-fsanitize=address" address_sanitizer "${CMAKE_CXX_FLAGS}")
if(WIN32 OR address_sanitizer)
    add_library(sulco_checked INTERFACE)
    target_link_libraries(sulco_checked INTERFACE sulco_core)
else()
    sulco_add_library(sulco_checked ${sulco_sources_dir})
    target_compile_options(sulco_checked PUBLIC -UNDEBUG)
    target_link_libraries(sulco_checked PRIVATE sulco_warnings sulco_no_exceptions)
    set_target_properties(sulco_checked PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endif()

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

add_executable(write_snapshots EXCLUDE_FROM_ALL stored/write.cpp)
target_include_directories(write_snapshots PRIVATE .)
target_link_libraries(write_snapshots PRIVATE sulco_core sulco_warnings sulco_unoptimised)
add_custom_target(store_snapshots COMMAND write_snapshots ${CMAKE_CURRENT_SOURCE_DIR}/stored)

# A folder that needs more than glm is a suite of its own. All others make up the suite `core`.
set(jolt_needs sulco::jolt sulco_core)
set(chrono_needs sulco::chrono Chrono::ChronoModels_robot sulco::io sulco::compiled)
set(mujoco_needs sulco::mujoco sulco_core)
foreach(engine bullet ode box2d)
    set(${engine}_needs engine::${engine} sulco_core)
endforeach()

sulco_subfolders(folders)
list(REMOVE_ITEM folders fuzz stored)
foreach(folder IN LISTS folders)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        add_subdirectory(${folder})
    elseif(DEFINED ${folder}_needs)
        sulco_add_doctests(${folder} SUITE ${folder} NEEDS ${${folder}_needs})
    elseif(folder STREQUAL "smoke" AND NOT address_sanitizer)
        # The one that stays header-only.
        sulco_add_doctests(smoke SUITE core OPTIMISED)
        target_compile_options(smoke_tests PRIVATE -UNDEBUG)
    else()
        sulco_add_doctests(${folder} SUITE core NEEDS sulco_checked)
    endif()
endforeach()
