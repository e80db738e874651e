# pytest, on the package as it is laid out in the build folder.
if(NOT TARGET sulco_python)
    sulco_skip_test(python python "it needs Python 3.11 with nanobind, and what sulco::io needs")
    return()
endif()

get_target_property(python sulco_python INTERPRETER)

# add_pytest(<name> <argument>...)
function(add_pytest name)
    sulco_add_test(${name} SUITE python DEPENDS sulco_python example_drive
        COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${sulco_BINARY_DIR}/python
            SULCO_DRIVE_EXAMPLE=$<TARGET_FILE:example_drive> SULCO_DATA_DIR=${SULCO_DATA_DIR}
            ${python} -m pytest ${ARGN})
endfunction()

add_pytest(python ${CMAKE_CURRENT_SOURCE_DIR})
