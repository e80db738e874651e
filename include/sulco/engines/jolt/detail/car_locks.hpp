#pragma once
#include "sulco/engines/jolt/detail/car_shaft.hpp"

#include <concepts>
#include <vector>

#include "sulco/drivetrain/car_command.hpp"
#include "sulco/drivetrain/shaft_row.hpp"

namespace sulco::detail::jolt {

/// A lock on one of a car's differentials, which in Jolt can only limit slip. It holds a sum of its wheels'
/// speeds at 0.
struct CarLock {
    Locks needs;  ///< The least choice that engages it.
    std::vector<ShaftTerm> terms{};
    double impulse = 0;  ///< [N m s]

    /// @param shaft_of Gives a wheel's `CarShaft`.
    void push(double more, const std::invocable<std::size_t> auto& shaft_of) {
        for (const auto& [wheel, ratio] : terms) shaft_of(wheel).push(ratio * more);
        impulse += more;
    }

    /// Returns the slip that it took away [rad/s].
    double solve(const std::invocable<std::size_t> auto& shaft_of) {
        double slip = 0, mobility = 0;
        for (const auto& [wheel, ratio] : terms) {
            slip += ratio * shaft_of(wheel).speed();
            mobility += square(ratio) * shaft_of(wheel).mobility;
        }
        push(-slip / mobility, shaft_of);
        return slip;
    }
};

/// Across each differential of a `WheeledVehicleController`, and from each to the next.
[[nodiscard]] inline std::vector<CarLock> locks_of(const JPH::VehicleConstraint& car) {
    if (car.GetWheels().empty() ||
        !JPH::IsKindOf(car.GetWheel(0)->GetSettings(), JPH_RTTI(JPH::WheelSettingsWV)))
        return {};
    const auto& axles =
        static_cast<const JPH::WheeledVehicleController*>(car.GetController())->GetDifferentials();
    const auto add_input = [](CarLock& lock, const JPH::VehicleDifferentialSettings& axle, double sign) {
        const double share = axle.mLeftWheel >= 0 && axle.mRightWheel >= 0 ? 0.5 : 1;
        for (const int wheel : {axle.mLeftWheel, axle.mRightWheel}) {
            if (wheel >= 0)
                lock.terms.push_back({std::size_t(wheel), sign * share * axle.mDifferentialRatio});
        }
    };
    std::vector<CarLock> locks;
    for (std::size_t i = 0; i < axles.size(); ++i) {
        const int left = axles[i].mLeftWheel, right = axles[i].mRightWheel;
        // A car that drives one axle has no front lock to spare.
        const Locks needs = i == 0 && axles.size() > 1 ? Locks::all : Locks::rear;
        if (left >= 0 && right >= 0)
            locks.push_back({needs, {{std::size_t(left), 1}, {std::size_t(right), -1}}});
        if (i == 0) continue;
        CarLock& centre = locks.emplace_back(CarLock{Locks::centre});
        add_input(centre, axles[i - 1], 1);
        add_input(centre, axles[i], -1);
    }
    std::erase_if(locks, [](const CarLock& lock) { return lock.terms.empty(); });
    return locks;
}

}  // namespace sulco::detail::jolt
