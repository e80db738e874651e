#pragma once
#include <utility>

#include "sulco/terrain/detail/commit/edits.hpp"
#include "sulco/terrain/detail/commit/volumes.hpp"
#include "sulco/terrain/detail/contact/contact_choice.hpp"
#include "sulco/terrain/detail/contact/terrain_frame.hpp"
#include "sulco/terrain/detail/grid/queries.hpp"
#include "sulco/terrain/detail/grid/sampling.hpp"
#include "sulco/terrain/detail/rolling/roll.hpp"
#include "sulco/terrain/detail/rolling/strokes.hpp"
#include "sulco/terrain/detail/snapshot/terrain_checkpoints.hpp"
#include "sulco/terrain/terrain.hpp"

#ifndef SULCO_COMPILED
#include "sulco/terrain/impl/kernel.hpp"
#endif

namespace sulco {
namespace detail {

inline Error stale_shape() { return {"the shape's id is stale: it was removed, or is not of this terrain"}; }

}  // namespace detail

template <Scalar Real>
struct Terrain<Real>::Parts {
    using ContactShape = detail::ContactShape<Real>;

    Parts(detail::Ground<Real> ground, const Pose& pose, double its_gravity,
          detail::ContactFunction<Real> its_kernel)
        : state(std::move(ground)),
          frame(pose),
          gravity(frame.frame().rotation * Vec3(0, 0, -its_gravity)),
          kernel(its_kernel) {}

    detail::TerrainState<Real> state;
    detail::TerrainFrame frame;
    Vec3 gravity;
    detail::ContactFunction<Real> kernel;
    detail::TerrainCheckpoints<Real> checkpoints;
    Terrain* owner = nullptr;

    [[nodiscard]] bool is_usable(const Pose& pose, const Twist& twist, double dt) const {
        constexpr double fastest = 1e6;  // [m/s] and [rad/s] Squares of more would overflow a float's sums.
        if (!detail::is_step(dt) || !detail::is_sound(pose) || !detail::is_finite(twist)) return false;
        const double speeds = glm::dot(twist.linear, twist.linear) + glm::dot(twist.angular, twist.angular);
        const auto is_on_grid = [&](const Vec3& position) {
            const Vec3 arm = position - frame.frame().position;
            return glm::dot(arm, arm) < detail::square(detail::max_cell_index / 2 * state.ground.cell);
        };
        return speeds < detail::square(fastest) && is_on_grid(pose.position) &&
               is_on_grid(pose.position + twist.linear * dt);
    }

    Contact contact(const ContactShape& found, const Pose& pose, const Twist& twist, double dt,
                    const detail::ContactOutputs<Real>& outputs) const {
        if (!is_usable(pose, twist, dt)) return {.flags = Flag::not_finite};
        Contact contact = detail::contact_through_step(kernel, state.ground, found, frame.to_terrain(pose),
                                                       frame.to_terrain(twist), dt, outputs);
        if (!detail::is_finite(contact.force + contact.torque)) return {.flags = Flag::not_finite};
        frame.to_world(contact);
        return contact;
    }
};

template <Scalar Real>
Result<Terrain<Real>> Terrain<Real>::make(TerrainDef def) {
    const Pose frame = def.frame;
    const double gravity = def.gravity;
    auto ground = detail::Ground<Real>::make(std::move(def));
    if (!ground) return ground.error();
    return Terrain(
        std::make_shared<Parts>(std::move(*ground), frame, gravity, detail::fastest_kernel<Real>()));
}

template <Scalar Real>
Terrain<Real>::Terrain(std::shared_ptr<Parts> parts) noexcept : parts_(std::move(parts)) {
    if (parts_) parts_->owner = this;
}

template <Scalar Real>
Terrain<Real>::Terrain(Terrain&& other) noexcept : Terrain(std::move(other.parts_)) {}

template <Scalar Real>
Terrain<Real>& Terrain<Real>::operator=(Terrain&& other) noexcept {
    parts_ = std::move(other.parts_);
    if (parts_) parts_->owner = this;
    return *this;
}

template <Scalar Real>
Terrain<Real>::~Terrain() = default;

template <Scalar Real>
std::weak_ptr<Terrain<Real>* const> Terrain<Real>::weak() {
    return std::shared_ptr<Terrain* const>(parts_, &parts_->owner);
}

template <Scalar Real>
Result<ShapeId> Terrain<Real>::add(const Shape& shape) {
    auto geometry = detail::make_geometry(shape, cell());
    if (!geometry) return geometry.error();
    const ShapeId id = parts_->state.shapes.add({std::move(*geometry), cell()});
    parts_->checkpoints.added(id);
    return id;
}

template <Scalar Real>
Result<> Terrain<Real>::remove(ShapeId shape) {
    const auto* found = parts_->state.shapes.find(shape);
    if (!found) return detail::stale_shape();
    parts_->state.ground.balance.compacted += found->spoil.volume();
    parts_->checkpoints.removed(shape, parts_->state.shapes.extract(shape));
    return {};
}

template <Scalar Real>
Flags Terrain<Real>::wrap(ShapeId shape, const BeltSpans& spans) {
    auto* found = parts_->state.shapes.find(shape);
    const Wheel* wheel = found ? found->geometry.belted() : nullptr;
    if (!wheel) return Flag::stale_id;
    if (!detail::is_finite(glm::length(spans.ahead) + glm::length(spans.behind))) return Flag::not_finite;
    const auto on_terrain = [&](const Vec3& span) {
        const double share = std::min(1.0, wheel->belt->span / (glm::length(span) + 1e-30));
        return glm::conjugate(frame().rotation) * span * share;
    };
    found->geometry.spans = {on_terrain(spans.ahead), on_terrain(spans.behind)};
    return {};
}

template <Scalar Real>
Result<> Terrain<Real>::inflate(ShapeId shape, double inflation) {
    auto* found = parts_->state.shapes.find(shape);
    if (!found) return detail::stale_shape();
    if (!found->geometry.pneumatic()) return Error{"the shape has no tyre to inflate"};
    if (auto valid = detail::require_inflation(inflation); !valid) return valid;
    found->geometry.inflate(inflation);
    return {};
}

template <Scalar Real>
std::optional<Tyre> Terrain<Real>::tyre(ShapeId shape) const {
    const auto* found = parts_->state.shapes.find(shape);
    const Wheel* wheel = found ? found->geometry.pneumatic() : nullptr;
    if (!wheel) return std::nullopt;
    Tyre fitted = *wheel->tyre;
    fitted.rim_radius = detail::rim_radius_of(*wheel);
    return fitted;
}

template <Scalar Real>
Contact Terrain<Real>::evaluate(ShapeId shape, const Pose& pose, const Twist& twist, double dt,
                                Derivative derivative) const {
    const auto* found = std::as_const(parts_->state).shapes.find(shape);
    if (!found) return {.flags = Flag::stale_id};
    return parts_->contact(*found, pose, twist, dt, {.derivative = derivative == Derivative::with});
}

template <Scalar Real>
Contact Terrain<Real>::move(ShapeId shape, const Pose& pose, const Twist& twist, double dt,
                            Derivative derivative) {
    auto* found = parts_->state.shapes.find(shape);
    if (!found) return {.flags = Flag::stale_id};
    found->pending.clear();
    const Contact contact =
        parts_->contact(*found, pose, twist, dt, {derivative == Derivative::with, &found->pending});
    found->status = contact.flags.has(Flag::not_finite) ? detail::Status::held : detail::Status::moved;
    return contact;
}

template <Scalar Real>
Flags Terrain<Real>::hold(ShapeId shape) {
    auto* found = parts_->state.shapes.find(shape);
    if (!found) return Flag::stale_id;
    found->hold();
    return {};
}

template <Scalar Real>
void Terrain<Real>::hold_all() {
    parts_->state.shapes.for_each([](auto& found) { found.hold(); });
}

template <Scalar Real>
Flags Terrain<Real>::commit(double dt, const ParallelFor& parallel_for) {
    return detail::is_step(dt) ? parts_->state.commit(dt, parallel_for) : Flag::not_finite;
}

template <Scalar Real>
std::optional<Region> Terrain<Real>::active_domain(ShapeId shape, const Pose& pose, const Twist& twist,
                                                   double dt) const {
    const auto* found = parts_->state.shapes.find(shape);
    if (!found || !parts_->is_usable(pose, twist, dt)) return std::nullopt;
    const Pose start = parts_->frame.to_terrain(pose);
    return detail::Sweep(found->geometry, found->history_at(start.position), start,
                         parts_->frame.to_terrain(twist), dt, cell())
        .domain;
}

template <Scalar Real>
double Terrain<Real>::rise_above(const Region& region, const Plane& plane,
                                 detail::UpperBoundCache& cache) const {
    return detail::rise_above(parts_->state.ground, region, plane, {cache, &cache});
}

template <Scalar Real>
Resistance Terrain<Real>::resistance(ShapeId shape, Vec2 point) const {
    const auto* found = parts_->state.shapes.find(shape);
    if (!found) return {};
    const detail::Ground<Real>& whole = parts_->state.ground;
    const GroundPoint place = ground(point);
    const auto law = found
                         ->laws(whole.law_for(found->geometry.tread),
                                whole.wet_material(place.soil, place.wetness), found->history)
                         .soil;
    return {law.stiffness,     law.damping, law.cohesion, law.friction, 1 / law.per_shear_length,
            law.cohesion_onset};
}

template <Scalar Real>
double Terrain<Real>::height(Vec2 point) const {
    return detail::height_at(parts_->state.ground, point);
}

template <Scalar Real>
GroundPoint Terrain<Real>::ground(Vec2 point) const {
    return detail::ground_at(parts_->state.ground, point);
}

template <Scalar Real>
std::optional<RayHit> Terrain<Real>::cast_ray(const Vec3& origin, const Vec3& direction, double reach) const {
    constexpr double longest = 1e5;  // [m]
    const double length = glm::length(direction);
    if (!detail::is_finite(origin + length) || length <= 0 || detail::is_nan(reach) || reach < 0)
        return std::nullopt;
    reach = std::min(reach, longest);
    const Pose inward = inverse(frame());
    const Vec3 way = direction / length;
    const auto distance =
        detail::ray_distance(parts_->state.ground, inward * origin, inward.rotation * way, reach);
    if (!distance) return std::nullopt;
    const Vec3 point = origin + way * *distance;
    const GroundPoint found = ground(Vec2(inward * point));
    return RayHit{point, frame().rotation * found.normal, *distance, found.soil};
}

template <Scalar Real>
Result<> Terrain<Real>::stamp(const Rock& rock) {
    return detail::stamp(parts_->state, rock);
}

template <Scalar Real>
Result<> Terrain<Real>::stamp(const Crater& crater) {
    return detail::stamp(parts_->state, crater);
}

template <Scalar Real>
Result<> Terrain<Real>::paint(const Disc& disc, SoilIndex soil) {
    return detail::paint(parts_->state, disc, soil);
}

template <Scalar Real>
Result<> Terrain<Real>::wet(const Disc& disc, double wetness) {
    return detail::wet(parts_->state, disc, wetness);
}

template <Scalar Real>
Result<> Terrain<Real>::restore(const Disc& disc) {
    return detail::restore(parts_->state, disc);
}

template <Scalar Real>
std::uint64_t Terrain<Real>::changed_tiles(std::uint64_t since, std::vector<TileKey>& keys) const {
    return parts_->state.ground.grid.changed_since(since, keys);
}

template <Scalar Real>
void Terrain<Real>::read_tile(TileKey key, TileView& view) const {
    detail::view_tile(parts_->state.ground, key, view);
}

template <Scalar Real>
void Terrain<Real>::sample(const CellWindow& window, std::span<GroundSample> samples) const {
    detail::sample_window(parts_->state.ground, window, samples);
}

template <Scalar Real>
const Soil& Terrain<Real>::soil(SoilIndex index) const {
    return parts_->state.ground.material(index).soil;
}

template <Scalar Real>
bool Terrain<Real>::cell_is_default() const {
    return parts_->state.ground.cell_is_default;
}

template <Scalar Real>
double Terrain<Real>::cell() const {
    return parts_->state.ground.cell;
}

template <Scalar Real>
const Vec3& Terrain<Real>::gravity() const {
    return parts_->gravity;
}

template <Scalar Real>
const Pose& Terrain<Real>::frame() const {
    return parts_->frame.frame();
}

template <Scalar Real>
SoilVolumes Terrain<Real>::volumes() const {
    return detail::volumes_of(parts_->state);
}

template <Scalar Real>
std::size_t Terrain<Real>::memory_used() const {
    return parts_->state.ground.grid.bytes();
}

template <Scalar Real>
Bytes Terrain<Real>::save() const {
    Bytes snapshot;
    save(snapshot);
    return snapshot;
}

template <Scalar Real>
void Terrain<Real>::save(Bytes& snapshot) const {
    detail::seal(detail::terrain_snapshot, snapshot, [&](detail::ByteWriter&) { append_payload(snapshot); });
}

template <Scalar Real>
Result<> Terrain<Real>::load(std::span<const std::byte> snapshot) {
    const auto unsealed = detail::unseal(detail::terrain_snapshot, snapshot);
    return unsealed ? load_payload(unsealed->payload, unsealed->version) : unsealed.error();
}

template <Scalar Real>
std::uint64_t Terrain<Real>::state_hash() const {
    return detail::checksum_of(save());
}

template <Scalar Real>
CheckpointId Terrain<Real>::checkpoint() {
    return parts_->checkpoints.save(parts_->state);
}

template <Scalar Real>
Result<> Terrain<Real>::roll_back(CheckpointId checkpoint) {
    return parts_->checkpoints.roll_back(parts_->state, checkpoint);
}

template <Scalar Real>
Result<> Terrain<Real>::keep_checkpoints(std::size_t count) {
    return parts_->checkpoints.resize(parts_->state, count);
}

template <Scalar Real>
void Terrain<Real>::append_payload(Bytes& bytes) const {
    detail::ByteWriter out(bytes);
    detail::TerrainWriter<Real>::write(out, parts_->state);
}

template <Scalar Real>
Result<> Terrain<Real>::load_payload(std::span<const std::byte> payload, std::uint32_t version) {
    Result<> done = detail::Require()
                        .within("the terrain's version", version, 1, detail::terrain_snapshot.version)
                        .result();
    if (done) done = detail::TerrainReader<Real>::load(parts_->state, payload, version);
    if (done) parts_->checkpoints.clear();
    return done;
}

template <Scalar Real>
detail::GroundProbe Terrain<Real>::probe(Vec2 point, Vec2 ahead) const {
    return detail::probe(parts_->state.ground, point, ahead);
}

template <Scalar Real>
detail::Traction Terrain<Real>::roll(ShapeId shape, const detail::Rolling& wheel) {
    auto* found = parts_->state.shapes.find(shape);
    const bool is_usable = found && parts_->state.ground.covers(wheel.point) && wheel.load > 0;
    return is_usable ? detail::roll(parts_->state.ground, *found, wheel) : detail::Traction{};
}

template <Scalar Real>
void Terrain<Real>::lay_rut(const detail::Stroke& stroke, double compaction) {
    detail::lay_rut(parts_->state.ground, stroke, static_cast<Real>(compaction));
}

template <Scalar Real>
void Terrain<Real>::set_down(ShapeId shape, const detail::Stroke& patch, const Vec3& shear,
                             const Vec3& drag) {
    if (auto* found = parts_->state.shapes.find(shape))
        detail::set_down(parts_->state.ground, *found, patch, shear, drag);
}

}  // namespace sulco
