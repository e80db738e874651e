#pragma once
#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "sulco/core/detail/require.hpp"
#include "sulco/rover/description.hpp"
#include "sulco/rover/detail/part_index.hpp"
#include "sulco/rover/wheel_mount.hpp"

// Finds a track's wheels in a description.
namespace sulco::detail {

/// Whether a coupling makes one joint turn `ratio` times as fast as another.
[[nodiscard]] inline bool is_geared(const MultibodyDef& multibody, const std::string& driven,
                                    const std::string& driver, double ratio) {
    return std::ranges::any_of(multibody.couplings, [&](const CouplingDef& gear) {
        const auto of_driven = part_index(gear.terms, driven, &CouplingTerm::joint);
        const auto of_driver = part_index(gear.terms, driver, &CouplingTerm::joint);
        return gear.terms.size() == 2 && of_driven && of_driver &&
               std::abs(gear.terms[*of_driver].ratio / (gear.terms[*of_driven].ratio * ratio) + 1) < 1e-3;
    });
}

inline Result<TrackWheelMount> mount_track_wheel(const MultibodyDef& multibody, const std::vector<Pose>& rest,
                                                 const WheelMount& sprocket, const TrackWheelDef& wheel) {
    if (auto valid = Require().positive("its radius", wheel.radius).result(); !valid) return valid.error();
    const auto index = part_index(multibody.joints, wheel.joint);
    if (!index) return Error{"there is no such joint"};
    const JointDef& joint = multibody.joints[*index];
    if (joint.type != JointType::revolute) return Error{"the joint must be revolute"};

    const std::size_t body = *part_index(multibody.bodies, joint.child);
    const Vec3 axis = glm::normalize(joint.axis);
    const double alignment = glm::dot(rest[body].rotation * axis,
                                      rest[sprocket.body].rotation * sprocket.hub.rotation * Vec3(0, 1, 0));
    if (std::abs(alignment) < 0.999) return Error{"its axle must be parallel to the sprocket's"};
    const double sign = std::copysign(1.0, alignment);
    const double ratio = sign * sprocket.drive_sign * sprocket.radius / wheel.radius;
    if (*index == sprocket.joint && wheel.radius != sprocket.radius)
        return Error{"its radius must be that of the sprocket's shape"};
    if (*index != sprocket.joint &&
        !is_geared(multibody, wheel.joint, multibody.joints[sprocket.joint].name, ratio))
        return Error{"a coupling must make it turn " + to_text(ratio) + " times as fast as the sprocket"};
    return TrackWheelMount{.body = body, .axle = axis * sign, .radius = wheel.radius};
}

/// Gives a sprocket's mount its track.
/// @param collider That of the sprocket.
/// @param rolling_colliders Those given out so far, to which its other wheels' are added.
inline Result<> mount_track(const MultibodyDef& multibody, const std::vector<Pose>& rest,
                            const WheelDef& sprocket, WheelMount& mount, std::size_t collider,
                            std::size_t& rolling_colliders) {
    const std::vector<TrackWheelDef>& wheels = sprocket.track->wheels;
    Result<> valid =
        Require()
            .within("its track's number of wheels", static_cast<double>(wheels.size()), 2, max_track_wheels)
            .within("its track's tension", sprocket.track->tension, 0, 1e15)
            .within("its track's sag", sprocket.track->sag, 0, 0.5)
            .positive("its track's thickness", sprocket.track->thickness.value_or(1))
            .result();
    if (!valid) return valid;
    if (sprocket.mesh || sprocket.shape.tyre || sprocket.centre != Vec3(0.0) || mount.steering_joint)
        return Error{"a sprocket must be at its body's origin, with no mesh, no tyre and no steering joint"};
    if (!part_index(wheels, sprocket.joint, &TrackWheelDef::joint))
        return Error{"its track does not list it"};

    const Vec3 forward =
        glm::cross(rest[mount.body].rotation * mount.hub.rotation * Vec3(0, 1, 0), Vec3(0, 0, 1));
    for (const TrackWheelDef& wheel : wheels) {
        const std::string context = "its track's wheel on joint \"" + wheel.joint + "\": ";
        auto found = mount_track_wheel(multibody, rest, mount, wheel);
        if (!found) return Error{context + found.error().message};
        if (!mount.track.empty()) {
            const Vec3 gap = rest[mount.track.back().body].position - rest[found->body].position;
            if (glm::dot(gap, forward) <= 0) return Error{context + "it must be behind the one before it"};
            if (glm::length(gap) <= std::abs(wheel.radius - mount.track.back().radius))
                return Error{context + "it must not lie inside the one before it, nor around it"};
            mount.track_length += glm::dot(gap, forward);
        }
        found->collider = found->body == mount.body ? collider : rolling_colliders++;
        mount.track.push_back(*found);
    }
    return {};
}

}  // namespace sulco::detail
