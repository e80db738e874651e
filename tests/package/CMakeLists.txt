# An example, copied unchanged to a folder outside the checkout, is built and run in each way that a user has.
if(CMAKE_CROSSCOMPILING OR NOT UNIX OR NOT SULCO_INSTALL OR NOT TARGET sulco_program)
    sulco_skip_test(package package "it needs a native Unix build of the sulco program, with SULCO_INSTALL")
    return()
endif()

foreach(way archive fetch_content install include_path)
    sulco_add_test(package_${way} SUITE package DEPENDS sulco_program COMMAND
        bash ${CMAKE_CURRENT_SOURCE_DIR}/consume.sh ${way} ${sulco_SOURCE_DIR} ${sulco_BINARY_DIR})
    set_property(TEST package_${way} PROPERTY ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
endforeach()

# It builds the whole library, so it is a suite of its own.
sulco_add_test(package_compiled SUITE consumer DEPENDS sulco_program COMMAND
    bash ${CMAKE_CURRENT_SOURCE_DIR}/consume.sh compiled ${sulco_SOURCE_DIR} ${sulco_BINARY_DIR})
set_property(TEST package_compiled PROPERTY ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
