sulco_add_doctests(${CMAKE_CURRENT_SOURCE_DIR} SUITE core NEEDS sulco_checked)

# One scene on each kernel that this machine can run. A kernel that is linked first takes the place of the library's.
add_library(scene_hash_main OBJECT scene_hash.cpp)
target_link_libraries(scene_hash_main PUBLIC sulco::sulco sulco_warnings PRIVATE sulco_unoptimised)
target_compile_definitions(scene_hash_main PUBLIC SULCO_COMPILED)

add_executable(scene_hash)
target_link_libraries(scene_hash PRIVATE scene_hash_main sulco_core)
if(CMAKE_CROSSCOMPILING OR NOT SULCO_IS_X86_64 OR MSVC OR CMAKE_CXX_FLAGS MATCHES "fast-math|sanitize")
    set_target_properties(scene_hash PROPERTIES EXCLUDE_FROM_ALL ON)
    return()
endif()

add_executable(scene_hash_sse2)
target_link_libraries(scene_hash_sse2 PRIVATE scene_hash_main sulco_checked)

add_executable(scene_hash_scalar ${sulco_sources_dir}/kernel.cpp)
target_compile_definitions(scene_hash_scalar PRIVATE SULCO_NO_SIMD)
target_compile_options(scene_hash_scalar PRIVATE -Og -ffp-contract=off)
target_link_libraries(scene_hash_scalar PRIVATE scene_hash_main sulco_core)
set_target_properties(scene_hash_scalar PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

function(add_hash_test name depends)
    sulco_add_test(${name} SUITE kernels DEPENDS scene_hash ${depends} COMMAND sh -c
        [[a=$("$0") && b=$("$@") && echo "$a" && echo "$b" && test -n "$a" && test "$a" = "$b"]]
        $<TARGET_FILE:scene_hash> ${ARGN})
endfunction()
add_hash_test(same_bits_on_sse2 scene_hash_sse2 $<TARGET_FILE:scene_hash_sse2>)
add_hash_test(same_bits_without_simd scene_hash_scalar $<TARGET_FILE:scene_hash_scalar>)

# The very same program on a processor from before AVX.
find_program(SULCO_QEMU qemu-x86_64)
if(SULCO_QEMU)
    add_hash_test(same_bits_on_an_old_processor scene_hash ${SULCO_QEMU} -cpu core2duo $<TARGET_FILE:scene_hash>)
else()
    sulco_skip_test(same_bits_on_an_old_processor kernels "qemu-x86_64 is not installed")
endif()
