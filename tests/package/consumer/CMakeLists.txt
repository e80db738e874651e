# A user's project. With SULCO_URL it fetches sulco from there, and without it finds an installed one.
cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

function(read_settings result)
    set(settings)
    foreach(name CMAKE_BUILD_TYPE CMAKE_CXX_FLAGS CMAKE_CXX_STANDARD CMAKE_CXX_EXTENSIONS CMAKE_PREFIX_PATH
            CMAKE_MODULE_PATH CMAKE_RUNTIME_OUTPUT_DIRECTORY BUILD_SHARED_LIBS BUILD_TESTING)
        string(APPEND settings "${name}=${${name}} ")
    endforeach()
    set(${result} "${settings}" PARENT_SCOPE)
endfunction()

read_settings(before)
if(SULCO_URL)
    include(FetchContent)
    FetchContent_Declare(sulco GIT_REPOSITORY ${SULCO_URL} GIT_TAG main)
    FetchContent_MakeAvailable(sulco)

    get_property(targets DIRECTORY ${sulco_SOURCE_DIR} PROPERTY BUILDSYSTEM_TARGETS)
    get_property(folders DIRECTORY ${sulco_SOURCE_DIR} PROPERTY SUBDIRECTORIES)
    list(REMOVE_ITEM targets sulco_avx2)  # only on x86-64
    if(NOT targets STREQUAL "sulco;sulco_core;sulco_readers" OR folders)
        message(FATAL_ERROR "As a dependency, sulco added ${targets} ${folders}")
    endif()
else()
    find_package(sulco 1.0 REQUIRED COMPONENTS io)
endif()
read_settings(after)

get_target_property(options sulco::sulco INTERFACE_COMPILE_OPTIONS)
get_target_property(definitions sulco::sulco INTERFACE_COMPILE_DEFINITIONS)
if(NOT before STREQUAL after OR options OR definitions)
    message(FATAL_ERROR "sulco changed its user's settings: ${after} ${options} ${definitions}")
endif()

add_executable(top_speed top_speed.cpp)
target_link_libraries(top_speed PRIVATE sulco::sulco)

add_executable(reads_files reads_files.cpp)
target_link_libraries(reads_files PRIVATE sulco::io)

add_executable(drive EXCLUDE_FROM_ALL drive.cpp)
target_link_libraries(drive PRIVATE sulco::compiled)

add_executable(reads_files_compiled EXCLUDE_FROM_ALL reads_files.cpp)
target_link_libraries(reads_files_compiled PRIVATE sulco::compiled)
