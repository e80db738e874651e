# find_package(sulco [COMPONENTS io jolt chrono mujoco]) gives sulco::sulco, sulco::compiled, and sulco::<component>
# for each.
include(CMakeFindDependencyMacro)
if(NOT TARGET glm::glm)
    find_dependency(glm CONFIG)
endif()

if(NOT TARGET sulco::sulco)
    include(${CMAKE_CURRENT_LIST_DIR}/sulco-targets.cmake)
    target_link_libraries(sulco::sulco INTERFACE glm::glm)
endif()

if("jolt" IN_LIST sulco_FIND_COMPONENTS AND NOT TARGET Jolt::Jolt)
    find_package(Jolt CONFIG QUIET)
endif()
if("chrono" IN_LIST sulco_FIND_COMPONENTS AND NOT TARGET Chrono::Chrono_core)
    find_package(Chrono CONFIG QUIET)
endif()
if("mujoco" IN_LIST sulco_FIND_COMPONENTS AND NOT TARGET mujoco::mujoco)
    find_package(mujoco CONFIG QUIET)
endif()

set(sulco_sources_dir ${CMAKE_CURRENT_LIST_DIR}/src)
foreach(sulco_component IN ITEMS io jolt chrono mujoco)
    if(sulco_component IN_LIST sulco_FIND_COMPONENTS)
        include(${CMAKE_CURRENT_LIST_DIR}/targets/${sulco_component}.cmake)
    endif()
endforeach()
include(${CMAKE_CURRENT_LIST_DIR}/targets/compiled.cmake)

foreach(sulco_component IN LISTS sulco_FIND_COMPONENTS)
    if(TARGET sulco::${sulco_component})
        set(sulco_${sulco_component}_FOUND TRUE)
    elseif(sulco_FIND_REQUIRED_${sulco_component})
        set(sulco_FOUND FALSE)
        string(CONCAT sulco_NOT_FOUND_MESSAGE "sulco::${sulco_component} is not available. The components "
            "are io (needs libpng and tinyxml2), jolt (needs Jolt), chrono (needs Chrono) and mujoco (needs MuJoCo).")
    endif()
endforeach()
