#pragma once

/// @file
/// The release, for the preprocessor. docs/compatibility.md says what a later one keeps.

/// The first number of the release.
#define SULCO_VERSION_MAJOR 1
/// The second number, which rises with new features.
#define SULCO_VERSION_MINOR 1
/// The third number, which rises with fixes alone.
#define SULCO_VERSION_PATCH 0
