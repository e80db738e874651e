#pragma once
/// @file
/// sulco's soil in a Jolt `PhysicsSystem` that you own. Link `sulco::jolt`.

#include "sulco/engines/jolt/build.hpp"
#include "sulco/engines/jolt/car.hpp"
#include "sulco/engines/jolt/convert.hpp"
#include "sulco/engines/jolt/jobs.hpp"
#include "sulco/engines/jolt/link.hpp"
#include "sulco/engines/jolt/rover.hpp"
#include "sulco/engines/jolt/scene.hpp"
#include "sulco/engines/jolt/soil.hpp"
