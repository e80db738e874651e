find_package(CLI11 CONFIG QUIET)
find_package(nlohmann_json CONFIG QUIET)
find_path(SULCO_STB_DIR stb_truetype.h PATH_SUFFIXES stb)
find_file(SULCO_FONT DejaVuSans.ttf DOC "The TrueType font that is built into the program, for its pictures"
    PATHS /usr/share/fonts /usr/local/share/fonts /Library/Fonts $ENV{HOME}/Library/Fonts C:/Windows/Fonts
    PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF NO_CMAKE_FIND_ROOT_PATH)
if(NOT (TARGET sulco::io AND CLI11_FOUND AND nlohmann_json_FOUND AND SULCO_STB_DIR AND SULCO_FONT))
    message(STATUS "The sulco program is left out. It needs libpng, tinyxml2, CLI11, "
        "nlohmann-json, stb and the font DejaVu Sans (or another, as SULCO_FONT)")
    return()
endif()

# The font as a list of bytes, so that the program needs no file when it runs. MSVC takes no string so long.
if(NOT SULCO_FONT STREQUAL SULCO_FONT_WRITTEN OR NOT EXISTS ${CMAKE_CURRENT_BINARY_DIR}/font_list.inc)
    file(READ ${SULCO_FONT} font HEX)
    string(REPEAT .. 32 line)
    string(REGEX REPLACE "(${line})" "\\1\n" font "${font}")
    string(REGEX REPLACE "([^\n].)" "0x\\1," font "${font}")
    file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/font_list.inc "${font}\n")
    set(SULCO_FONT_WRITTEN ${SULCO_FONT} CACHE INTERNAL "")
endif()

# Canvas, plots and pictures of the ground.
file(GLOB sources CONFIGURE_DEPENDS pictures/*.cpp)
add_library(cli_pictures STATIC ${sources})
sulco_unity(cli_pictures)
target_include_directories(cli_pictures PUBLIC .)
target_include_directories(cli_pictures SYSTEM PRIVATE ${SULCO_STB_DIR} ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(cli_pictures PUBLIC sulco::compiled PRIVATE sulco_warnings)

# The one unit that includes CLI11.
add_library(cli_command_line STATIC frame/command.cpp)
target_include_directories(cli_command_line PUBLIC .)
target_link_libraries(cli_command_line
    PRIVATE sulco::compiled CLI11::CLI11 nlohmann_json::nlohmann_json sulco_warnings sulco_unoptimised)

file(GLOB sources CONFIGURE_DEPENDS main.cpp frame/*.cpp commands/*.cpp)
list(FILTER sources EXCLUDE REGEX "frame/command.cpp$")
add_executable(sulco_program ${sources})
sulco_unity(sulco_program)
set_target_properties(sulco_program PROPERTIES OUTPUT_NAME sulco)
target_link_libraries(sulco_program PRIVATE
    cli_pictures cli_command_line nlohmann_json::nlohmann_json Threads::Threads sulco_warnings)
if(WIN32)
    target_sources(sulco_program PRIVATE windows/console.cpp windows/$<IF:$<BOOL:${MSVC}>,sulco.manifest,sulco.rc>)
    set_source_files_properties(windows/console.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    enable_language(RC)
endif()

if(SULCO_INSTALL)
    install(TARGETS sulco_program OPTIONAL)  # the headers install without a build
    set(font_licence /usr/share/doc/fonts-dejavu-core/copyright)
    if(SULCO_FONT MATCHES DejaVu AND EXISTS ${font_licence})
        install(FILES ${font_licence} DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/sulco RENAME LICENSE.DejaVu)
    endif()
endif()
