# Finds the engines that the project's own tests, examples and benchmarks run against:
# Jolt::Jolt, Chrono::*, mujoco::mujoco, and engine::bullet, engine::ode, engine::box2d.
option(SULCO_ENGINES "Look for physics engines to test against" ON)
if(NOT SULCO_ENGINES)
    return()
endif()

set(SULCO_ENGINES_DIR ${sulco_cache_dir}/engines CACHE PATH "A conda prefix with Jolt, Chrono and MuJoCo")

# The prefix also holds versions of tinyxml2 and tinyobjloader that differ from the system's. So it never joins
# CMAKE_PREFIX_PATH, and a target sees of its include folder only the named subfolders, through links.
function(sulco_narrow_includes target)
    get_target_property(folders ${target} INTERFACE_INCLUDE_DIRECTORIES)
    list(TRANSFORM folders REPLACE "/$" "")
    if(NOT ${SULCO_ENGINES_DIR}/include IN_LIST folders)
        return()
    endif()
    set(links ${PROJECT_BINARY_DIR}/engine_headers)
    file(MAKE_DIRECTORY ${links})
    foreach(subfolder IN LISTS ARGN)
        file(CREATE_LINK ${SULCO_ENGINES_DIR}/include/${subfolder} ${links}/${subfolder} SYMBOLIC)
    endforeach()
    list(REMOVE_ITEM folders ${SULCO_ENGINES_DIR}/include)
    list(PREPEND folders ${links})
    set_target_properties(${target} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${folders}")
endfunction()

if(NOT TARGET Jolt::Jolt)
    find_package(Jolt CONFIG QUIET HINTS ${SULCO_ENGINES_DIR})
    if(TARGET Jolt::Jolt)
        sulco_narrow_includes(Jolt::Jolt Jolt)
    endif()
endif()

find_package(Eigen3 CONFIG QUIET HINTS ${SULCO_ENGINES_DIR})
find_package(Chrono CONFIG QUIET HINTS ${SULCO_ENGINES_DIR})
if(TARGET Chrono::Chrono_core)
    sulco_narrow_includes(Chrono::Chrono_core chrono chrono_models chrono_thirdparty)
endif()

# MuJoCo's own package file demands OpenGL, for a viewer that is not used here.
find_library(SULCO_MUJOCO_LIBRARY mujoco HINTS ${SULCO_ENGINES_DIR}/lib)
find_path(SULCO_MUJOCO_INCLUDE_DIR mujoco/mujoco.h HINTS ${SULCO_ENGINES_DIR}/include)
if(NOT TARGET mujoco::mujoco AND SULCO_MUJOCO_LIBRARY AND SULCO_MUJOCO_INCLUDE_DIR)
    add_library(mujoco::mujoco INTERFACE IMPORTED)
    target_include_directories(mujoco::mujoco INTERFACE ${SULCO_MUJOCO_INCLUDE_DIR})
    target_link_libraries(mujoco::mujoco INTERFACE ${SULCO_MUJOCO_LIBRARY})
    sulco_narrow_includes(mujoco::mujoco mujoco)
endif()

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
    foreach(name bullet ode)
        pkg_check_modules(sulco_${name} QUIET IMPORTED_TARGET ${name})
        if(sulco_${name}_FOUND)
            add_library(engine::${name} ALIAS PkgConfig::sulco_${name})
        endif()
    endforeach()
endif()

find_package(box2d CONFIG QUIET)
if(TARGET box2d::box2d)
    add_library(engine::box2d ALIAS box2d::box2d)
endif()
