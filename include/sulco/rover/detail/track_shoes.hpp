#pragma once
#include <algorithm>
#include <cmath>
#include <memory>
#include <numbers>
#include <string>
#include <vector>

#include "sulco/core/detail/math.hpp"
#include "sulco/multibody/validate.hpp"
#include "sulco/rover/detail/belt_loop.hpp"
#include "sulco/scene/scene.hpp"

namespace sulco::detail {

/// A belt in a scene: an item for each shoe. They are only drawn.
class TrackShoes {
public:
    /// They are at the origin until they are shown.
    /// @param wheel The sprocket's index.
    TrackShoes(Scene& scene, ItemId parent, const RoverDef& rover, const RoverLayout& layout,
               std::size_t wheel)
        : wheels_(layout.wheels[wheel].track),
          sprocket_(layout.wheels[wheel].body),
          hub_(layout.wheels[wheel].hub.rotation) {
        constexpr int usual_teeth = 12;
        constexpr double most_shoes = 250;
        const WheelDef& sprocket = rover.wheels[wheel];
        const WheelMount& mount = layout.wheels[wheel];
        const std::vector<Pose> rest = rest_poses(rover.multibody);
        const double length = BeltLoop(mount.track, [&](std::size_t body) { return rest[body]; }).length();
        const int teeth = sprocket.shape.grousers > 0 ? sprocket.shape.grousers : usual_teeth;
        const double shoes =
            std::clamp(std::round(length * teeth / (2 * std::numbers::pi * mount.radius)), 8.0, most_shoes);
        per_angle_ = mount.radius * shoes / length;

        const auto visuals = std::make_shared<const std::vector<Visual>>(shoe(sprocket, length / shoes));
        const std::string name = rover.multibody.bodies[mount.body].name;
        const ItemId belt = *scene.add({.name = name + "_belt", .parent = parent});
        for (int i = 0; i < static_cast<int>(shoes); ++i)
            items_.push_back(*scene.add({name + "_shoe_" + std::to_string(i), visuals, {}, belt}));
    }

    /// @param put `Scene::move` or `Scene::teleport`.
    /// @param pose_of Gives a body's pose by its index.
    void show(Scene& scene, void (Scene::*put)(ItemId, const Pose&),
              const std::invocable<std::size_t> auto& pose_of) {
        const Vec3 forward = glm::conjugate(pose_of(sprocket_).rotation * hub_) *
                             (pose_of(wheels_.front().body).position - pose_of(wheels_.back().body).position);
        if (!is_finite(forward)) return;
        angle_ += std::remainder(math::atan2(forward.z, forward.x) - angle_, 2 * std::numbers::pi);
        BeltLoop(wheels_, pose_of)
            .for_each_shoe(items_.size(), angle_ * per_angle_,
                           [&](std::size_t index, const Pose& pose) { (scene.*put)(items_[index], pose); });
    }

private:
    static std::vector<Visual> shoe(const WheelDef& sprocket, double pitch) {
        const Wheel& shape = sprocket.shape;
        const double thickness = sprocket.track->thickness.value_or(shape.radius / 10);
        std::vector<Visual> visuals{
            {Box{{0.96 * pitch, shape.width, thickness}}, {{0, 0, thickness / 2}}, Vec3(0.2)}};
        if (shape.grousers == 0) return visuals;
        const double height = grouser_height_of(shape);
        visuals.push_back({Box{{pitch / 4, shape.width, height}}, {{0, 0, -height / 2}}, Vec3(0.28)});
        return visuals;
    }

    std::vector<TrackWheelMount> wheels_;
    std::size_t sprocket_;  ///< Its body.
    Quat hub_;
    double angle_ = 0;  ///< Through which the sprocket has been seen to turn [rad].
    double per_angle_;  ///< Shoes that pass for each radian of the sprocket.
    std::vector<ItemId> items_;
};

}  // namespace sulco::detail
