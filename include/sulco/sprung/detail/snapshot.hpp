#pragma once
#include <algorithm>
#include <array>
#include <cstdint>

#include "sulco/core/detail/snapshot.hpp"
#include "sulco/sprung/detail/vehicle.hpp"

// Sprung wheels' state as bytes. docs/snapshot-format.md has the layout.
namespace sulco::detail {

inline constexpr SnapshotKind wheelset_snapshot{"wheelset", 2};

template <Scalar Real>
[[nodiscard]] std::array<std::uint32_t, 2> counts_of(const SprungVehicle<Real>& vehicle) {
    return {static_cast<std::uint32_t>(vehicle.wheels.size()),
            static_cast<std::uint32_t>(vehicle.direct ? vehicle.direct->axles.size() : 0)};
}

/// Passes each number and switch that is stored before the multibody.
/// @param visit_joints Is passed the index of a wheel, where version 1 has that wheel's joints.
void visit_wheelset(auto& vehicle, std::uint32_t version, const auto& visit, const auto& visit_joints) {
    for (std::size_t i = 0; i < vehicle.wheels.size(); ++i) {
        auto& wheel = vehicle.wheels[i];
        if (vehicle.direct) {
            auto& [torque, brake, steering, top_spin] = vehicle.direct->commands[i];
            for (auto* number : {&torque, &brake, &steering, &top_spin}) visit(*number);
        }
        if (version == 1) visit_joints(i);
        visit_vectors(visit, wheel.grip.shear);
        if (version == 1) continue;
        visit_vectors(visit, wheel.grip.force);
        for (auto* number : {&wheel.load, &wheel.pull, &wheel.slip}) visit(*number);
    }
    for (std::size_t i = 0; i < counts_of(vehicle)[1]; ++i) {
        double lock_torque = 0;
        visit(vehicle.direct->axles[i].locked);
        if (version == 1) visit(lock_torque);
    }
    auto& [pending, twist, unseen] = vehicle.forecast;
    visit(pending);
    visit_vectors(visit, twist.linear, twist.angular, unseen.linear, unseen.angular);
    if (version == 1) return;
    for (auto* number : stored_numbers(vehicle.trip)) visit(*number);
    for (auto& collider : vehicle.colliders) {
        visit_stored(collider, version, visit);
        visit_guards(collider, visit);
    }
}

template <Scalar Real>
void write_wheelset(ByteWriter& out, const SprungVehicle<Real>& vehicle) {
    out.write(counts_of(vehicle).data(), 2);
    visit_wheelset(
        vehicle, wheelset_snapshot.version, [&](double number) { out.write(number); }, [](std::size_t) {});
    write_state(out, vehicle.multibody.state());
    if (!vehicle.car) return;
    const Car::State driven = vehicle.car->state();
    for_each_field(driven, field_writer(out));
}

/// Version 1 has six numbers for a wheel's joints, and nothing of its contact.
template <Scalar Real>
Result<> set_joints(SprungVehicle<Real>& vehicle, std::size_t wheel, const std::array<double, 6>& numbers) {
    const auto [compression, steering, spin, rising, angle, brake_torque] = numbers;
    const WheelJoints joints(wheel);
    const double travel = vehicle.model.def().multibody.joints[joints.strut].limits->upper;
    SprungWheel& own = vehicle.wheels[wheel];
    own = {own.shape, own.rest_height, own.host_stiffness};
    vehicle.colliders[wheel].contact = {};
    vehicle.colliders[wheel].overlap = {};
    return Require()
        .also(vehicle.multibody.set_joint(joints.strut, std::clamp(compression, 0.0, travel), rising))
        .also(vehicle.multibody.set_joint(joints.steering, steering))
        .also(vehicle.multibody.set_joint(joints.hub, angle, spin))
        .result();
}

/// After an error, the vehicle is of no use.
template <Scalar Real>
Result<> read_wheelset(const Unsealed& snapshot, SprungVehicle<Real>& vehicle) {
    ByteReader in(snapshot.payload);
    if (std::array{in.read<std::uint32_t>(), in.read<std::uint32_t>()} != counts_of(vehicle))
        return Error{"the snapshot is of a vehicle with another number of wheels or axles"};
    if (snapshot.version == 1 && !vehicle.direct)
        return Error{"the snapshot is of a vehicle whose wheels are commanded one by one"};
    vehicle.trip = {};
    Require require;
    const auto read = [&]<class Number>(Number& stored) {
        const auto number = in.read<double>();
        require.within("a number in the snapshot", number, -1e15, 1e15);
        stored = static_cast<Number>(number);
    };
    visit_wheelset(vehicle, snapshot.version, read, [&](std::size_t wheel) {
        std::array<double, 6> numbers{};
        std::ranges::for_each(numbers, read);
        require.also(set_joints(vehicle, wheel, numbers));
    });
    if (snapshot.version > 1) {
        Multibody<double>::State state = vehicle.multibody.state();
        require.also(read_state(in, state));
        state.gravity = vehicle.multibody.gravity();  // That of this terrain.
        require.also(vehicle.multibody.set_state(state));
    }
    if (vehicle.car) {
        Car::State driven;
        for_each_field(driven, field_reader(in));
        require.also(vehicle.car->set_state(driven));
    }
    if (vehicle.direct) {
        for (const SprungWheelCommand& command : vehicle.direct->commands) require.also(validate(command));
    }
    if (in.failed() || in.remaining() > 0) require.also(Error{"the snapshot has the wrong length"});
    return require.result();
}

}  // namespace sulco::detail
