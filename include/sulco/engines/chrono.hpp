#pragma once
/// @file
/// sulco's soil in a Chrono system that you own. Link `sulco::chrono`. `chrono/viper.hpp`, which needs
/// Chrono's robot models too, is included by itself.

#include "sulco/engines/chrono/build.hpp"
#include "sulco/engines/chrono/convert.hpp"
#include "sulco/engines/chrono/rover.hpp"
#include "sulco/engines/chrono/scene.hpp"
#include "sulco/engines/chrono/soil.hpp"
