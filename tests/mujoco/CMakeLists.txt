sulco_add_doctests(${CMAKE_CURRENT_SOURCE_DIR} SUITE mujoco NEEDS ${mujoco_needs})
if(TARGET mujoco_tests)
    target_compile_definitions(mujoco_tests PRIVATE SULCO_EXAMPLES_DIR="${sulco_SOURCE_DIR}/examples")
endif()
