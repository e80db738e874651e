#include "sulco/drivetrain/impl/powertrain.hpp"
#include "sulco/drivetrain/impl/powertrain_def.hpp"
