# A suite is a ctest label and a target, suite_<name>, that builds all its tests need.
if(SULCO_TESTS)
    enable_testing()
endif()

set(SULCO_DATA_DIR ${PROJECT_SOURCE_DIR}/../shared/data
    CACHE PATH "Measured soils, maps and rovers by others. The tests that read them are skipped without it")
set(SULCO_TEST_SECONDS 900 CACHE STRING "After which a test program is stopped")
set(SULCO_DOCTEST_FLAGS "" CACHE STRING "For each doctest program")

# sulco_add_test(<name> SUITE <suite> COMMAND <command>... [DEPENDS <target>...])
function(sulco_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "SUITE" "COMMAND;DEPENDS")
    if(NOT SULCO_TESTS)
        return()
    endif()
    add_test(NAME ${name} COMMAND ${arg_COMMAND})
    set_tests_properties(${name} PROPERTIES LABELS ${arg_SUITE} TIMEOUT ${SULCO_TEST_SECONDS})
    if(NOT TARGET suite_${arg_SUITE})
        add_custom_target(suite_${arg_SUITE})
    endif()
    if(arg_DEPENDS)
        add_dependencies(suite_${arg_SUITE} ${arg_DEPENDS})
    endif()
endfunction()

# A test that says why it cannot run. With CI=true it fails instead.
function(sulco_skip_test name suite reason)
    sulco_add_test(${name} SUITE ${suite} COMMAND
        ${CMAKE_COMMAND} "-Dwhat=${name} (suite ${suite}): ${reason}" -P ${sulco_SOURCE_DIR}/cmake/skip.cmake)
    if(SULCO_TESTS)
        set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "skipped: ")
    endif()
endfunction()

# A test that passes when a target compiles. Nothing else builds that target.
function(sulco_add_compile_test target suite)
    set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF EXCLUDE_FROM_ALL ON)
    target_link_libraries(${target} PRIVATE sulco_warnings sulco_unoptimised)
    sulco_add_test(${target} SUITE ${suite}
        COMMAND ${CMAKE_COMMAND} --build ${CMAKE_BINARY_DIR} --config $<CONFIG> --target ${target})
    set_tests_properties(${target} PROPERTIES RESOURCE_LOCK build_tree)
endfunction()

# sulco_add_doctests(<folder> SUITE <suite> [NEEDS <target>...] [OPTIMISED])
# Makes the program <name>_tests of a folder's *_test.cpp. It is skipped if a target that it needs is missing.
# Most spend their time in the compiled library, so their own code is optimised only where that is asked for.
function(sulco_add_doctests folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "OPTIMISED" "SUITE" "NEEDS")
    cmake_path(ABSOLUTE_PATH folder)
    cmake_path(GET folder FILENAME name)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    if(NOT sources)
        return()
    endif()
    foreach(needed IN LISTS arg_NEEDS)
        if(NOT TARGET ${needed})
            sulco_skip_test(${name} ${arg_SUITE} "what ${needed} needs is not installed")
            return()
        endif()
    endforeach()
    add_executable(${name}_tests ${sources})
    sulco_unity(${name}_tests)
    target_link_libraries(${name}_tests PRIVATE sulco_test_main ${arg_NEEDS})
    if(NOT arg_OPTIMISED)
        target_link_libraries(${name}_tests PRIVATE sulco_unoptimised)
    endif()
    sulco_add_test(${name} SUITE ${arg_SUITE} COMMAND ${name}_tests ${SULCO_DOCTEST_FLAGS} DEPENDS ${name}_tests)
    if(NOT name STREQUAL arg_SUITE)
        # The folder is a smaller suite of its own.
        set_property(TEST ${name} APPEND PROPERTY LABELS ${name})
        add_custom_target(suite_${name} DEPENDS ${name}_tests)
    endif()
endfunction()
