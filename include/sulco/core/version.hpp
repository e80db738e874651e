#pragma once

/// For `#if`. Nothing that is public breaks while the first number stays.
#define SULCO_VERSION_MAJOR 1
#define SULCO_VERSION_MINOR 1
#define SULCO_VERSION_PATCH 0
