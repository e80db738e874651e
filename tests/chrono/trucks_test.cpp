#include "hosts/truck_checks.hpp"
#include "site.hpp"

namespace trucks_test {
namespace {

using namespace chrono_site;
using namespace truck_scenes;

constexpr double dt = 1e-3;

template <class System = chrono::ChSystemNSC>
struct TruckSite : Site<System> {
    TruckSite(const TerrainDef& terrain_def, const RoverDef& def)
        : Site<System>(terrain_def), truck(*ChronoRover<float>::make(*this->soil, def)) {}

    ChronoRover<float> truck;

    auto stepper() {
        return [this] { this->system.DoStepDynamics(dt); };
    }
    void check(const TruckScene& scene) {
        check_against_world(scene, run_rover(scene, truck, dt, stepper()));
        CHECK(truck.telemetry()->joint_error < 2e-3);
        CHECK(!this->soil->take_flags().has(Flag::step_too_long));
    }
};

}  // namespace

TEST_CASE("trucks in Chrono drive and stick as in a World") {
    for (const TruckScene& scene : all()) TruckSite(scene.terrain, scene.truck).check(scene);
}

TEST_CASE("locked differentials suit Chrono's direct solver, and air drag acts") {
    TruckScene scene = full_throttle("asphalt", soils::asphalt, 2);
    scene.controls.locks = Locks::all;
    scene.truck.multibody.bodies.front().quadratic_drag = 0.1;
    TruckSite<chrono::ChSystemSMC> site(scene.terrain, scene.truck);
    site.system.SetSolverType(chrono::ChSolver::Type::SPARSE_LU);
    site.check(scene);
}

TEST_CASE("a truck in Chrono is let down as it drives") {
    TruckSite site(letting_down().terrain, rovers::pickup());
    check_letting_down(site.truck, dt, site.stepper());
}

TEST_CASE("anti-roll bars in Chrono are springs") {
    TruckSite site(across_a_slope().terrain, across_a_slope().truck);
    check_lean(site.truck, dt, site.stepper());
}

TEST_CASE("a truck in Chrono stays parked on a slope") {
    TruckSite site(ground(soils::asphalt, 15), rovers::pickup());
    check_parked(site.truck, dt, site.stepper());
}

}  // namespace trucks_test
