# Settings for the project's own programs. None of them reaches a user of the library.
option(SULCO_WERROR "Treat warnings as errors" OFF)

# Where `./run` installs what apt does not have.
if(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
    set(sulco_cache_dir $ENV{XDG_CACHE_HOME}/sulco)
else()
    set(sulco_cache_dir $ENV{HOME}/.cache/sulco)
endif()

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(SULCO_FUZZ)
    if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
        message(FATAL_ERROR "SULCO_FUZZ needs Clang: configure with -DCMAKE_CXX_COMPILER=clang++")
    endif()
    string(APPEND CMAKE_CXX_FLAGS
        " -fsanitize=address,undefined,float-cast-overflow,fuzzer-no-link -fno-sanitize-recover=all -gline-tables-only"
        " -D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST")
endif()

# Link sulco_warnings to every target that the project compiles.
add_library(sulco_warnings INTERFACE)
if(MSVC)
    target_compile_options(sulco_warnings INTERFACE /utf-8 /bigobj /Zc:preprocessor)
    target_compile_definitions(sulco_warnings INTERFACE _CRT_SECURE_NO_WARNINGS _CRT_NONSTDC_NO_WARNINGS)
else()
    target_compile_options(sulco_warnings INTERFACE
        -Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${SULCO_WERROR}>:-Werror>)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 22)
    # doctest names its cases with __COUNTER__.
    target_compile_options(sulco_warnings INTERFACE -Wno-c2y-extensions)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    # Under a sanitizer, GCC takes a variant's unused alternatives for uninitialised reads.
    target_compile_options(sulco_warnings INTERFACE -Wno-maybe-uninitialized)
endif()

# Link sulco_no_exceptions to compile as most game engines do.
add_library(sulco_no_exceptions INTERFACE)
if(NOT MSVC)
    target_compile_options(sulco_no_exceptions INTERFACE -fno-exceptions -fno-rtti)
endif()

# Link sulco_unoptimised where the code only has to compile, or runs for a moment.
add_library(sulco_unoptimised INTERFACE)
if(NOT MSVC)
    target_compile_options(sulco_unoptimised INTERFACE -O0)
endif()

# Link sulco_self_contained to a shared library that must load where this compiler's runtime is not installed.
# For MSVC, set CMAKE_MSVC_RUNTIME_LIBRARY to MultiThreaded.
add_library(sulco_self_contained INTERFACE)
if(MINGW)
    target_link_options(sulco_self_contained INTERFACE -static)
elseif(LINUX AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    target_link_options(sulco_self_contained INTERFACE -static-libstdc++ -static-libgcc)
endif()

find_package(Threads REQUIRED)

# Compiles a target's sources as one translation unit, so that sulco's templates are instantiated once.
function(sulco_unity target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# The folders directly under the current source folder.
function(sulco_subfolders result)
    file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
    list(FILTER entries EXCLUDE REGEX "\\.")
    set(${result} ${entries} PARENT_SCOPE)
endfunction()
