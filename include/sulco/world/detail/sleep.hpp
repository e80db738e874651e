#pragma once
#include <bitset>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "sulco/world/detail/vehicle.hpp"

// When a rover may sleep, and when the ground wakes it. Both follow from the state alone, so a world that was
// loaded sleeps and wakes as the one that was saved.
namespace sulco::detail {

/// No motor or engine is asked to turn, and no body is faster than 1e-5 s times gravity: 0.1 mm/s on Earth.
template <Scalar Real>
[[nodiscard]] bool is_still(const Vehicle<Real>& vehicle, double gravity) {
    if (vehicle.car && !vehicle.car->is_idle()) return false;
    const Multibody<Real>& multibody = vehicle.multibody;
    const MultibodyDef& def = multibody.model().def();
    constexpr double usual_arm = 0.3;  // [m]
    if (vehicle.at_low_detail && vehicle.low_rover->body.fastest(usual_arm) > 1e-5 * gravity) return false;
    for (std::size_t body = 0; !vehicle.at_low_detail && body < def.bodies.size(); ++body) {
        const Twist twist = multibody.twist(body);
        if (glm::length(twist.linear) + usual_arm * glm::length(twist.angular) > 1e-5 * gravity) return false;
    }
    for (std::size_t joint = 0; joint < def.joints.size(); ++joint) {
        const MotorCommand command = multibody.command(joint);
        if (command.mode != MotorMode::position && command.target != 0) return false;
    }
    return !vehicle.has_applied_wrench();  // Asleep, it would keep that for a later step.
}

/// The tiles that changed lately, folded onto a small square. A tile that is mistaken for a changed one costs
/// a look at the ground and nothing else.
class ChangedGround {
public:
    void reserve(std::size_t tiles) {
        if (keys_.capacity() < tiles) keys_.reserve(2 * tiles);
    }

    /// Takes the changes since the last call, or just skips them if they are not `wanted`.
    template <Scalar Real>
    void update(const Terrain<Real>& terrain, bool wanted) {
        if (!keys_.empty()) tiles_.reset();
        version_ =
            terrain.changed_tiles(wanted ? version_ : std::numeric_limits<std::uint64_t>::max(), keys_);
        for (const TileKey key : keys_) tiles_[place_of(key.x, key.y)] = true;
        tile_size_ = terrain.cell() * tile_side;
    }

    [[nodiscard]] bool may_touch(const Region& region) const {
        if (keys_.empty()) return false;
        const glm::ivec2 first(glm::floor(region.lowest / tile_size_));
        const glm::ivec2 last =
            glm::min(glm::ivec2(glm::floor(region.highest / tile_size_)), first + (side - 1));
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                if (tiles_[place_of(x, y)]) return true;
            }
        }
        return false;
    }

private:
    static constexpr int side = 256;
    static std::size_t place_of(int x, int y) {
        return static_cast<std::size_t>(y) % side * side + static_cast<std::size_t>(x) % side;
    }

    std::vector<TileKey> keys_;
    std::bitset<std::size_t{side} * side> tiles_;
    std::uint64_t version_ = 0;
    double tile_size_ = 1;  ///< [m]
};

/// Wakes a sleeping rover if the ground's forces on it have changed by more than 5% of its weight.
template <Scalar Real>
void watch_ground(Vehicle<Real>& vehicle, const Terrain<Real>& terrain, const ChangedGround& changes) {
    if (vehicle.watched && !changes.may_touch(*vehicle.watched)) return;
    constexpr double any_step = 1.0 / 60;
    double change = 0;
    vehicle.watched.reset();
    for (const ColliderState& collider : vehicle.colliders) {
        const Pose pose = vehicle.pose_of(collider);
        change +=
            glm::distance(terrain.evaluate(collider.shape, pose, {}, any_step).force, collider.contact.force);
        if (const auto domain = terrain.active_domain(collider.shape, pose, {}, any_step)) {
            const Region known = vehicle.watched.value_or(*domain);
            vehicle.watched = {glm::min(known.lowest, domain->lowest),
                               glm::max(known.highest, domain->highest)};
        }
    }
    if (change <= 0.05 * vehicle.model.multibody().mass() * glm::length(terrain.gravity())) return;
    vehicle.wake();
    vehicle.need_full_detail();
}

}  // namespace sulco::detail
