// Chrono's own vehicles on Chrono's soil contact model, set up as in Chrono's demos but with nothing to draw.
#include <chrono/physics/ChSystemSMC.h>
#include <chrono/solver/ChSolverBB.h>
#include <chrono_models/vehicle/hmmwv/HMMWV.h>
#include <chrono_models/vehicle/m113/M113.h>
#include <chrono_vehicle/ChVehicleDataPath.h>
#include <chrono_vehicle/terrain/SCMTerrain.h>

#include <algorithm>
#include <utility>

#include "runners/chrono_viper.hpp"
#include "runners/serve.hpp"

namespace bench {
namespace {

namespace vehicle = chrono::vehicle;

/// A system on one thread with level SCM soil at z = 0, 4 m wide.
class OnScm : public Simulation {
protected:
    explicit OnScm(double slope = 0) : system_(slope) {}

    /// After the vehicle has been made. It lies from `-length / 2` to `length / 2`.
    vehicle::SCMTerrain& lay_soil(const sulco::Soil& soil, double length, double cell) {
        terrain_ = std::make_unique<vehicle::SCMTerrain>(&system_, false);
        terrain_->Initialize(length, 4, cell);
        terrain_->SetSoilParameters(soil.kphi, soil.kc, soil.n, soil.cohesion,
                                    sulco::to_degrees(soil.friction), soil.shear_modulus, soil.elastic,
                                    soil.damping);
        return *terrain_;
    }

    void advance(double dt) {
        system_.DoStepDynamics(dt);
        ray_seconds_ += terrain_->GetTimerRayCasting() / 1000;
    }

    void read_rays(Fields& readings) { readings.set("rays", std::exchange(ray_seconds_, 0)); }

    Prepared<chrono::ChSystemSMC> system_;
    std::unique_ptr<vehicle::SCMTerrain> terrain_;

private:
    double ray_seconds_ = 0;
};

/// The reference scene. Takes `slope` [degrees] and `bulldozing`.
template <bool MeshWheels>
class Viper final : public OnScm {
public:
    explicit Viper(Fields& settings) : OnScm(sulco::degrees(settings.take("slope", 0.0))) {
        vehicle::SCMTerrain& terrain = lay_soil(reference::soil, 14, reference::cell);
        terrain.EnableBulldozing(settings.take("bulldozing", true));
        terrain.SetBulldozingParameters(55, 1, 5, 6);
        for (const auto& wheel : viper_.model().GetWheels()) {
            terrain.AddActiveDomain(wheel->GetBody(), chrono::VNULL, {0.6, 0.4, 0.6});
        }
    }

    void step(double dt) override {
        viper_.model().Update();
        advance(dt);
    }

    void read(Fields& readings) override {
        viper_.read(readings);
        read_rays(readings);
    }

private:
    StockViper viper_{system_, MeshWheels};
};

/// A vehicle that starts at a speed and holds it. Takes `soil`, `cell` [m] and `speed` [m/s].
class Cruise : public OnScm {
public:
    void read(Fields& readings) override {
        const double speed = model().GetSpeed();
        readings.set("speed", speed).set("x", model().GetPos().x()).set("y", model().GetPos().y());
        read_rays(readings);
    }

protected:
    Cruise(Fields& settings, int iterations) : speed_(settings.take("speed", 5.0)) {
        vehicle::SetVehicleDataPath(BENCH_CHRONO_DATA "/vehicle/");
        system_.SetCollisionSystemType(chrono::ChCollisionSystem::Type::BULLET);
        const auto solver = std::make_shared<chrono::ChSolverBB>();
        solver->SetMaxIterations(iterations);
        solver->SetOmega(0.8);
        solver->SetSharpnessLambda(1);
        system_.SetSolver(solver);
    }

    virtual vehicle::ChVehicle& model() = 0;

    /// After the vehicle has been made. It starts too fast, since it skids until its wheels or tracks have
    /// come up to speed.
    void set_off(Fields& settings) {
        for (const auto& body : system_.GetBodies()) body->SetPosDt({1.3 * speed_, 0, 0});
        lay_soil(*sulco::soils::named(settings.take<std::string>("soil", "chrono_soft")), 200,
                 settings.take("cell", 0.05));
    }

    vehicle::DriverInputs pedals() {
        return {0, std::clamp(2 * (speed_ - model().GetSpeed()), 0.0, 1.0), 0, 0};
    }

private:
    double speed_;
};

template <std::derived_from<vehicle::hmmwv::HMMWV> Model, vehicle::TireModelType Tyre>
class Hmmwv final : public Cruise {
public:
    explicit Hmmwv(Fields& settings) : Cruise(settings, 100) {
        truck_.SetInitPosition({{0, 0, 0.5}, chrono::QUNIT});
        truck_.SetEngineType(vehicle::EngineModelType::SHAFTS);
        truck_.SetTransmissionType(vehicle::TransmissionModelType::AUTOMATIC_SHAFTS);
        truck_.SetDriveType(vehicle::DrivelineTypeWV::AWD);
        truck_.SetTireType(Tyre);
        truck_.Initialize();
        set_off(settings);
        for (const auto& axle : truck_.GetVehicle().GetAxles()) {
            for (const auto& wheel : axle->GetWheels())
                terrain_->AddActiveDomain(wheel->GetSpindle(), chrono::VNULL, {1, 0.5, 1});
        }
    }

    void step(double dt) override {
        truck_.Synchronize(system_.GetChTime(), pedals(), *terrain_);
        truck_.Advance(dt);
        advance(dt);
    }

private:
    vehicle::ChVehicle& model() override { return truck_.GetVehicle(); }

    Model truck_{&system_};
};

/// Chrono's cheapest: its wishbones are distance constraints, and its tyres rigid cylinders.
using ReducedHmmwv = Hmmwv<vehicle::hmmwv::HMMWV_Reduced, vehicle::TireModelType::RIGID>;
/// With a body for each wishbone, and a rigid mesh for each tyre.
using FullHmmwv = Hmmwv<vehicle::hmmwv::HMMWV_Full, vehicle::TireModelType::RIGID_MESH>;

/// With a body for each shoe of its tracks.
class M113 final : public Cruise {
public:
    explicit M113(Fields& settings) : Cruise(settings, 120) {
        system_.SetMaxPenetrationRecoverySpeed(1.5);
        carrier_.SetInitPosition({{0, 0, 0.7}, chrono::QUNIT});
        carrier_.SetTrackShoeType(vehicle::TrackShoeType::SINGLE_PIN);
        carrier_.SetDrivelineType(vehicle::DrivelineTypeTV::BDS);
        carrier_.Initialize();
        set_off(settings);
        for (const double y : {1.0795, -1.0795})
            terrain_->AddActiveDomain(carrier_.GetChassisBody(), {-2, y, -0.5}, {5, 0.6, 1});
    }

    void step(double dt) override {
        carrier_.Synchronize(system_.GetChTime(), pedals());
        carrier_.Advance(dt);
        advance(dt);
    }

private:
    vehicle::ChVehicle& model() override { return carrier_.GetVehicle(); }

    vehicle::m113::M113 carrier_{&system_};
};

/// Takes `rover`, and `full` for the HMMWV.
std::unique_ptr<Simulation> cruise(Fields& settings) {
    const auto name = settings.take<std::string>("rover", "hmmwv");
    if (name == "hmmwv")
        return settings.take("full", false) ? make<FullHmmwv>(settings) : make<ReducedHmmwv>(settings);
    if (name == "m113") return make<M113>(settings);
    throw std::runtime_error("rover must be hmmwv or m113");
}

}  // namespace
}  // namespace bench

int main(int count, char** arguments) {
    using namespace bench;
    return serve(count, arguments,
                 {{"drive", make<Viper<false>>}, {"mesh", make<Viper<true>>}, {"cruise", cruise}});
}
