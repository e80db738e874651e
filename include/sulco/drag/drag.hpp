#pragma once

/// @file
/// All of drag/. It needs the standard library alone.

#include "sulco/drag/engines.hpp"
#include "sulco/drag/ideal.hpp"
#include "sulco/drag/step.hpp"
