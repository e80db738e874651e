sulco_add_doctests(${CMAKE_CURRENT_SOURCE_DIR} SUITE jolt NEEDS ${jolt_needs} OPTIMISED)
if(NOT TARGET jolt_tests)
    return()
endif()

# The adapter holds pointers into another library's world, so its tests always run under AddressSanitizer.
# Jolt has no RTTI for the check of virtual pointers.
if(LINUX)
    target_compile_options(jolt_tests PRIVATE
        -O1 -fsanitize=address -fno-sanitize-address-use-after-scope -fno-sanitize=vptr)
    target_link_options(jolt_tests PRIVATE -fsanitize=address)
endif()

# A user's project, in the build types other than the presets' Release.
if(Jolt_DIR)
    foreach(type Debug "")
        sulco_add_test(jolt_link${type} SUITE jolt COMMAND
            ${CMAKE_CTEST_COMMAND} --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/link link${type}
            --build-generator ${CMAKE_GENERATOR}
            --build-options -DCMAKE_BUILD_TYPE=${type} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DJolt_DIR=${Jolt_DIR}
            --test-command linked)
    endforeach()
endif()

# A file compiled with a macro that the library lacks.
add_executable(jolt_mismatch mismatch.cpp)
target_link_libraries(jolt_mismatch PRIVATE sulco::jolt sulco_warnings sulco_unoptimised)
set_target_properties(jolt_mismatch PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
sulco_add_test(jolt_mismatch SUITE jolt COMMAND jolt_mismatch DEPENDS jolt_mismatch)
set_tests_properties(jolt_mismatch PROPERTIES PASS_REGULAR_EXPRESSION " turn off JPH_OBJECT_LAYER_BITS=32;")
