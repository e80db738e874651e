# sulco::mujoco: sulco with the MuJoCo that has been found by now.
# Read by the project and by its installed package.
if(TARGET sulco::mujoco OR NOT TARGET mujoco::mujoco)
    return()
endif()

add_library(sulco::mujoco INTERFACE IMPORTED ${sulco_target_scope})
target_link_libraries(sulco::mujoco INTERFACE sulco::sulco mujoco::mujoco)
if(LINUX)
    # conda-forge's build needs a newer C++ library than the compiler's, and finds it beside itself when it runs.
    target_link_options(sulco::mujoco INTERFACE LINKER:--allow-shlib-undefined)
endif()
