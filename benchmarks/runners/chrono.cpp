// Chrono's Viper: on Chrono's rigid ground, and on sulco's soil.
#include <chrono/physics/ChBodyEasy.h>
#include <chrono/physics/ChSystemNSC.h>
#include <chrono/solver/ChIterativeSolver.h>

#include "runners/chrono_viper.hpp"
#include "runners/serve.hpp"
#include "sulco/engines/chrono/viper.hpp"

namespace bench {
namespace {

class OnRigidGround final : public Simulation {
public:
    explicit OnRigidGround(Fields& /*settings*/) {
        const auto floor =
            std::make_shared<chrono::ChBodyEasyBox>(40, 4, 1, 1, false, true, rigid_material(system_));
        floor->SetPos({15, 0, -0.5});
        floor->SetFixed(true);
        system_.Add(floor);
    }

    void step(double dt) override {
        viper_.model().Update();
        system_.DoStepDynamics(dt);
    }

    void read(Fields& readings) override {
        viper_.read(readings);
        readings.set("contacts", system_.GetNumContacts());
    }

private:
    Prepared<chrono::ChSystemNSC> system_;
    StockViper viper_{system_, false};
};

class OnSoil final : public Simulation {
public:
    explicit OnSoil(Fields& settings) {
        system_.GetSolver()->AsIterative()->SetMaxIterations(settings.take("iterations", 50));
        reference::require(viper_.drive(reference::command(settings)));
    }

    void step(double dt) override {
        viper_.update();
        system_.DoStepDynamics(dt);
    }

    void read(Fields& readings) override {
        reference::read_rover(*viper_.telemetry(), readings);
        reference::read_flags(soil_.take_flags(), readings);
    }

private:
    Prepared<chrono::ChSystemNSC> system_;
    sulco::Terrain<float> terrain_ = *sulco::Terrain<float>::make(reference::terrain());
    sulco::ChronoSoil<float> soil_ = *sulco::ChronoSoil<float>::make(system_, terrain_);
    sulco::ChronoViper<float> viper_ = *sulco::ChronoViper<float>::make(soil_, {}, reference::wheel);
};

}  // namespace
}  // namespace bench

int main(int count, char** arguments) {
    using namespace bench;
    return serve(count, arguments, {{"rigid", make<OnRigidGround>}, {"soil", make<OnSoil>}});
}
