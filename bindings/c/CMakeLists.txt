# sulco_c: the shared library behind sulco/sulco.h. It carries its own C++ runtime, and exports nothing else.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(sulco_c_objects OBJECT ${sources})
sulco_unity(sulco_c_objects)
target_compile_definitions(sulco_c_objects PRIVATE SULCO_C_EXPORTS)
target_link_libraries(sulco_c_objects PUBLIC sulco_core Threads::Threads PRIVATE sulco_warnings)
set_target_properties(sulco_c_objects PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)

add_library(sulco_c SHARED)
target_include_directories(sulco_c INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(sulco_c PRIVATE sulco_c_objects sulco_self_contained)
set_target_properties(sulco_c PROPERTIES LINKER_LANGUAGE CXX)
if(WIN32)
    set_target_properties(sulco_c PROPERTIES PREFIX "" IMPORT_PREFIX "" IMPORT_SUFFIX .lib)
elseif(APPLE)
    target_link_options(sulco_c PRIVATE "LINKER:-exported_symbol,_sulco_*")
else()
    target_link_options(sulco_c PRIVATE LINKER:--version-script,${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()

if(SULCO_INSTALL)
    install(TARGETS sulco_c OPTIONAL)  # the headers install without a build
endif()
