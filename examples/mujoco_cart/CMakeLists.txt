cmake_minimum_required(VERSION 3.25)
project(mujoco_cart CXX)

if(PROJECT_IS_TOP_LEVEL)
    find_package(mujoco CONFIG REQUIRED)
    find_package(sulco REQUIRED COMPONENTS mujoco)
elseif(NOT TARGET sulco::mujoco)
    return()
endif()

add_executable(mujoco_cart mujoco_cart.cpp)
target_link_libraries(mujoco_cart PRIVATE sulco::mujoco)

# Only in sulco's own build, where it is also a test.
if(NOT PROJECT_IS_TOP_LEVEL)
    target_link_libraries(mujoco_cart PRIVATE sulco_core sulco_warnings)
    sulco_add_test(mujoco_cart SUITE mujoco COMMAND mujoco_cart ${CMAKE_CURRENT_SOURCE_DIR}/cart.xml
        DEPENDS mujoco_cart)
endif()
