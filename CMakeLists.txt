cmake_minimum_required(VERSION 3.25)

file(STRINGS include/sulco/core/version.hpp sulco_version_parts REGEX "^#define SULCO_VERSION_")
list(TRANSFORM sulco_version_parts REPLACE ".* " "")
list(JOIN sulco_version_parts . sulco_version)
project(sulco VERSION ${sulco_version} LANGUAGES CXX
    DESCRIPTION "Articulated vehicles on deformable soil, in any engine")

# As a dependency, sulco adds its INTERFACE targets and nothing else.
option(SULCO_EXAMPLES "Build the sulco program and the examples" ${PROJECT_IS_TOP_LEVEL})
option(SULCO_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SULCO_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(SULCO_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)
option(SULCO_INSTALL "Make install and CPack rules" ${PROJECT_IS_TOP_LEVEL})

include(cmake/header_libraries.cmake)
sulco_find_or_fetch(glm glm::glm https://github.com/g-truc/glm.git 1.0.1)

add_library(sulco INTERFACE)
add_library(sulco::sulco ALIAS sulco)
target_compile_features(sulco INTERFACE cxx_std_20)
target_include_directories(sulco INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(sulco INTERFACE $<BUILD_INTERFACE:glm::glm>)

if(SULCO_EXAMPLES OR SULCO_TESTS OR SULCO_BENCHMARKS OR SULCO_FUZZ)
    include(cmake/own_targets.cmake)
    include(cmake/suites.cmake)
    include(cmake/engines.cmake)
endif()

# Each of these exists only where its libraries do.
set(sulco_target_scope GLOBAL)
include(cmake/targets/io.cmake)
include(cmake/targets/jolt.cmake)
include(cmake/targets/chrono.cmake)

if(SULCO_INSTALL)
    include(cmake/install.cmake)
endif()
if(SULCO_EXAMPLES)
    add_subdirectory(examples)
endif()
if(SULCO_TESTS)
    add_subdirectory(tests)
endif()
if(SULCO_FUZZ)
    add_subdirectory(tests/fuzz)
endif()
if(SULCO_BENCHMARKS AND EXISTS ${PROJECT_SOURCE_DIR}/benchmarks/CMakeLists.txt)
    add_subdirectory(benchmarks)
endif()
