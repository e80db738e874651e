#include "hosts/driven_wheel.hpp"
#include "site.hpp"
#include "sulco/rover/builders.hpp"

namespace in_mujoco {
namespace {

struct CartRun {
    Series speed, sinkage, height;
};

constexpr double cart_start = 3, cart_end = 5;  // [s] Of the means.
double cart_spin(double time) { return std::min(5 * time, 5.0); }
double ramp_after_start(double time) { return std::clamp(time - 1, 0.0, 1.0); }

/// The example's cart. Its servos are DC motors whose torque falls by 20 N m for each rad/s.
CartRun cart_in_world(const Soil& soil, const Wheel& wheel, double drawbar) {
    constexpr double dt = 1.0 / 60;
    const Vec3 disc(2 * (3 * 0.04 + 0.0144) / 12, 0.04, 2 * (3 * 0.04 + 0.0144) / 12);
    auto world = World<float>::make({.terrain = {.soil = soil, .cell = 0.02}});
    const RoverId cart =
        *world->add(*rigid_chassis({.chassis = {.mass = 52, .size = {1, 0.5, 0.16}, .centre = Vec3(0.0)},
                                    .wheels = {.shape = wheel, .mass = 2, .inertia = disc, .max_torque = 100},
                                    .axles = {{.wheel = {0.4, 0.35, 0}}, {.wheel = {-0.4, 0.35, 0}}}}));
    CartRun run;
    while (world->time() < cart_end) {
        for (const std::string corner : {"front_left", "front_right", "rear_left", "rear_right"})
            REQUIRE(world->command(cart, corner + "_drive", {MotorMode::dc, cart_spin(world->time())}));
        REQUIRE(world->apply(cart, "chassis", {.force = {-drawbar * ramp_after_start(world->time()), 0, 0}}));
        world->step(dt);
        if (world->time() < cart_start) continue;
        run.speed.add(world->telemetry(cart)->twist.linear.x);
        run.sinkage.add(world->telemetry(cart)->wheels.back().sinkage);
    }
    return run;
}

CartRun drive_cart(Site& site, double drawbar) {
    mjData& data = *site.data;
    CartRun run;
    site.run(cart_end, [&] {
        std::fill_n(data.ctrl, 4, cart_spin(data.time));
        data.xfrc_applied[6] = -drawbar * ramp_after_start(data.time);
        if (data.time < cart_start) return;
        run.speed.add(data.qvel[0]);
        run.sinkage.add(site.soil.contact("rear_right")->sinkage);
        run.height.add(data.qpos[2]);
    });
    return run;
}

void check_cart(Site& site, double drawbar, const CartRun& in_world) {
    const CartRun run = drive_cart(site, drawbar);
    INFO(run.speed.mean(), " m/s, ", run.sinkage.mean(), " m deep, ripple ", run.height.ripple(), " m");
    CHECK(run.speed.mean() == within(0.05, in_world.speed.mean()));
    CHECK(run.sinkage.mean() == within(0.05, in_world.sinkage.mean()));
    CHECK(run.height.ripple() < 2e-3);
    CHECK(!site.flags.any());
}

}  // namespace

TEST_CASE("a cart of 60 kg on wheels of 2 kg runs at 2 ms as in a World, under every integrator") {
    for (const double drawbar : {0.0, 60.0}) {
        const CartRun in_world = cart_in_world(soils::dry_sand, {0.2, 0.12}, drawbar);
        for (const mjtIntegrator integrator : integrators) {
            CAPTURE(drawbar);
            CAPTURE(integrator);
            Site site(example("mujoco_cart/cart.xml"));
            site.model->opt.integrator = integrator;
            REQUIRE(site.model->opt.timestep == 0.002);
            REQUIRE(site.model->body_subtreemass[1] == within(1e-9, 60));
            check_cart(site, drawbar, in_world);
        }
    }
}

TEST_CASE("the cart runs as in a World with grousers, and on firm ground") {
    const Wheel cleated{0.2, 0.12, 18, 0.015};
    Site on_sand(example("mujoco_cart/cart.xml"), {.wheels = {{"front_left", cleated},
                                                              {"front_right", cleated},
                                                              {"rear_left", cleated},
                                                              {"rear_right", cleated}}});
    check_cart(on_sand, 120, cart_in_world(soils::dry_sand, cleated, 120));
    Site on_loam(example("mujoco_cart/cart.xml"), {}, soils::grenville_loam_24);
    check_cart(on_loam, 120, cart_in_world(soils::grenville_loam_24, {0.2, 0.12}, 120));
}

TEST_CASE("a wheel under a stiff servo in MuJoCo sinks, slips and pulls as in a World") {
    using namespace driven_wheel;
    Site site(R"(<mujoco><option integrator="implicitfast"/><worldbody>
        <body pos="0 0 0.25"><joint type="slide" axis="1 0 0"/><joint type="slide" axis="0 0 1"/>
          <inertial pos="0 0 0" mass="90" diaginertia="1 1 1"/>
          <body><joint name="axle" axis="0 1 0"/>
            <geom name="tyre" type="cylinder" size="0.25 0.15" zaxis="0 1 0" mass="10"/></body></body>
        </worldbody><actuator><velocity joint="axle" kv="1e5"/></actuator></mujoco>)");
    mjData& data = *site.data;
    Running running;
    site.run(duration, [&] {
        data.ctrl[0] = spin * std::min(data.time, 1.0);
        data.qfrc_applied[0] = -rope_at(data.time);
        const Contact contact = *site.soil.contact("tyre");
        running.add(data.time, site.model->opt.timestep, contact.sinkage, data.qvel[0], -contact.torque.y);
    });
    check_against_world(running);
    CHECK(!site.flags.any());
}

TEST_CASE("MuJoCo's own rays find the ruts in its height field") {
    Site site(example("mujoco_cart/cart.xml"));
    const CartRun run = drive_cart(site, 0);
    CHECK(site.soil.height_field() == 0);
    const auto depth_at = [&](double x, double y) {
        const std::array from{x, y, 1.0}, down{0.0, 0.0, -1.0};
        return mj_rayHfield(site.model.get(), site.data.get(), 0, from.data(), down.data(), nullptr) - 1;
    };
    for (const double y : {-0.35, 0.35}) {
        CHECK(depth_at(2.5, y) == within(0.02, -site.terrain.height({2.5, y})));
        CHECK(depth_at(2.5, y) > run.sinkage.mean() / 2);
    }
    CHECK(std::abs(depth_at(2.5, 0)) < 1e-6);
    CHECK(std::abs(depth_at(6.5, 0.35)) < 1e-6);
}

}  // namespace in_mujoco
