#pragma once
#include <optional>
#include <span>

#include "sulco/engines/detail/joints.hpp"
#include "sulco/rover/host.hpp"
#include "sulco/rover/model.hpp"

namespace sulco::detail {

/// A rover's trip in an engine that tells of a step only as it begins.
struct TripLog {
    Trip earlier{};        ///< Without the latest step.
    double last_step = 0;  ///< [s]

    template <Scalar Real>
    [[nodiscard]] Trip whole(const RoverHost auto& host, const RoverModel<Real>& model,
                             std::span<const JointState> joints, const std::optional<Car>& car = {}) const {
        Trip trip = earlier;
        const auto command_of = [&](std::size_t joint) { return joints[joint].command; };
        add_step(trip, host, model.def(), model.layout(), command_of, last_step, car);
        return trip;
    }
};

/// Of a rover that an engine built from its description.
template <Scalar Real>
[[nodiscard]] Telemetry jointed_telemetry(const RoverHost auto& host, const RoverModel<Real>& model,
                                          const Pose& frame, const Trip& trip,
                                          const std::optional<Car>& car) {
    Telemetry telemetry = telemetry_of(host, model.def(), model.layout(), frame, trip, car);
    telemetry.joint_error =
        RestShape(model.def().multibody).widest_gap([&](std::size_t body) { return host.pose(body); });
    return telemetry;
}

}  // namespace sulco::detail
