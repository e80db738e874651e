sulco_add_doctests(${CMAKE_CURRENT_SOURCE_DIR} SUITE io NEEDS sulco::io sulco::compiled)
if(NOT TARGET io_tests)
    return()
endif()

find_program(SULCO_XACRO xacro HINTS $ENV{XDG_CACHE_HOME}/sulco/xacro/bin $ENV{HOME}/.cache/sulco/xacro/bin)
if(WIN32)
    # Windows expands no xacro.
elseif(SULCO_XACRO)
    target_compile_definitions(io_tests PRIVATE SULCO_XACRO="${SULCO_XACRO}")
else()
    sulco_skip_test(xacro io "the xacro program is not installed")
endif()

# Header-only, and without the optional libraries.
sulco_add_doctests(bare SUITE io NEEDS sulco::io)
target_compile_definitions(bare_tests PRIVATE SULCO_NO_GDAL SULCO_NO_OPENEXR SULCO_NO_ASSIMP)

foreach(target io_tests bare_tests)
    target_compile_definitions(${target} PRIVATE SULCO_SAMPLES_DIR="${CMAKE_CURRENT_SOURCE_DIR}/files")
endforeach()
