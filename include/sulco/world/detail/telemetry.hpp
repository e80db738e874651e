#pragma once
#include <cstddef>

#include "sulco/world/detail/rolling.hpp"
#include "sulco/world/detail/vehicle.hpp"

namespace sulco::detail {

template <Scalar Real>
[[nodiscard]] WheelTelemetry wheel_telemetry(const Vehicle<Real>& vehicle, std::size_t wheel,
                                             const Vec3& up) {
    const WheelMount& mount = vehicle.parts->layout.wheels[wheel];
    const Multibody<Real>& multibody = vehicle.multibody;
    const JointReading drive = multibody.joint(mount.joint);
    WheelTelemetry telemetry =
        rolling_telemetry(mount.radius, multibody.pose(mount.body) * mount.hub,
                          multibody.twist(mount.body, mount.hub.position), vehicle.feet[wheel].contact, up);
    telemetry.name = vehicle.parts->def.multibody.bodies[mount.body].name;
    telemetry.torque = mount.drive_sign * drive.torque;
    telemetry.power = drive.torque * drive.speed;
    telemetry.spin = mount.drive_sign * drive.speed;
    if (mount.steering_joint)
        telemetry.steering = mount.steering_sign * multibody.joint(*mount.steering_joint).position;
    return telemetry;
}

/// @param frame The terrain's.
template <Scalar Real>
[[nodiscard]] Telemetry telemetry_of(const Vehicle<Real>& vehicle, const Pose& frame) {
    const Multibody<Real>& multibody = vehicle.multibody;
    Telemetry telemetry =
        chassis_telemetry(frame, multibody.pose(vehicle.chassis()), multibody.twist(vehicle.chassis()));
    telemetry.mass = multibody.model().mass();
    telemetry.joint_error = multibody.joint_error();
    telemetry.asleep = vehicle.asleep();
    telemetry.flags = vehicle.flags;
    telemetry.wheels.reserve(vehicle.parts->layout.wheels.size());
    for (std::size_t wheel = 0; wheel < vehicle.parts->layout.wheels.size(); ++wheel) {
        telemetry.wheels.push_back(wheel_telemetry(vehicle, wheel, frame.rotation * Vec3(0, 0, 1)));
    }
    return telemetry;
}

}  // namespace sulco::detail
