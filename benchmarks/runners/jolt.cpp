// Rovers and Jolt's own car in Jolt: on its rigid ground, and on sulco's soil.
#include "runners/jolt_viper.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>

#include <optional>
#include <utility>

#include "runners/jolt_car.hpp"
#include "runners/serve.hpp"
#include "sulco/engines/jolt/car.hpp"
#include "sulco/engines/jolt/rover.hpp"
#include "sulco/rover/suitable_cell.hpp"

namespace bench {
namespace {

struct UprightWorld : jolt_test::JoltWorld {
    UprightWorld() { system().SetGravity(sulco::to_jolt(sulco::Vec3(0, 0, -sulco::gravity::earth))); }

    /// With its top at z = 0.
    void add_floor() {
        JPH::BodyCreationSettings floor(new JPH::BoxShape({2000, 200, 1}), {1990, 0, -1},
                                        JPH::Quat::sIdentity(), JPH::EMotionType::Static,
                                        jolt_test::fixed_layer);
        floor.mFriction = reference::rigid_friction;
        bodies().CreateAndAddBody(floor, JPH::EActivation::DontActivate);
    }
};

class OnRigidGround final : public Simulation {
public:
    explicit OnRigidGround(Fields& settings) {
        JPH::PhysicsSettings solver;
        solver.mNumVelocitySteps = settings.take("iterations", solver.mNumVelocitySteps);
        solver.mNumPositionSteps = settings.take("position_iterations", solver.mNumPositionSteps);
        world_.system().SetPhysicsSettings(solver);
        world_.add_floor();
    }

    void step(double dt) override { world_.step(dt); }
    void read(Fields& readings) override { viper_.read(readings); }

private:
    UprightWorld world_;
    StockJoltViper viper_{world_.system()};
};

class OnSoil final : public Simulation {
public:
    explicit OnSoil(Fields& settings)
        : collision_steps_(settings.take("collision_steps", 1)),
          rover_(*sulco::JoltRover<float>::make(soil_, reference::rover(settings), solver(settings))) {
        reference::require(rover_.drive(reference::command(settings)));
    }

    void step(double dt) override {
        world_.step(dt, collision_steps_);
        flags_ |= soil_.update();
    }

    void read(Fields& readings) override {
        reference::read_rover(*rover_.telemetry(), readings);
        reference::read_flags(std::exchange(flags_, {}), readings);
    }

private:
    static sulco::JoltRoverDef solver(Fields& settings) {
        sulco::JoltRoverDef def;
        def.velocity_iterations = settings.take("iterations", def.velocity_iterations);
        return def;
    }

    int collision_steps_;
    UprightWorld world_;
    sulco::Terrain<float> terrain_ = *sulco::Terrain<float>::make(reference::terrain());
    sulco::JoltSoil<float> soil_ = *sulco::JoltSoil<float>::make(world_.system(), terrain_);
    sulco::JoltRover<float> rover_;
    sulco::Flags flags_;
};

/// Takes `speed` [m/s], and `soil` to put the car on that as a `JoltCar`. Without one there is nothing of
/// sulco's.
class Car final : public Simulation {
public:
    explicit Car(Fields& settings) : car_(world_.system(), wheel_, settings.take("speed", 25.0)) {
        if (!settings.has("soil")) {
            world_.add_floor();
            return;
        }
        terrain_.emplace(*sulco::Terrain<float>::make(
            {.soil = *sulco::soils::named(settings.take<std::string>("soil", "")),
             .cell = sulco::suitable_cell(wheel_)}));
        soil_.emplace(*sulco::JoltSoil<float>::make(world_.system(), *terrain_));
        on_soil_.emplace(*sulco::JoltCar<float>::make(*soil_, car_.constraint(), {.tyre = wheel_.tyre}));
    }

    void step(double dt) override {
        car_.hold_speed();
        world_.step(dt);
        if (soil_) flags_ |= soil_->update();
    }

    void read(Fields& readings) override {
        readings.set("speed", car_.speed());
        reference::read_flags(std::exchange(flags_, {}), readings);
    }

private:
    sulco::Wheel wheel_ = sulco::rovers::pickup().wheels.front().shape;
    UprightWorld world_;
    StockJoltCar car_;
    std::optional<sulco::Terrain<float>> terrain_;
    std::optional<sulco::JoltSoil<float>> soil_;
    std::optional<sulco::JoltCar<float>> on_soil_;
    sulco::Flags flags_;
};

}  // namespace
}  // namespace bench

int main(int count, char** arguments) {
    using namespace bench;
    return serve(count, arguments,
                 {{"rigid", make<OnRigidGround>}, {"soil", make<OnSoil>}, {"car", make<Car>}});
}
