#include "trucks/one_dimension.hpp"
#include "trucks/truck_trial.hpp"

namespace sulco::test {
namespace {

const TerrainDef road = ground(soils::asphalt);

/// Sets it rolling in a gear, and leaves it under full throttle.
TruckTrial flat_out(const RoverDef& truck, double speed, int gear) {
    TruckTrial trial(truck, road);
    trial.work({.throttle = 1, .gear = gear});
    trial.roll_at(speed);
    trial.work({.throttle = 1});
    return trial;
}

void check_acceleration(const RoverDef& truck, double drag_area, double start, int gear, double interval) {
    CAPTURE(truck.name);
    TruckTrial trial = flat_out(truck, start, gear);
    OneDimension expected(truck, drag_area, start, gear);
    for (int mark = 1; mark <= 5; ++mark) {
        CAPTURE(mark);
        trial.run(interval);
        expected.run(interval);
        CHECK(trial.now().speed - start == within(0.03, expected.speed - start));
    }
    CHECK(!trial.flags.any());
}

TEST_CASE("acceleration is that of a one-dimensional calculation") {
    check_acceleration(rovers::pickup(), 1.4, 8, 1, 4);
    check_acceleration(rovers::hmmwv(), 2.6, 5, 2, 2);
    RoverDef manual = *truck({.powertrain = {.gearbox = {.automatic = false}}});
    check_acceleration(manual, 1.4, 12, 3, 2);
}

void check_top_speed(const RoverDef& truck, double top, int gear) {
    CAPTURE(truck.name);
    CAPTURE(top);
    for (const double share : {0.97, 1.03}) {
        TruckTrial trial = flat_out(truck, share * top, gear);
        trial.run(2);
        const double before = trial.run(1).speed, after = trial.run(1).speed;
        // It closes in on a speed that is within 3%, or is there already.
        CHECK((std::abs(after - top) < 0.02 * top || (after - before) * (share - 1) < 0));
    }
}

TEST_CASE("top speed is that of a one-dimensional calculation") {
    const auto top_speed_of = [](const RoverDef& truck, double drag_area) {
        OneDimension calculation(truck, drag_area, 5, 1);
        calculation.run(300);
        return calculation.speed;
    };
    check_top_speed(rovers::pickup(), top_speed_of(rovers::pickup(), 1.4), 5);
    check_top_speed(rovers::hmmwv(), top_speed_of(rovers::hmmwv(), 2.6), 3);
}

TEST_CASE("a truck is tuned to a top speed by its air drag") {
    TruckTrial trial(*with_top_speed(rovers::pickup(), 25), road);
    trial.work({.throttle = 1});
    trial.run(30);
    CHECK(trial.now().speed == within(0.03, 25));
    CHECK(with_top_speed(rovers::hmmwv(), 40).error().message.starts_with("speed is 40"));
}

struct Cornering {
    double stiffness;  ///< [N/rad]
    double trail;      ///< [m]
};

/// Of one tyre that rolls alone under a load, at a slip angle of 0.02.
Cornering cornering_of(const Wheel& wheel, double load) {
    constexpr double angle = 0.02, speed = 5;
    Terrain<float> terrain = *Terrain<float>::make(road);
    const ShapeId shape = *terrain.add(wheel);
    const Twist twist{{speed, -speed * angle, 0}, {0, speed / wheel.radius, 0}};
    Pose pose{{0, 0, wheel.radius - 0.02}};
    Wrench mean;
    for (int step = 0; step < 120; ++step) {
        const Contact contact = terrain.move(shape, pose, twist, frame);
        REQUIRE(!terrain.commit(frame).any());
        pose.position += twist.linear * frame + Vec3(0, 0, 1e-6 * (contact.force.z - load));
        if (step >= 60) mean = {mean.force + contact.force / 60.0, mean.torque + contact.torque / 60.0};
    }
    return {mean.force.y / angle, -mean.torque.z / mean.force.y};
}

TEST_CASE("steady cornering is that of the bicycle model, up to 0.3 g") {
    for (const RoverDef& truck : {rovers::pickup(), rovers::hmmwv()}) {
        CAPTURE(truck.name);
        TruckTrial trial(truck, road);
        trial.run(1);
        const Telemetry parked = trial.now();
        const double wheelbase = parked.wheels[0].pose.position.x - parked.wheels[2].pose.position.x;
        const double front_load = parked.wheels[0].load, rear_load = parked.wheels[2].load;
        const Cornering front = cornering_of(truck.wheels[0].shape, front_load);
        const Cornering rear = cornering_of(truck.wheels[2].shape, rear_load);
        // Side forces act behind the hubs, by the pneumatic trail.
        const double moved = (front_load * front.trail + rear_load * rear.trail) / wheelbase;
        const double understeer =
            (front_load + moved) / front.stiffness - (rear_load - moved) / rear.stiffness;

        for (const double radius : {15.0, 40.0}) {
            for (const double lateral : {0.1, 0.2, 0.3}) {
                CAPTURE(radius);
                CAPTURE(lateral);
                const double speed = std::sqrt(lateral * gravity::earth * radius);
                trial.drive({.speed = speed, .curvature = 1 / radius});
                trial.run(6);
                const Telemetry now = trial.now();
                REQUIRE(now.twist.angular.z == within(0.01, speed / radius));
                const double steering = (now.wheels[0].steering + now.wheels[1].steering) / 2;
                CHECK(steering == within(0.05, std::atan(wheelbase / radius) + understeer * lateral));
            }
        }
    }
}

/// From about 20 m/s [g].
double deceleration(const RoverDef& truck, double brake) {
    TruckTrial trial(truck, road);
    trial.roll_at(20);
    trial.work({.brake = brake, .gear = 0});
    trial.run(0.5);
    const double before = trial.now().speed;
    trial.run(1);
    const double lost = before - trial.now().speed;
    trial.work({.brake = 1});
    trial.run(10);
    CHECK(trial.now().asleep);
    CHECK(std::abs(trial.now().heading) < 0.02);
    return lost / gravity::earth;
}

TEST_CASE("a truck brakes at 0.7 to 0.9 g, and by its brakes' torque under half of that") {
    for (const RoverDef& truck : {rovers::pickup(), rovers::hmmwv()}) {
        CAPTURE(truck.name);
        const double hardest = deceleration(truck, 1);
        CHECK(hardest > 0.7);
        CHECK(hardest < 0.9);
    }
    // 4000 N m on each wheel of 7.31 kg m², with rolling loss and air drag at 17 m/s.
    const double weight = 2573 * gravity::earth;
    const double force = 0.25 * 4 * 4000 / 0.4699 + 0.014 * weight + 0.5 * 1.225 * 2.6 * 17 * 17;
    const double inertia = 2573 + 4 * 7.31 / (0.4699 * 0.4699);
    CHECK(deceleration(rovers::hmmwv(), 0.25) == within(0.03, force / inertia / gravity::earth));
}

TEST_CASE("a truck stands as it is described, and an anti-roll bar stiffens it as a spring would") {
    const auto strut_travel = [](double anti_roll) {
        const SuspensionDef struts{.stiffness = 4e4, .anti_roll = anti_roll};
        TruckTrial trial(
            *truck({.axles = {{{1.6, 0.8, 0}, 0, true, struts}, {{-1.6, 0.8, 0}, 0, true, struts}}}), road);
        trial.run(1);
        CHECK(std::abs(trial.world.joint(trial.rover, "front_left_suspension")->position) < 1e-3);
        for (int step = 0; step < 240; ++step) {
            REQUIRE(trial.world.apply(trial.rover, "chassis", {.torque = {2000, 0, 0}}));
            trial.run(frame);
        }
        return trial.world.joint(trial.rover, "front_right_suspension")->position;
    };
    const double ratio = strut_travel(0) / strut_travel(5e4);
    CHECK(ratio == within(0.05, 1 + 5e4 / (2 * 4e4 * 0.8 * 0.8)));
}

}  // namespace
}  // namespace sulco::test
