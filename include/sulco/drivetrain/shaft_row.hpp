#pragma once
#include <cstddef>
#include <vector>

#include "sulco/drivetrain/motor.hpp"

namespace sulco {

/// One shaft's part in a row.
struct ShaftTerm {
    std::size_t shaft = 0;  ///< As the host numbers them. In a multibody, a revolute or prismatic joint.
    double ratio = 1;       ///< The weight of its speed in the row's.
};

/// A bounded velocity constraint on some shafts, for one step: a drive, a differential, a brake. Its speed is
/// the sum of `ratio x speed` over its terms, and each shaft gets `ratio` times its torque.
struct ShaftRow {
    std::vector<ShaftTerm> terms{};  ///< The shafts that it ties together.
    MotorLaw law{};                  ///< Its torque, as a function of its speed.
};

}  // namespace sulco
