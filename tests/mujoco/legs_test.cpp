#include <cmath>
#include <numbers>

#include "site.hpp"

namespace in_mujoco {
namespace {

const std::vector<std::string> feet{"front_left", "front_right", "rear_left", "rear_right"};

/// The example's robot of 8.6 kg, whose shins and feet weigh 150 g.
struct Quadruped : Site {
    explicit Quadruped(const Soil& kind = soils::dry_sand)
        : Site(example("python/quadruped.xml"), {.geoms = feet}, kind) {
        mj_resetDataKeyframe(model.get(), data.get(), 0);
    }

    [[nodiscard]] double weight() const { return 9.81 * model->body_subtreemass[1]; }
    [[nodiscard]] double support() const {
        double sum = 0;
        for (const std::string& foot : feet) sum += soil.contact(foot)->force.z;
        return sum;
    }

    /// Diagonal pairs of legs swing in turn, and bend as they come forward.
    void trot() {
        const double effort = std::min(data->time, 1.0);
        for (std::size_t leg = 0; leg < 4; ++leg) {
            const double phase = 2 * std::numbers::pi * (2 * data->time + (leg == 1 || leg == 2 ? 0.5 : 0));
            const double bend = 0.7 + 0.5 * effort * std::max(std::sin(phase), 0.0);
            data->ctrl[2 * leg] = bend + 0.35 * effort * std::cos(phase);
            data->ctrl[2 * leg + 1] = -2 * bend;
        }
    }
};

}  // namespace

TEST_CASE("a robot that is dropped on its light feet comes to stand still at 2 ms, on any ground") {
    for (const Soil& kind : {soils::dry_sand, soils::heavy_clay_25, soils::rock}) {
        for (const mjtIntegrator integrator : integrators) {
            CAPTURE(kind.kphi);
            CAPTURE(integrator);
            Quadruped robot(kind);
            robot.model->opt.integrator = integrator;
            robot.data->qpos[2] += 0.1;
            robot.run(2.5);
            Series height, support;
            robot.run(0.5, [&] {
                height.add(robot.data->qpos[2]);
                support.add(robot.support());
            });
            CHECK(height.ripple() < 2e-4);
            CHECK(support.lowest == within(0.01, robot.weight()));
            CHECK(support.highest == within(0.01, robot.weight()));
            CHECK(!robot.flags.has(Flag::not_finite));
        }
    }
}

TEST_CASE("a robot that rests on its joints' limits and on light feet does not chatter") {
    for (const mjtJacobian storage : {mjJAC_DENSE, mjJAC_SPARSE}) {
        Quadruped robot(soils::heavy_clay_25);
        robot.model->opt.jacobian = storage;
        std::fill_n(robot.model->dof_armature, robot.model->nv, 0.0);
        for (std::size_t leg = 0; leg < 4; ++leg) {
            robot.data->qpos[7 + 2 * leg] = robot.data->ctrl[2 * leg] = 0.25;
            robot.data->qpos[8 + 2 * leg] = -0.5;
            robot.data->ctrl[2 * leg + 1] = -0.3;
        }
        robot.data->qpos[2] = 0.46;
        robot.run(2);
        Series support;
        robot.run(0.5, [&] { support.add(robot.support()); });
        REQUIRE(robot.data->nl == 4);
        CHECK(support.lowest == within(0.01, robot.weight()));
        CHECK(support.highest == within(0.01, robot.weight()));
    }
}

TEST_CASE("a robot trots over sand at 2 ms as it does at a quarter of that") {
    const auto trot = [](double dt) {
        Quadruped robot;
        robot.model->opt.timestep = dt;
        robot.run(4, [&] { robot.trot(); });
        CHECK(!robot.flags.has(Flag::not_finite));
        CHECK(robot.data->qpos[2] > 0.25);
        return Vec2(robot.data->qpos[0], robot.terrain.volumes().ruts);
    };
    const Vec2 usual = trot(2e-3), fine = trot(5e-4);
    CHECK(fine.x > 0.5);
    CHECK(usual.x == within(0.1, fine.x));
    CHECK(usual.y == within(0.1, fine.y));
}

TEST_CASE("mj_step under a control callback takes the same steps, whatever mj_forward is called between") {
    static MujocoSoil<float>* hooked = nullptr;
    for (const mjtIntegrator integrator : integrators) {
        CAPTURE(integrator);
        Quadruped stepped, called;
        stepped.model->opt.integrator = called.model->opt.integrator = integrator;
        stepped.run(0.6, [&] { stepped.trot(); });

        hooked = &called.soil;
        mjcb_control = [](const mjModel*, mjData*) { hooked->apply(); };
        for (int step = 0; step < 300; ++step) {
            for (int extra = 0; extra < step % 3; ++extra) mj_forward(called.model.get(), called.data.get());
            called.trot();
            mj_step(called.model.get(), called.data.get());
        }
        mjcb_control = nullptr;
        called.soil.update();
        CHECK(std::equal(stepped.data->qpos, stepped.data->qpos + stepped.model->nq, called.data->qpos));
        CHECK(stepped.terrain.state_hash() == called.terrain.state_hash());
    }
}

TEST_CASE("a robot that is reset on ground that is loaded again repeats its run") {
    Quadruped robot;
    const Bytes fresh = robot.terrain.save();
    robot.run(1, [&] { robot.trot(); });
    const std::vector first(robot.data->qpos, robot.data->qpos + robot.model->nq);
    mj_resetDataKeyframe(robot.model.get(), robot.data.get(), 0);
    REQUIRE(robot.terrain.load(fresh));
    robot.run(1, [&] { robot.trot(); });
    CHECK(std::equal(first.begin(), first.end(), robot.data->qpos));
}

}  // namespace in_mujoco
