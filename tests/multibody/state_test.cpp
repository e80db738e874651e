#include <doctest/doctest.h>

#include <limits>

#include "allocations.hpp"
#include "multibody/mechanisms.hpp"

namespace state_test {

using namespace mechanisms;

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// A car that has just been dropped, with its wheels turning.
template <Scalar Real>
struct Drop {
    Multibody<Real> car = built<Real>(wishbone_car(330, 4, 11));
    Floor floor{car.model().def(), 1e7, 1e5};

    Drop() {
        REQUIRE(car.teleport({{0, 0, 0.4}, rotation_by({0.1, 0, 0})}));
        REQUIRE(car.command(3, {MotorMode::position, 1}));
        REQUIRE(car.command(4, {MotorMode::dc, 3}));
    }

    void go_on(Multibody<Real>& which, int steps) {
        for (int i = 0; i < steps; ++i) REQUIRE_FALSE(floor.step(which, frame_time).any());
    }
};

template <Scalar Real>
Bytes saved(const Multibody<Real>& multibody) {
    Bytes bytes;
    detail::ByteWriter writer(bytes);
    detail::write_state(writer, multibody.state());
    return bytes;
}

template <Scalar Real>
Result<> load_into(Multibody<Real>& multibody, std::span<const std::byte> bytes) {
    detail::ByteReader reader(bytes);
    auto state = multibody.state();
    const Result<> whole = detail::read_state(reader, state);
    return whole ? multibody.set_state(state) : whole;
}

TEST_CASE_TEMPLATE("a copy, a state and saved bytes each go on with the same bits", Real, float, double) {
    Drop<Real> drop;
    drop.go_on(drop.car, 15);
    REQUIRE(drop.car.apply(0, {.force = {100, 0, 0}}));
    Multibody<Real> copy = drop.car;
    Multibody<Real> from_state(drop.car.model());
    Multibody<Real> from_bytes(drop.car.model());
    CHECK(from_state.state_hash() != drop.car.state_hash());
    REQUIRE(from_state.set_state(drop.car.state()));
    REQUIRE(load_into(from_bytes, saved(drop.car)));
    drop.go_on(drop.car, 100);
    for (Multibody<Real>* other : {&copy, &from_state, &from_bytes}) {
        drop.go_on(*other, 100);
        CHECK(other->state_hash() == drop.car.state_hash());
    }
}

TEST_CASE("bytes that are cut short, damaged or foreign are refused, and change nothing") {
    Drop<float> drop;
    Bytes bytes = saved(drop.car);
    drop.go_on(drop.car, 5);
    const auto hash = drop.car.state_hash();
    CHECK(load_into(drop.car, std::span(bytes).first(100)).error().message ==
          "the multibody's state is cut short");
    CHECK_FALSE(load_into(drop.car, saved(Drop<double>().car)));
    CHECK_FALSE(load_into(drop.car, saved(built<float>(four_bar()))));
    CHECK_FALSE(drop.car.set_state(built<float>(four_bar()).state()));
    std::fill_n(bytes.begin() + 200, 16, std::byte{0xff});
    CHECK_FALSE(load_into(drop.car, bytes));
    CHECK(drop.car.state_hash() == hash);
}

TEST_CASE_TEMPLATE("a step that is not finite raises a flag and leaves the state as it was", Real, float,
                   double) {
    Drop<Real> drop;
    drop.go_on(drop.car, 15);
    Multibody<Real> undisturbed = drop.car;
    for (const double dt : {0.0, -1.0, not_a_number}) CHECK(drop.car.step(dt) == Flag::not_finite);
    CHECK(drop.car.integrate() == Flag::not_finite);

    std::vector<StiffLoad> loads(4, {.body = 5});
    loads[0].wrench.force.x = not_a_number;
    loads[1].wrench.force.z = 1e300;
    loads[2].derivative[2][2] = not_a_number;
    loads[3].point.y = not_a_number;
    for (const StiffLoad& load : loads) CHECK(drop.car.step(frame_time, {&load, 1}).has(Flag::not_finite));
    const StiffLoad nowhere{.body = 99};
    CHECK(drop.car.step(frame_time, {&nowhere, 1}).has(Flag::stale_id));

    CHECK(drop.car.state_hash() == undisturbed.state_hash());
    drop.go_on(drop.car, 20);
    drop.go_on(undisturbed, 20);
    CHECK(drop.car.state_hash() == undisturbed.state_hash());
}

TEST_CASE_TEMPLATE("a step allocates nothing, even in a copy", Real, float, double) {
    Drop<Real> drop;
    const long before_copy = allocations;
    Multibody<Real> car = drop.car;
    const long before = allocations;
    Flags flags;
    bool accepted = true;
    for (int i = 0; i < 100; ++i) {
        accepted = accepted && car.command(4, {MotorMode::speed, 1}) && car.apply(0, {.force = x_axis});
        flags |= drop.floor.step(car, frame_time);
        flags |= car.prepare(frame_time);
        flags |= car.solve(drop.floor.loads);
        car.blend(0.5);
        accepted = accepted && car.sensitivity(drop.floor.loads) >= 0;
    }
    const long after = allocations;
    CHECK(before > before_copy);
    CHECK(after == before);
    CHECK((accepted && !flags.any()));
}

TEST_CASE("a change that makes no sense is refused, and changes nothing") {
    Drop<float> drop;
    Multibody<float>& car = drop.car;
    const auto hash = car.state_hash();
    CHECK(car.command(0, {}).error().message == "joint 'upper0': it has no motor");
    CHECK(car.command(20, {}).error().message == "there is no joint 20: the multibody has 20");
    CHECK(car.set_joint(3, 1.0).error().message ==
          "joint 'knuckle0': position is 1, but must be from -0.6 to 0.6");
    CHECK_FALSE(car.command(4, {MotorMode::speed, not_a_number}));
    CHECK_FALSE(car.set_joint(3, Pose{}));
    CHECK_FALSE(car.apply(21, {}));
    CHECK_FALSE(car.apply(0, {.force = Vec3(not_a_number)}));
    CHECK_FALSE(car.set_gravity(Vec3(not_a_number)));
    CHECK_FALSE(car.teleport({.rotation = quat_wxyz(0, 0, 0, 0)}));
    CHECK(car.state_hash() == hash);
}

}  // namespace state_test
