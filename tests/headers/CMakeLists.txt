# Each header compiles alone: those of the core without exceptions or RTTI, the others where their library is.
# To save minutes, the standard library and glm are precompiled, and the bodies, the details and the engines'
# headers left out, unless:
option(SULCO_BARE_HEADERS "Test each header, the engines' too, with nothing included before it" OFF)

file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${sulco_SOURCE_DIR}/include
    ${sulco_SOURCE_DIR}/include/*.hpp)
if(NOT SULCO_BARE_HEADERS)
    list(FILTER headers EXCLUDE REGEX "/(detail|impl)/")
endif()

foreach(header IN LISTS headers)
    set(library sulco)
    if(header MATCHES "^sulco/engines/(jolt|chrono|mujoco)")
        set(library ${CMAKE_MATCH_1})
    elseif(header MATCHES "^sulco/io/")
        set(library io)
    endif()
    file(CONFIGURE OUTPUT ${header}.cpp CONTENT "#include \"${header}\"\n")
    list(APPEND ${library}_units ${CMAKE_CURRENT_BINARY_DIR}/${header}.cpp)
    file(STRINGS ${sulco_SOURCE_DIR}/include/${header} includes REGEX "^#include <([a-z_]+|glm/.*)>")
    list(APPEND common_includes ${includes})
endforeach()
list(REMOVE_DUPLICATES common_includes)
list(TRANSFORM common_includes REPLACE "^#include (<.*>).*" "\\1")

set(libraries sulco io)
if(SULCO_BARE_HEADERS)
    list(APPEND libraries jolt chrono mujoco)
endif()
foreach(library IN LISTS libraries)
    if(NOT TARGET sulco::${library})
        continue()
    endif()
    add_library(${library}_headers OBJECT ${${library}_units})
    target_link_libraries(${library}_headers PRIVATE sulco::${library})
    sulco_add_compile_test(${library}_headers headers)
    if(NOT SULCO_BARE_HEADERS)
        target_compile_definitions(${library}_headers PRIVATE SULCO_COMPILED)
        target_precompile_headers(${library}_headers PRIVATE ${common_includes})
    endif()
endforeach()
target_link_libraries(sulco_headers PRIVATE sulco_no_exceptions)

add_library(host_macros OBJECT host_macros.cpp)
target_link_libraries(host_macros PRIVATE sulco::sulco sulco_no_exceptions)
sulco_add_compile_test(host_macros headers)

foreach(check umbrella cycles)
    sulco_add_test(${check} SUITE headers
        COMMAND ${CMAKE_COMMAND} -Dinclude_dir=${sulco_SOURCE_DIR}/include -P ${CMAKE_CURRENT_SOURCE_DIR}/${check}.cmake)
endforeach()

# With the project's compiler, and each Clang that is installed beside it.
if(NOT MSVC AND NOT CMAKE_CROSSCOMPILING)
    cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH compilers_dir)
    file(GLOB clangs ${compilers_dir}/clang++-*)
    set(compilers ${CMAKE_CXX_COMPILER} ${clangs})
    list(REMOVE_DUPLICATES compilers)
    foreach(compiler IN LISTS compilers)
        cmake_path(GET compiler FILENAME name)
        sulco_add_test(fast_math_${name} SUITE headers
            COMMAND ${CMAKE_COMMAND} -Dcompiler=${compiler} -Dinclude_dir=${sulco_SOURCE_DIR}/include
            -Dprogram=${CMAKE_CURRENT_BINARY_DIR}/fast_math_${name} -P ${CMAKE_CURRENT_SOURCE_DIR}/fast_math.cmake)
    endforeach()
endif()
