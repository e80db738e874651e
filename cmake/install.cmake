# Install rules, the CMake and pkg-config packages, and the archive. All of them can be moved once installed.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/sulco)

install(DIRECTORY include/sulco DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY src DESTINATION ${package_dir})
set(SULCO_NOTICES "" CACHE FILEPATH "The licences of the libraries that are built into the binaries")
install(FILES LICENSE ${SULCO_NOTICES} DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/sulco)
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/sulco REGEX "examples/CMakeLists.txt$" EXCLUDE)
install(TARGETS sulco EXPORT sulco INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT sulco NAMESPACE sulco:: FILE sulco-targets.cmake DESTINATION ${package_dir})

write_basic_package_version_file(sulco-config-version.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES cmake/sulco-config.cmake ${PROJECT_BINARY_DIR}/sulco-config-version.cmake
    DESTINATION ${package_dir})
install(DIRECTORY cmake/targets DESTINATION ${package_dir})

file(RELATIVE_PATH include_from_pkgconfig
    ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/sulco.pc.in sulco.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/sulco.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    if(WIN32)
        set(CPACK_GENERATOR ZIP)
        set(CPACK_SYSTEM_NAME Windows)
    endif()
    set(CPACK_PACKAGE_VENDOR "the sulco authors")
    set(CPACK_STRIP_FILES ON)
    include(CPack)
endif()
