# sulco.h: against C++, against wrong use, and from the archive.
if(NOT TARGET sulco_c)
    sulco_skip_test(c c "it needs SULCO_EXAMPLES")
    return()
endif()

# C leaves out of a struct what is 0.
add_library(c_test_options INTERFACE)
target_compile_options(c_test_options INTERFACE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-Wno-missing-field-initializers>)

sulco_add_doctests(${CMAKE_CURRENT_SOURCE_DIR} SUITE c NEEDS sulco_c_objects c_test_options)

add_executable(c_reference reference.cpp)
target_include_directories(c_reference PRIVATE ..)
target_link_libraries(c_reference PRIVATE sulco_core sulco_warnings)
if(SULCO_INSTALL AND CMAKE_HOST_LINUX AND NOT address_sanitizer)
    sulco_add_test(c_archive SUITE c DEPENDS sulco_c c_reference
        COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/from_archive.sh ${sulco_SOURCE_DIR} ${sulco_BINARY_DIR})
endif()

set(header ${sulco_SOURCE_DIR}/include/sulco/sulco.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} declarations)
string(REGEX MATCHALL "SULCO_API sulco_status" functions "${declarations}")
list(LENGTH functions function_count)
add_executable(c_random_calls random_calls.cpp)
target_compile_features(c_random_calls PRIVATE cxx_std_20)
target_compile_definitions(c_random_calls PRIVATE SULCO_C_FUNCTIONS=${function_count})
target_link_libraries(c_random_calls PRIVATE sulco_c sulco_warnings sulco_unoptimised c_test_options)
sulco_add_test(c_random_calls SUITE c COMMAND c_random_calls DEPENDS c_random_calls)
