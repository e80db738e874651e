# sulco_bench races simulations against each other and reports. Each runs in a program of its own, a runner.
# No runner is built by default: the tests only compile and link them, unoptimised.
find_package(nlohmann_json CONFIG QUIET)
if(NOT (UNIX AND TARGET sulco::io AND nlohmann_json_FOUND))
    sulco_skip_test(benchmarks benchmarks "they need POSIX, nlohmann-json and what sulco::io needs")
    return()
endif()

add_library(bench_settings INTERFACE)
target_include_directories(bench_settings INTERFACE . ../tests)
target_compile_definitions(bench_settings INTERFACE BENCH_CHRONO_DATA="${CHRONO_DATA_DIR}")
target_link_libraries(bench_settings INTERFACE sulco::sulco sulco_warnings Threads::Threads)

# add_runner(<name> SOURCES <file>... [NEEDS <target>...] [UNTESTED])
# Makes sulco_bench_<name>, which is an empty target if something that it needs is missing.
function(add_runner name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "UNTESTED" "" "SOURCES;NEEDS")
    set(target sulco_bench_${name})
    foreach(needed IN LISTS arg_NEEDS)
        if(NOT TARGET ${needed})
            add_custom_target(${target})
            if(NOT arg_UNTESTED)
                sulco_skip_test(${target} benchmarks "what ${needed} needs is not installed")
            endif()
            return()
        endif()
    endforeach()
    list(TRANSFORM arg_SOURCES PREPEND runners/)
    add_executable(${target} EXCLUDE_FROM_ALL ${arg_SOURCES})
    target_link_libraries(${target} PRIVATE bench_settings ${arg_NEEDS})
    set(runners "${runners} ${name}" PARENT_SCOPE)
    if(SULCO_TESTS AND NOT arg_UNTESTED)
        add_executable(${target}_builds ${arg_SOURCES})
        target_link_libraries(${target}_builds PRIVATE bench_settings ${arg_NEEDS})
        sulco_add_compile_test(${target}_builds benchmarks)
    endif()
endfunction()

# add_script_runner(<name> <shell command> <dependency>...)
# Makes sulco_bench_<name> of a command, if the first dependency exists.
function(add_script_runner name command)
    add_custom_target(sulco_bench_${name})
    if(NOT TARGET ${ARGV2})
        return()
    endif()
    add_dependencies(sulco_bench_${name} ${ARGN})
    file(GENERATE OUTPUT $<TARGET_FILE_DIR:sulco_bench>/sulco_bench_${name}
        CONTENT "#!/bin/sh\nexec env ${command} \"$@\"\n" FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
    set(runners "${runners} ${name}" PARENT_SCOPE)
endfunction()

add_runner(world SOURCES world.cpp heap.cpp NEEDS sulco::compiled)

# The kernel's runner counts and times the instructions that the compiled library chooses on this machine.
add_library(widest_lanes INTERFACE)
include(CheckCXXSourceRuns)
check_cxx_source_runs([[int main() { return __builtin_cpu_supports("avx2") ? 0 : 1; }]] SULCO_HOST_HAS_AVX2)
if(SULCO_HOST_HAS_AVX2)
    target_compile_options(widest_lanes INTERFACE -mavx2)
endif()
add_runner(kernel SOURCES kernel.cpp NEEDS widest_lanes)
target_compile_options(sulco_bench_kernel PRIVATE -ffp-contract=off)

add_runner(chrono SOURCES chrono.cpp NEEDS sulco_core sulco::chrono Chrono::ChronoModels_robot)
add_runner(jolt SOURCES jolt.cpp NEEDS sulco_core sulco::jolt)
add_runner(mujoco SOURCES mujoco.cpp NEEDS sulco::mujoco)
add_runner(scm SOURCES scm.cpp UNTESTED
    NEEDS Chrono::Chrono_vehicle Chrono::ChronoModels_robot Chrono::ChronoModels_vehicle)

add_script_runner(python "PYTHONPATH='${PROJECT_BINARY_DIR}/python' '$<TARGET_PROPERTY:sulco_python,INTERPRETER>' \
'${CMAKE_CURRENT_SOURCE_DIR}/runners/python.py'" sulco_python)
add_subdirectory(csharp)

add_runner(plain SOURCES header_only.cpp heap.cpp UNTESTED)
add_runner(native SOURCES header_only.cpp heap.cpp UNTESTED)
target_compile_options(sulco_bench_plain PRIVATE -O2 -UNDEBUG)
target_compile_options(sulco_bench_native PRIVATE -O2 -DNDEBUG -march=native -ffp-contract=fast)
set_target_properties(sulco_bench_plain sulco_bench_native PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

set(include_folders "$<TARGET_PROPERTY:sulco::sulco,INTERFACE_INCLUDE_DIRECTORIES>")
string(JOIN " " compile_command
    "'${CMAKE_CXX_COMPILER}' -std=c++20 -O2 -I'$<JOIN:${include_folders},' -I'>'"
    "'${PROJECT_SOURCE_DIR}/examples/drive.cpp' -o '${CMAKE_CURRENT_BINARY_DIR}/drive'")
set(libraries "'$<TARGET_FILE:sulco_core>'")
if(TARGET sulco_avx2)
    string(APPEND libraries " '$<TARGET_FILE:sulco_avx2>'")
endif()

file(GLOB sources CONFIGURE_DEPENDS main.cpp driver/*.cpp suite/*.cpp)
add_executable(sulco_bench ${sources})
sulco_unity(sulco_bench)
add_dependencies(sulco_bench sulco_core)
target_link_libraries(sulco_bench PRIVATE bench_settings nlohmann_json::nlohmann_json sulco_unoptimised)
target_compile_definitions(sulco_bench PRIVATE
    BENCH_RUNNERS="${runners}"
    BENCH_RUNNER_PREFIX="$<TARGET_FILE_DIR:sulco_bench>/sulco_bench_"
    BENCH_ARCHITECTURE="${CMAKE_SYSTEM_PROCESSOR}"
    BENCH_COMPILER_NAME="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
    BENCH_COMPILED_FLAGS="-DSULCO_COMPILED ${libraries}"
    BENCH_COMPILE_COMMAND="${compile_command}")
sulco_add_test(sulco_bench SUITE benchmarks COMMAND sulco_bench --help DEPENDS sulco_bench)
