#include "sulco/drivetrain/impl/powertrain.hpp"
