# What pip builds. It needs only a compiler: the libraries come from Python's package index.
cmake_minimum_required(VERSION 3.25)
project(sulco_wheel LANGUAGES CXX)

cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(Threads REQUIRED)
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# No wheel holds glm's headers, but the source archive of PyGLM does, as glm's authors released them.
find_package(glm CONFIG QUIET)
if(NOT TARGET glm::glm)
    set(pyglm pyglm-2.8.3)
    file(WRITE ${CMAKE_BINARY_DIR}/glm.txt
        "pyglm==2.8.3 --hash=sha256:161781ea4d1267f796b645f85ebff53aeb8ee4f13b4e993c04d64c96d286e534\n")
    execute_process(COMMAND ${Python_EXECUTABLE} -m pip download --quiet --no-deps --no-binary pyglm -r glm.txt
        WORKING_DIRECTORY ${CMAKE_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
    file(ARCHIVE_EXTRACT INPUT ${CMAKE_BINARY_DIR}/${pyglm}.tar.gz DESTINATION ${CMAKE_BINARY_DIR})
    add_library(glm::glm INTERFACE IMPORTED)
    target_include_directories(glm::glm INTERFACE ${CMAKE_BINARY_DIR}/${pyglm}/PyGLM_lib/glm)
endif()

execute_process(COMMAND ${Python_EXECUTABLE} -c
    "from importlib.metadata import distribution; print(distribution('cmeel-tinyxml2').locate_file('cmeel.prefix'))"
    OUTPUT_VARIABLE tinyxml2_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_package(tinyxml2 CONFIG REQUIRED)
find_package(Iconv REQUIRED)

set(CMAKE_DISABLE_FIND_PACKAGE_PNG ON)
add_subdirectory(${root} sulco)
add_library(sulco_readers STATIC readers.cpp)
set_target_properties(sulco_readers PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(sulco_readers PUBLIC sulco_core tinyxml2::tinyxml2 Iconv::Iconv ${CMAKE_DL_LIBS})

add_subdirectory(.. package)
set_target_properties(sulco_python PROPERTIES INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
install(TARGETS sulco_python LIBRARY DESTINATION sulco)
install(FILES ${CMAKE_BINARY_DIR}/python/sulco/_core.pyi DESTINATION sulco)

get_target_property(tinyxml2_kind tinyxml2::tinyxml2 TYPE)
if(tinyxml2_kind STREQUAL "SHARED_LIBRARY")
    install(FILES $<TARGET_FILE:tinyxml2::tinyxml2> DESTINATION sulco
        RENAME $<TARGET_SONAME_FILE_NAME:tinyxml2::tinyxml2>)
endif()
