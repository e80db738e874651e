#pragma once
#include <string>
#include <utility>

#include "sulco/core/detail/linkage.hpp"
#include "sulco/rover/detail/inflation.hpp"
#include "sulco/sprung/detail/snapshot.hpp"
#include "sulco/terrain/sprung_wheels.hpp"

namespace sulco {
namespace detail {

inline Require require_below(const char* what, std::size_t index, std::size_t count) {
    Require require;
    if (index < count) return require;
    return require.that(false, what, static_cast<double>(index), "below " + std::to_string(count));
}

inline constexpr const char* moved_from = "these wheels have been moved from";
inline constexpr const char* terrain_gone = "the wheels' terrain has gone";

}  // namespace detail

SULCO_FUNCTION Result<HostBody> chassis_of(const RoverDef& rover, const Quat& axes) {
    if (!detail::is_sound(Pose{.rotation = axes})) return Error{"axes must be a rotation of unit length"};
    const auto model = RoverModel<double>::make(rover);
    if (!model) return model.error();
    const BodyDef& chassis = model->multibody().def().bodies[model->layout().chassis];
    const Mat3 turn = glm::mat3_cast(glm::normalize(axes));
    const HostBody body{.pose = {chassis.centre_of_mass, glm::conjugate(glm::normalize(axes))},
                        .mass = chassis.mass,
                        .inertia = turn * chassis.inertia * glm::transpose(turn)};
    if (rover.multibody.anchored || !detail::is_sound(body))
        return Error{"rover \"" + rover.name +
                     "\" needs a free chassis with a mass and an inertia of its own"};
    return body;
}

template <Scalar Real>
struct SprungWheels<Real>::Parts : detail::SprungVehicle<Real> {
    using detail::SprungVehicle<Real>::SprungVehicle;
};

template <Scalar Real>
Result<SprungWheels<Real>> SprungWheels<Real>::make(Terrain<Real>& terrain, const SprungWheelsDef& def) {
    if (auto valid = validate(def); !valid) return valid.error();
    auto made = assemble(terrain, detail::SprungMechanism(def).rover,
                         {def.frame.position, glm::normalize(def.frame.rotation)});
    if (!made) return made;
    if (!def.powertrain) made->parts_->reserve(made->parts_->direct.emplace(def).rows(1));
    for (std::size_t i = 0; i < def.wheels.size(); ++i)
        made->parts_->wheels[i].host_stiffness = 100 * def.wheels[i].stiffness;
    return made;
}

template <Scalar Real>
Result<SprungWheels<Real>> SprungWheels<Real>::of(Terrain<Real>& terrain, const RoverDef& rover,
                                                  const Quat& axes) {
    const auto chassis = chassis_of(rover, axes);
    if (!chassis) return chassis.error();
    if (auto wheeled = detail::require_no_tracks(rover, "sprung wheels"); !wheeled) return wheeled.error();
    auto made = assemble(terrain, rover, inverse(chassis->pose));
    if (!made) return made;
    made->parts_->whole = *RoverModel<double>::make(rover);
    made->parts_->host_mass = chassis->mass;
    constexpr double sag = 1e-3;  // Of a rim on the host's ground, on Earth [m].
    for (detail::SprungWheel& wheel : made->parts_->wheels)
        wheel.host_stiffness =
            chassis->mass * gravity::earth / sag / static_cast<double>(rover.wheels.size());
    return made;
}

template <Scalar Real>
Result<SprungWheels<Real>> SprungWheels<Real>::assemble(Terrain<Real>& terrain, RoverDef rover,
                                                        const Pose& frame) {
    const auto layout = layout_of(rover);
    if (!layout) return layout.error();
    constexpr double token = 1e-7;  // The share of its mass that the chassis keeps, since none may have none.
    BodyDef& chassis = rover.multibody.bodies[layout->chassis];
    chassis = {chassis.name, token * chassis.mass, chassis.centre_of_mass, Mat3(token * chassis.mass)};
    auto model = RoverModel<double>::make(std::move(rover));
    if (!model) return model.error();

    SprungWheels made;
    made.terrain_ = terrain.weak();
    made.parts_ = std::make_unique<Parts>(std::move(*model), frame);
    if (made.parts_->car) made.parts_->reserve(made.parts_->car->rows());
    if (auto set = made.parts_->multibody.set_gravity(terrain.gravity()); !set) return set.error();
    if (auto added = made.parts_->add_shapes(terrain); !added) return added.error();
    return made;
}

template <Scalar Real>
SprungWheels<Real>::SprungWheels() = default;
template <Scalar Real>
SprungWheels<Real>::SprungWheels(SprungWheels&& other) noexcept = default;

template <Scalar Real>
SprungWheels<Real>& SprungWheels<Real>::operator=(SprungWheels&& other) noexcept {
    terrain_.swap(other.terrain_);
    parts_.swap(other.parts_);
    return *this;
}

template <Scalar Real>
SprungWheels<Real>::~SprungWheels() {
    if (const auto terrain = terrain_.lock()) parts_->remove_shapes(**terrain);
}

template <Scalar Real>
Result<Pose> SprungWheels<Real>::put_down(const Placement& placement) {
    const auto terrain = terrain_.lock();
    if (!terrain) return Error{detail::terrain_gone};
    if (!parts_->whole) return Error{"only a rover can be put down: listed wheels do not know their chassis"};
    Result<> done = validate(placement);
    if (done) done = parts_->put_down(**terrain, placement);
    if (!done) return done.error();
    return parts_->pose(parts_->chassis()) * inverse(parts_->frame);
}

template <Scalar Real>
Result<> SprungWheels<Real>::command(std::size_t wheel, const SprungWheelCommand& command) {
    if (parts_ && !parts_->direct) return Error{"a rover, or wheels with a powertrain, are worked by drive"};
    auto valid = detail::require_below("wheel", wheel, size()).also(validate(command)).result();
    if (valid) parts_->direct->commands[wheel] = command;
    return valid;
}

template <Scalar Real>
Result<> SprungWheels<Real>::lock(std::size_t axle, bool locked) {
    if (parts_ && !parts_->direct)
        return Error{"a powertrain's differentials are locked by CarCommand::locks"};
    auto valid = detail::require_below("axle", axle, parts_ ? parts_->direct->axles.size() : 0).result();
    if (valid) parts_->direct->axles[axle].locked = locked;
    return valid;
}

template <Scalar Real>
Result<> SprungWheels<Real>::drive(const DriveCommand& command) {
    if (!parts_) return Error{detail::moved_from};
    if (parts_->direct) return Error{"these wheels have no powertrain, so each takes a command of its own"};
    return drive_rover(*parts_, parts_->model.layout(), parts_->car, command);
}

template <Scalar Real>
Result<> SprungWheels<Real>::drive_car(const CarCommand& command) {
    if (parts_ && !parts_->direct) return drive_rover(parts_->car, command);
    return drive(DriveCommand{});  // Which says why not.
}

template <Scalar Real>
Result<> SprungWheels<Real>::inflate(double inflation, std::optional<std::size_t> wheel) {
    const auto terrain = terrain_.lock();
    if (!terrain) return Error{detail::terrain_gone};
    return detail::inflate_tyres(**terrain, std::span(parts_->colliders).first(size()), inflation, wheel);
}

template <Scalar Real>
Result<> SprungWheels<Real>::touch(std::size_t wheel, HostContact contact) {
    const double length = glm::length(contact.normal);
    auto valid = detail::require_below("wheel", wheel, size())
                     .finite("the contact's point", glm::length(contact.point))
                     .positive("the length of the contact's normal", length)
                     .not_negative("the contact's friction", contact.friction)
                     .finite("the contact's velocity", glm::length(contact.velocity))
                     .result();
    if (!valid) return valid;
    contact.normal /= length;
    parts_->wheels[wheel].plane = contact;
    return {};
}

template <Scalar Real>
ChassisWrench SprungWheels<Real>::step(const HostBody& chassis, double dt) {
    const auto terrain = terrain_.lock();
    if (!terrain) return {.flags = Flag::stale_id};
    if (!detail::is_sound(chassis) || !detail::is_step(dt)) return {.flags = Flag::not_finite};
    return parts_->step(**terrain, chassis, dt);
}

template <Scalar Real>
Flags SprungWheels<Real>::hold() {
    const auto terrain = terrain_.lock();
    if (!terrain) return Flag::stale_id;
    Flags flags;
    for (const detail::ColliderState& collider : parts_->colliders) flags |= (*terrain)->hold(collider.shape);
    return flags;
}

template <Scalar Real>
std::size_t SprungWheels<Real>::size() const {
    return parts_ ? parts_->wheels.size() : 0;
}

template <Scalar Real>
SprungWheelReading SprungWheels<Real>::wheel(std::size_t index) const {
    return index < size() ? parts_->reading(index) : SprungWheelReading{};
}

template <Scalar Real>
Result<Telemetry> SprungWheels<Real>::telemetry() const {
    const auto terrain = terrain_.lock();
    if (!terrain) return Error{detail::terrain_gone};
    const Parts& own = *parts_;
    Telemetry now =
        telemetry_of(own, own.model.def(), own.model.layout(), (*terrain)->frame(), own.trip, own.car);
    now.mass += own.host_mass;
    now.flags |= own.flags;
    now.joint_error = own.multibody.joint_error();
    return now;
}

template <Scalar Real>
std::optional<PowertrainReading> SprungWheels<Real>::powertrain() const {
    if (!parts_ || !parts_->car) return std::nullopt;
    return parts_->car->powertrain().reading();
}

template <Scalar Real>
Pose SprungWheels<Real>::pose(std::size_t body) const {
    if (!parts_ || body >= parts_->model.def().multibody.bodies.size()) return {};
    return parts_->frame * parts_->on_chassis(body);
}

template <Scalar Real>
void SprungWheels<Real>::save(Bytes& snapshot) const {
    detail::seal(detail::wheelset_snapshot, snapshot, [&](detail::ByteWriter& out) {
        if (parts_) detail::write_wheelset(out, *parts_);
    });
}

template <Scalar Real>
Result<> SprungWheels<Real>::load(std::span<const std::byte> snapshot) {
    if (!parts_) return Error{detail::moved_from};
    const auto unsealed = detail::unseal(detail::wheelset_snapshot, snapshot);
    if (!unsealed) return unsealed.error();
    auto loaded = std::make_unique<Parts>(*parts_);
    auto read = detail::read_wheelset(*unsealed, *loaded);
    if (read) parts_ = std::move(loaded);
    return read;
}

}  // namespace sulco
