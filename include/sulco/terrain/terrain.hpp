#pragma once
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "sulco/core/detail/hints.hpp"
#include "sulco/core/shapes.hpp"
#include "sulco/core/workers.hpp"
#include "sulco/terrain/definition.hpp"
#include "sulco/terrain/detail/edits.hpp"
#include "sulco/terrain/detail/press.hpp"
#include "sulco/terrain/detail/queries.hpp"
#include "sulco/terrain/detail/terrain_frame.hpp"
#include "sulco/terrain/detail/terrain_reader.hpp"
#include "sulco/terrain/reports.hpp"
#include "sulco/terrain/stamps.hpp"

namespace sulco {

template <Scalar Real>
class Terrain;

namespace detail {

/// Lets the library's own tools and tests reach inside a terrain.
struct TerrainAccess {
    template <Scalar Real>
    static TerrainState<Real>& state(Terrain<Real>& terrain) {
        return terrain.parts_->state;
    }

    template <Scalar Real>
    static const TerrainState<Real>& state(const Terrain<Real>& terrain) {
        return terrain.parts_->state;
    }

    /// Points at the terrain wherever it is moved to, and expires with it.
    template <Scalar Real>
    static std::weak_ptr<Terrain<Real>* const> weak(Terrain<Real>& terrain) {
        return std::shared_ptr<Terrain<Real>* const>(terrain.parts_, &terrain.parts_->owner);
    }
};

}  // namespace detail

/// Ground that deforms under shapes and pushes back. In each step: `evaluate` any shape as often as the
/// host's solver likes, `move` each shape as the host finally does, and `commit` once.
///
/// Poses, twists, contacts and rays are in the world. Points on the ground (`Vec2`) and heights are in the
/// terrain's frame, which by default is the same.
template <Scalar Real>
class Terrain {
public:
    SULCO_OUT_OF_LINE static Result<Terrain> make(TerrainDef def) {
        const Pose frame = def.frame;
        const double gravity = def.gravity;
        auto ground = detail::Ground<Real>::make(std::move(def));
        if (!ground) return ground.error();
        return Terrain(
            std::make_shared<Parts>(std::move(*ground), frame, gravity,
                                    &detail::SULCO_TARGET::press<detail::SULCO_TARGET::WideLanes<Real>>));
    }

    Terrain(Terrain&& other) noexcept : Terrain(std::move(other.parts_)) {}
    Terrain& operator=(Terrain&& other) noexcept {
        parts_ = std::move(other.parts_);
        if (parts_) parts_->owner = this;
        return *this;
    }

    /// Refuses a shape that the cells could not support.
    SULCO_OUT_OF_LINE Result<ShapeId> add(const Shape& shape) {
        auto solid = detail::make_solid(shape, cell());
        if (!solid) return solid.error();
        return state().intruders.add({std::move(*solid), cell()});
    }

    Result<> remove(ShapeId shape) {
        const auto* intruder = state().intruders.find(shape);
        if (!intruder) return Error{"the shape's id is stale: it was removed, or is not of this terrain"};
        state().ground.ledger.compacted += intruder->spoil.volume();
        state().intruders.remove(shape);
        return {};
    }

    /// The soil's wrench on a shape that starts a step of `dt` seconds at `pose` and holds `twist` through
    /// it, with its derivative by the twist. It sees the ground as last committed and changes nothing. Any
    /// number of threads may call it, also while others `move` other shapes.
    [[nodiscard]] Contact evaluate(ShapeId shape, const Pose& pose, const Twist& twist, double dt) const {
        return meet(state().intruders.find(shape), pose, twist, dt, nullptr);
    }

    /// Records the motion that the host accepted, in place of any recorded since the last commit, and returns
    /// its wrench. Threads may move different shapes at once.
    Contact move(ShapeId shape, const Pose& pose, const Twist& twist, double dt) {
        auto* intruder = state().intruders.find(shape);
        if (!intruder) return {.flags = Flag::stale_id};
        intruder->motion.clear();
        const Contact contact = meet(intruder, pose, twist, dt, &intruder->motion);
        intruder->intent = contact.flags.has(Flag::not_finite) ? Intent::holding : Intent::moving;
        return contact;
    }

    /// In place of `move`, for a body that sleeps: the soil under it keeps its grip, at almost no cost. A
    /// shape that is neither moved nor held in a step has left the ground.
    Flags hold(ShapeId shape) {
        auto* intruder = state().intruders.find(shape);
        if (!intruder) return Flag::stale_id;
        intruder->intent = Intent::holding;
        return {};
    }

    /// Ends a step of `dt` seconds: writes the ruts and the shear, lays down berms and lets them slump.
    Flags commit(double dt, const ParallelFor& parallel_for = {}) {
        return is_step(dt) ? state().commit(dt, parallel_for) : Flag::not_finite;
    }

    /// The part of the grid that `evaluate` would visit, or nothing where it would raise a flag instead.
    [[nodiscard]] std::optional<Region> active_domain(ShapeId shape, const Pose& pose, const Twist& twist,
                                                      double dt) const {
        const auto* intruder = state().intruders.find(shape);
        if (!intruder || !is_usable(pose, twist, dt)) return std::nullopt;
        return sweep(*intruder, pose, twist, dt).domain;
    }

    [[nodiscard]] double height(Vec2 point) const { return detail::height_at(state().ground, point); }
    [[nodiscard]] GroundPoint ground(Vec2 point) const { return detail::ground_at(state().ground, point); }

    /// Where a ray first meets the deformed ground within `reach` metres (at most 100 km).
    [[nodiscard]] std::optional<RayHit> cast_ray(const Vec3& origin, const Vec3& direction,
                                                 double reach = 1000) const {
        const double length = glm::length(direction);
        if (!detail::is_finite(origin + length + reach) || length <= 0 || reach < 0) return std::nullopt;
        const Pose inward = inverse(frame());
        const Vec3 way = direction / length;
        const auto distance = detail::ray_distance(state().ground, inward * origin, inward.rotation * way,
                                                   std::min(reach, 1e5));
        if (!distance) return std::nullopt;
        const Vec3 point = origin + way * *distance;
        const GroundPoint found = ground(Vec2(inward * point));
        return RayHit{point, frame().rotation * found.normal, *distance, found.soil};
    }

    /// Edits take effect at once. Make them between steps: they cancel the moves since the last commit.
    Result<> stamp(const Rock& rock) { return detail::stamp(state(), rock); }
    Result<> stamp(const Crater& crater) { return detail::stamp(state(), crater); }
    Result<> paint(const Disc& disc, SoilIndex soil) { return detail::paint(state(), disc, soil); }
    /// Returns a part of the ground to its base surface and soil.
    Result<> restore(const Disc& disc) { return detail::restore(state(), disc); }

    /// Fills `keys` with the tiles that changed after version `since` (0 at first), and returns the version
    /// to pass next time. Each reader keeps its own.
    std::uint64_t changed_tiles(std::uint64_t since, std::vector<TileKey>& keys) const {
        return state().ground.grid.changed_since(since, keys);
    }
    /// Any tile can be read, touched or not.
    void read_tile(TileKey key, TileView& view) const { detail::view_tile(state().ground, key, view); }

    /// An index that names no soil gives rock.
    [[nodiscard]] const Soil& soil(SoilIndex index = 0) const { return state().ground.material(index).soil; }
    [[nodiscard]] double cell() const { return state().ground.cell; }
    /// In world axes [m/s²].
    [[nodiscard]] const Vec3& gravity() const { return parts_->gravity; }
    [[nodiscard]] const Pose& frame() const { return parts_->frame.frame(); }

    /// Adds up every rut, so it is not for each frame.
    [[nodiscard]] SoilVolumes volumes() const { return detail::volumes_of(state()); }
    /// What the tiles take of `memory_budget` [bytes].
    [[nodiscard]] std::size_t memory_used() const { return state().ground.grid.bytes(); }

    /// All that affects the next step, as of the last commit.
    [[nodiscard]] Bytes save() const {
        Bytes snapshot;
        save(snapshot);
        return snapshot;
    }
    /// Replaces the content of `snapshot`, and so uses its memory again.
    void save(Bytes& snapshot) const {
        detail::seal(detail::terrain_snapshot, snapshot,
                     [&](detail::ByteWriter& out) { detail::TerrainWriter<Real>::write(out, state()); });
    }
    /// The terrain must have the same precision, cell and base surface, and its shapes the same order.
    Result<> load(std::span<const std::byte> snapshot) {
        const auto unsealed = detail::unseal(detail::terrain_snapshot, snapshot);
        if (!unsealed) return unsealed.error();
        return detail::TerrainReader<Real>::load(state(), unsealed->payload);
    }
    [[nodiscard]] std::uint64_t state_hash() const { return detail::checksum_of(save()); }

private:
    friend struct detail::TerrainAccess;
    using Intruder = detail::Intruder<Real>;
    using Intent = typename Intruder::Intent;

    struct Parts {
        Parts(detail::Ground<Real> ground, const Pose& pose, double pull, detail::PressFunction<Real> kernel)
            : state(std::move(ground)),
              frame(pose),
              gravity(frame.frame().rotation * Vec3(0, 0, -pull)),
              press(kernel) {}

        detail::TerrainState<Real> state;
        detail::TerrainFrame frame;
        Vec3 gravity;
        detail::PressFunction<Real> press;  ///< For the instruction set that `make` was compiled for.
        Terrain* owner = nullptr;
    };

    explicit Terrain(std::shared_ptr<Parts> parts) noexcept : parts_(std::move(parts)) {
        if (parts_) parts_->owner = this;
    }

    detail::TerrainState<Real>& state() { return parts_->state; }
    [[nodiscard]] const detail::TerrainState<Real>& state() const { return parts_->state; }

    static bool is_step(double dt) { return detail::is_finite(dt) && dt >= 1e-9 && dt <= 1e3; }

    [[nodiscard]] bool is_usable(const Pose& pose, const Twist& twist, double dt) const {
        constexpr double fastest = 1e6;  // [m/s] and [rad/s] Squares of more would overflow a float's sums.
        if (!is_step(dt) || !detail::is_sound(pose) || !detail::is_finite(twist)) return false;
        const double speeds = glm::dot(twist.linear, twist.linear) + glm::dot(twist.angular, twist.angular);
        const double distance = glm::length(pose.position + twist.linear * dt - frame().position);
        return speeds < detail::square(fastest) && 2 * distance < detail::max_cell_index * cell();
    }

    [[nodiscard]] detail::Sweep sweep(const Intruder& intruder, const Pose& pose, const Twist& twist,
                                      double dt) const {
        return {intruder.solid,
                intruder.footing,
                parts_->frame.to_terrain(pose),
                parts_->frame.to_terrain(twist),
                dt,
                cell()};
    }

    Contact meet(const Intruder* intruder, const Pose& pose, const Twist& twist, double dt,
                 detail::Motion<Real>* motion) const {
        if (!intruder) return {.flags = Flag::stale_id};
        if (!is_usable(pose, twist, dt)) return {.flags = Flag::not_finite};
        Contact contact = parts_->press(state().ground, *intruder, sweep(*intruder, pose, twist, dt), motion);
        if (!detail::is_finite(contact.force + contact.torque)) return {.flags = Flag::not_finite};
        parts_->frame.to_world(contact);
        return contact;
    }

    std::shared_ptr<Parts> parts_;  ///< Shared only with weak references.
};

}  // namespace sulco
