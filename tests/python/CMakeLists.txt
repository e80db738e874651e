# pytest, on the package as it is laid out in the build folder. Then what pip makes of it.
if(NOT TARGET sulco_python)
    sulco_skip_test(python python "it needs Python 3.11 with nanobind, and what sulco::io needs")
    return()
endif()

get_target_property(python sulco_python INTERPRETER)

sulco_add_test(python SUITE python DEPENDS sulco_python example_drive
    COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${sulco_BINARY_DIR}/python
        SULCO_DRIVE_EXAMPLE=$<TARGET_FILE:example_drive> ${python} -m pytest ${CMAKE_CURRENT_SOURCE_DIR})

sulco_add_test(python_install SUITE wheel DEPENDS example_drive
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/install.sh ${sulco_SOURCE_DIR} ${python} $<TARGET_FILE:example_drive>)
if("$ENV{CI}" STREQUAL "true")
    # It gives the same bits, and builds in half the time.
    set_tests_properties(python_install PROPERTIES ENVIRONMENT CMAKE_ARGS=-DCMAKE_CXX_FLAGS_RELEASE=-DNDEBUG)
endif()
