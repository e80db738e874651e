# One libFuzzer program for each *_fuzz.cpp. The target run_NAME_fuzz runs it from the seeds of the same name and keeps
# what it finds. As a test it tries a fixed number of inputs.
if(NOT TARGET sulco::io)
    message(FATAL_ERROR "SULCO_FUZZ needs libpng and tinyxml2")
endif()

# In the simulator, a check of each pointer and comparison would double the time to build and to run.
# AddressSanitizer still sees where a pointer leads.
foreach(library sulco_core sulco_avx2)
    if(TARGET ${library})
        target_compile_options(${library} PRIVATE -fno-sanitize=null,alignment,pointer-overflow,object-size,vptr
            -fno-sanitize-address-use-after-scope -fno-sanitize-coverage=trace-cmp)
    endif()
endforeach()
sulco_unity(sulco_core)
sulco_unity(sulco_readers)
if(TARGET sulco_avx2)
    target_compile_options(sulco_avx2 PRIVATE -fno-sanitize=fuzzer-no-link)
endif()

set(SULCO_FUZZ_SECONDS 600 CACHE STRING "How long each run_*_fuzz target runs")

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_fuzz.cpp)
foreach(source IN LISTS sources)
    string(REPLACE _fuzz.cpp "" reader ${source})
    set(fuzzer ${reader}_fuzz)
    add_executable(${fuzzer} ${source})
    if(first_fuzzer)
        target_precompile_headers(${fuzzer} REUSE_FROM ${first_fuzzer})
    else()
        target_precompile_headers(${fuzzer} PRIVATE <sulco/io/detail/map/map_builder.hpp> <sulco/io/files.hpp>)
        set(first_fuzzer ${fuzzer})
    endif()
    target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
    # Debian's libFuzzer is itself built on libstdc++.
    target_link_libraries(${fuzzer} PRIVATE sulco::compiled sulco_warnings sulco_unoptimised -l:libstdc++.so.6)

    file(GLOB seeds seeds/${reader})
    add_custom_target(run_${fuzzer}
        COMMAND ${CMAKE_COMMAND} -E make_directory corpus/${reader}
        COMMAND ${fuzzer} corpus/${reader} ${seeds} -max_total_time=${SULCO_FUZZ_SECONDS} -rss_limit_mb=2500
        USES_TERMINAL)

    # An input that is a snapshot costs a step of the simulation too.
    file(GLOB seeds seeds/${reader}/*)
    list(JOIN seeds , seeds)
    if(seeds)
        set(inputs -runs=2000 -seed_inputs=${seeds})
    else()
        set(inputs -runs=1000 -len_control=0 -max_len=44)
    endif()
    sulco_add_test(${fuzzer} SUITE fuzz DEPENDS ${fuzzer} COMMAND ${fuzzer} -seed=1 -rss_limit_mb=2500 ${inputs})
endforeach()
