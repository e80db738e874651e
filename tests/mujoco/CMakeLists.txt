if(SULCO_FUZZ)
    # Under the sanitizers, the adapter's own cases: the comparisons of whole runs would take minutes.
    list(APPEND SULCO_DOCTEST_FLAGS --source-file=*soil_test.cpp)
endif()
sulco_add_doctests(${CMAKE_CURRENT_SOURCE_DIR} SUITE mujoco NEEDS ${mujoco_needs})
if(TARGET mujoco_tests)
    target_compile_definitions(mujoco_tests PRIVATE SULCO_EXAMPLES_DIR="${sulco_SOURCE_DIR}/examples")
endif()
