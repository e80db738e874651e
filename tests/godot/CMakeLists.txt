# The add-on in the real Godot, without a window. The scripts join the built project as res://tests.
if(WIN32)
    return()  # tests/windows has its own.
elseif(NOT TARGET sulco_godot)
    sulco_skip_test(godot godot "it needs Linux, Godot 4.5 or later and what sulco::io needs")
    return()
endif()

set(project ${sulco_BINARY_DIR}/godot)
set(godot bash ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${SULCO_GODOT} --path ${project})
add_custom_target(godot_test_scripts ALL
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/scripts ${project}/tests)
add_dependencies(godot_test_scripts sulco_godot)

# Importing leaves the list of the scripts' classes.
sulco_add_test(godot_import SUITE godot DEPENDS godot_test_scripts COMMAND ${godot} --import)
set_tests_properties(godot_import PROPERTIES FIXTURES_SETUP godot_project)

function(add_godot_test name script frame_rate)
    sulco_add_test(godot_${name} SUITE godot
        COMMAND ${godot} --fixed-fps ${frame_rate} --script tests/runner.gd -- ${script}.gd)
    set_tests_properties(godot_${name} PROPERTIES FIXTURES_REQUIRED godot_project)
endfunction()

foreach(name rovers ground bodies refusals trucks sprung_trucks moon course)
    add_godot_test(${name} ${name}_test 60)
endforeach()
foreach(frame_rate 30 60 144)
    add_godot_test(clock_${frame_rate} clock_test ${frame_rate})
endforeach()
foreach(engine jolt chrono)
    if(TARGET sulco_backend_${engine})
        add_godot_test(${engine} ${engine}_test 60)
    else()
        sulco_skip_test(godot_${engine} godot "${engine} is not installed")
    endif()
endforeach()

sulco_add_test(godot_bodies_on_jolt SUITE godot
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/on_jolt.sh ${SULCO_GODOT} ${project} bodies_test.gd)
set_tests_properties(godot_bodies_on_jolt PROPERTIES FIXTURES_REQUIRED godot_project)

add_godot_test(script_errors_fail broken 60)
set_tests_properties(godot_script_errors_fail PROPERTIES WILL_FAIL ON)

sulco_add_test(godot_new_project SUITE godot COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/new_project.sh
    ${SULCO_GODOT} ${project}/addons ${sulco_SOURCE_DIR}/docs/godot.md)
