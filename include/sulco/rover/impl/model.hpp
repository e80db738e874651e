#pragma once
#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "sulco/core/assert.hpp"
#include "sulco/coupling/detail/collider.hpp"
#include "sulco/multibody/validate.hpp"
#include "sulco/rover/detail/fingerprint.hpp"
#include "sulco/rover/detail/part_index.hpp"
#include "sulco/rover/detail/shape_inertia.hpp"
#include "sulco/rover/detail/tracks.hpp"
#include "sulco/rover/model.hpp"

namespace sulco {
namespace detail {

/// The wheels in their order, then the other wheels of tracks, then the other colliders.
[[nodiscard]] inline std::vector<Collider> colliders_of(const RoverDef& rover, const RoverLayout& layout) {
    std::vector<Collider> colliders;
    for (std::size_t i = 0; i < layout.wheels.size(); ++i) {
        const WheelMount& mount = layout.wheels[i];
        colliders.push_back({mount.body, rover.wheels[i].shape, mount.hub});
        if (std::optional<Mesh> mesh = rover.wheels[i].mesh) {
            for (Vec3& vertex : mesh->vertices) vertex = inverse(mount.hub) * vertex;
            colliders.back().shape = std::move(*mesh);
        }
    }
    colliders.resize(layout.rolling_colliders);
    for (std::size_t i = 0; i < layout.wheels.size(); ++i) {
        if (rover.wheels[i].track)
            put_track_colliders(rover.wheels[i], layout.wheels[i], rest_poses(rover.multibody), colliders);
    }
    for (const ColliderDef& part : rover.colliders) {
        colliders.push_back({*part_index(rover.multibody.bodies, part.body),
                             part.shape,
                             {part.pose.position, glm::normalize(part.pose.rotation)}});
    }
    return colliders;
}

/// The visuals of each body of a valid rover.
[[nodiscard]] inline std::vector<std::vector<Visual>> visuals_by_body(const RoverDef& rover,
                                                                      const RoverLayout& layout) {
    const std::vector<BodyDef>& bodies = rover.multibody.bodies;
    std::vector<std::vector<Visual>> visuals(bodies.size());
    for (const VisualDef& part : rover.visuals)
        visuals[*part_index(bodies, part.body)].push_back(part.visual);
    if (!rover.visuals.empty()) return visuals;
    for (std::size_t i = 0; i < layout.wheels.size(); ++i) {
        const WheelMount& mount = layout.wheels[i];
        if (mount.track.empty()) visuals[mount.body].push_back({Shape(rover.wheels[i].shape), mount.hub});
        for (const TrackWheelMount& wheel : mount.track) {
            const Wheel inside_belt{0.9 * wheel.radius, 0.7 * rover.wheels[i].shape.width};
            visuals[wheel.body].push_back({Shape(inside_belt), {.rotation = turn_y_onto(wheel.axle)}});
        }
    }
    for (const ColliderDef& part : rover.colliders)
        visuals[*part_index(bodies, part.body)].push_back({part.shape, part.pose});
    return visuals;
}

template <class Part>
Result<std::size_t> find_part(const RoverDef& rover, const std::vector<Part>& parts, const char* kind,
                              std::string_view name) {
    if (const auto index = part_index(parts, name)) return *index;
    return Error{"rover \"" + rover.name + "\" has no " + kind + " named \"" + std::string(name) + "\""};
}

}  // namespace detail

template <Scalar Real>
struct RoverModel<Real>::Parts {
    RoverDef def;
    RoverLayout layout;
    MultibodyModel<Real> multibody;
    std::vector<detail::Collider> colliders = detail::colliders_of(def, layout);
    std::vector<std::vector<Visual>> visuals = detail::visuals_by_body(def, layout);
    std::uint64_t fingerprint = detail::fingerprint_of(def, colliders);
};

template <Scalar Real>
Result<RoverModel<Real>> RoverModel<Real>::make(RoverDef def) {
    auto layout = layout_of(def);
    if (!layout) return layout.error();
    detail::complete_inertias(def.multibody, detail::colliders_of(def, *layout));
    auto multibody = MultibodyModel<Real>::make(def.multibody);
    if (!multibody) return multibody.error();
    return RoverModel(
        std::make_shared<const Parts>(Parts{std::move(def), std::move(*layout), std::move(*multibody)}));
}

template <Scalar Real>
const RoverDef& RoverModel<Real>::def() const {
    return parts_->def;
}

template <Scalar Real>
const RoverLayout& RoverModel<Real>::layout() const {
    return parts_->layout;
}

template <Scalar Real>
const MultibodyModel<Real>& RoverModel<Real>::multibody() const {
    return parts_->multibody;
}

template <Scalar Real>
std::span<const detail::Collider> RoverModel<Real>::colliders() const {
    return parts_->colliders;
}

template <Scalar Real>
std::uint64_t RoverModel<Real>::fingerprint() const {
    return parts_->fingerprint;
}

template <Scalar Real>
std::shared_ptr<const std::vector<Visual>> RoverModel<Real>::visuals(std::size_t body) const {
    SULCO_ASSERT(body < parts_->visuals.size(), "no such body");
    return {parts_, &parts_->visuals[body]};
}

template <Scalar Real>
Result<std::size_t> RoverModel<Real>::find_body(std::string_view name) const {
    return detail::find_part(def(), def().multibody.bodies, "body", name);
}

template <Scalar Real>
Result<std::size_t> RoverModel<Real>::find_joint(std::string_view name) const {
    return detail::find_part(def(), def().multibody.joints, "joint", name);
}

}  // namespace sulco
