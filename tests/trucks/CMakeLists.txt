# Long drives, so they run on the optimised library.
sulco_add_doctests(${CMAKE_CURRENT_SOURCE_DIR} SUITE trucks NEEDS sulco_core)
