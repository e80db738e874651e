# The built `sulco` program, run as a user runs it.
if(WIN32)
    return()  # These start it through a POSIX shell. tests/windows has its own.
elseif(NOT TARGET sulco_program)
    sulco_skip_test(program program "what the sulco program needs is not installed")
    return()
endif()

find_package(nlohmann_json CONFIG REQUIRED)
sulco_add_doctests(${CMAKE_CURRENT_SOURCE_DIR} SUITE program
    NEEDS sulco::compiled nlohmann_json::nlohmann_json)
target_compile_definitions(program_tests PRIVATE
    SULCO_PROGRAM="$<TARGET_FILE:sulco_program>" SULCO_SAMPLES_DIR="${sulco_SOURCE_DIR}/tests/io/files")
add_dependencies(program_tests sulco_program)
