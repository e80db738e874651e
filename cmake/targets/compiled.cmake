# sulco::compiled: the bodies of sulco's headers, built once for float and double. It holds io wherever sulco::io
# exists by now, and is shared if BUILD_SHARED_LIBS is on.
# Read by the project and by its installed package. So it is always built from source, by the compiler and with
# the glm of the program that links it.
if(TARGET sulco::compiled)
    return()
endif()

# sulco_add_library(<target> <folder of sources> [STATIC])
function(sulco_add_library target folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_library(${target} ${ARGN} EXCLUDE_FROM_ALL ${sources})
    target_link_libraries(${target} PUBLIC sulco::sulco)
    target_compile_definitions(${target} PUBLIC SULCO_COMPILED)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON WINDOWS_EXPORT_ALL_SYMBOLS ON
        CXX_VISIBILITY_PRESET default VISIBILITY_INLINES_HIDDEN ON DEFINE_SYMBOL "")
    # Optimised in every build type: without that a step takes thirty times as long. A product is never fused
    # with a sum, since that rounds differently and not every processor can.
    if(MSVC)
        target_compile_options(${target} PRIVATE /utf-8 /bigobj)
    else()
        target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Release,RelWithDebInfo>>:-O2>
            $<$<NOT:$<PLATFORM_ID:Emscripten,Darwin>>:-fno-semantic-interposition> -ffp-contract=off)
    endif()
endfunction()

# The part that needs only glm is a library of its own, so that a program need not load the readers' libraries.
sulco_add_library(sulco_core ${sulco_sources_dir})

# The AVX2 kernel is a library of its own so that it is linked last. Of an inline function that it shares with other
# files the linker then keeps their copy, which runs on any processor.
include(CheckCXXSourceCompiles)
check_cxx_source_compiles([[
    #if !(defined(__x86_64__) || defined(_M_X64)) || defined(SULCO_NO_SIMD)
    #error
    #endif
    int main() {}]] SULCO_IS_X86_64)
if(SULCO_IS_X86_64)
    sulco_add_library(sulco_avx2 ${sulco_sources_dir}/avx2 STATIC)
    target_compile_options(sulco_avx2 PRIVATE $<IF:$<CXX_COMPILER_ID:MSVC>,/arch:AVX2,-mavx2>)
    if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # It spills 32-byte registers as if Windows aligned the stack for them.
        target_compile_options(sulco_avx2 PRIVATE -Wa,-muse-unaligned-vector-move)
    endif()
    set_target_properties(sulco_avx2 PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
    target_link_libraries(sulco_core PRIVATE sulco_avx2)
    target_compile_definitions(sulco_core PRIVATE SULCO_AVX2_KERNEL)
endif()
if(TARGET sulco::io)
    sulco_add_library(sulco_readers ${sulco_sources_dir}/io)
    target_link_libraries(sulco_readers PUBLIC sulco_core sulco::io)
    add_library(sulco::compiled ALIAS sulco_readers)
else()
    add_library(sulco::compiled ALIAS sulco_core)
endif()
