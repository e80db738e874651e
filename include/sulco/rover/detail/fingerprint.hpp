#pragma once
#include <cstdint>
#include <span>

#include "sulco/core/detail/byte_stream.hpp"
#include "sulco/core/detail/hash.hpp"
#include "sulco/coupling/detail/collider.hpp"
#include "sulco/rover/description.hpp"

namespace sulco::detail {

/// World snapshots store this, so its inputs and their order are part of that format.
[[nodiscard]] inline std::uint64_t fingerprint_of(const RoverDef& rover,
                                                  std::span<const Collider> colliders) {
    Bytes bytes;
    ByteWriter writer(bytes);
    for (const BodyDef& body : rover.multibody.bodies) {
        writer.write(body.name.c_str(), body.name.size() + 1);
        writer.write(static_cast<float>(body.mass));
    }
    for (const JointDef& joint : rover.multibody.joints) {
        writer.write(joint.name.c_str(), joint.name.size() + 1);
        writer.write(static_cast<std::uint8_t>(joint.type));
    }
    for (const Collider& collider : colliders) {
        writer.write(static_cast<std::uint8_t>(collider.shape.index()));
        writer.write(static_cast<float>(reach_of(collider.shape)));
    }
    for (const WheelDef& wheel : rover.wheels) writer.write(static_cast<std::int32_t>(wheel.shape.grousers));
    if (rover.powertrain) {
        writer.write(static_cast<std::uint32_t>(rover.powertrain->axles.size()));
        for (const double ratio : rover.powertrain->gearbox.ratios) writer.write(static_cast<float>(ratio));
    }
    return hash_of(bytes);
}

}  // namespace sulco::detail
