# The Python package, laid out in <build>/python for PYTHONPATH. It needs a Python_EXECUTABLE that has nanobind and
# NumPy: by default the one that `./run test python` sets up. pip builds it through wheel/CMakeLists.txt.
if(NOT Python_EXECUTABLE AND NOT SKBUILD)
    if(CMAKE_CROSSCOMPILING OR NOT EXISTS ${sulco_cache_dir}/python/bin/python)
        return()
    endif()
    set(Python_EXECUTABLE ${sulco_cache_dir}/python/bin/python)
endif()
find_package(Python 3.11 QUIET COMPONENTS Interpreter Development.Module)
if(Python_FOUND)
    execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
        OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    find_package(nanobind 3 CONFIG QUIET)
endif()
if(NOT nanobind_FOUND OR NOT TARGET sulco_readers)
    return()
endif()

set(package ${CMAKE_BINARY_DIR}/python/sulco)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS native/*.cpp)
nanobind_add_module(sulco_python NB_SUPPRESS_WARNINGS ${sources})
set_target_properties(nanobind-static PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(sulco_python PRIVATE native)
target_link_libraries(sulco_python PRIVATE sulco_readers Threads::Threads
    $<TARGET_NAME_IF_EXISTS:sulco_warnings>)
if(SKBUILD OR "$ENV{CI}" STREQUAL "true")
    # Where all is built only once, two large units take half as long.
    set_target_properties(sulco_python PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)
    set_source_files_properties(native/mujoco.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
if(LINUX)
    # Keeps the library's symbols from meeting those of another build in the same process.
    target_link_options(sulco_python PRIVATE LINKER:--exclude-libs,ALL)
endif()
set_target_properties(sulco_python PROPERTIES
    OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY $<1:${package}> INTERPRETER ${Python_EXECUTABLE})

# Links, so that an edit of the Python needs no build.
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/sulco sulco/*.py sulco/py.typed)
file(GLOB old_links ${package}/*.py)
file(REMOVE ${package}/py.typed ${old_links})
file(MAKE_DIRECTORY ${package})
foreach(module IN LISTS modules)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/sulco/${module} ${package}/${module} SYMBOLIC COPY_ON_ERROR)
endforeach()

add_custom_command(TARGET sulco_python POST_BUILD
    COMMAND Python::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/write_stubs.py ${package})
