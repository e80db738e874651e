#pragma once
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "sulco/engines/mujoco/detail/coupling.hpp"
#include "sulco/engines/mujoco/detail/views.hpp"

namespace sulco {

/// `terrain` with the model's ground as its surface, and the model's gravity. Unless it has a cell, it gets
/// one that suits the smallest geom on the soil.
inline Result<TerrainDef> mujoco_terrain(mjModel& model, mjData& data, TerrainDef terrain,
                                         const MujocoSoilDef& def = {}) {
    return detail::in_mujoco::terrain_under(detail::in_mujoco::arrays_of(model, data), def,
                                            std::move(terrain));
}

/// Puts geoms of a MuJoCo model on a terrain, and commits that terrain after each step. The soil is implicit
/// under every integrator. The terrain, the model, the data and this may be destroyed in any order, but the
/// model and the data must be there for every call.
template <Scalar Real>
class MujocoSoil {
public:
    /// It changes the model for good: the geoms no longer collide with the ground, and a height field takes
    /// the terrain's shape.
    static Result<MujocoSoil> make(mjModel& model, mjData& data, Terrain<Real>& terrain,
                                   const MujocoSoilDef& def = {}) {
        auto coupling = Coupling::make(detail::in_mujoco::arrays_of(model, data), terrain, def);
        if (!coupling) return coupling.error();
        return MujocoSoil(model, data, std::move(*coupling));
    }

    /// In place of `mj_step`. Returns the flags raised since the last call.
    Flags step() {
        mj_step1(model_, data_);
        apply();
        // `mj_step2` would fall back on Euler's method.
        (model_->opt.integrator == mjINT_RK4 ? mj_step : mj_step2)(model_, data_);
        return update();
    }

    /// For a loop of your own: call it between `mj_step1` and `mj_step2`, or from `mjcb_control`, once the
    /// controls are set. It adds the soil's forces to `xfrc_applied`, in place of those that it added before.
    void apply() {
        if (!coupling_->begin(detail::in_mujoco::step_of(*model_, *data_))) return;
        auto& inertia = coupling_->inertia();
        mj_solveM(model_, data_, inertia.accelerations.data(), inertia.forces.data(),
                  static_cast<int>(inertia.rows));
        mj_fwdActuation(model_, data_);
        do {
            mj_fwdAcceleration(model_, data_);
            mj_fwdConstraint(model_, data_);
        } while (coupling_->solve(detail::in_mujoco::constraints_of(*model_, *data_)));
    }

    /// Commits a step of your own now, which otherwise the next `apply` does: call it before you read or edit
    /// the terrain. Returns the flags raised since the last call.
    Flags update() {
        coupling_->commit_by(data_->time);
        return coupling_->take_flags();
    }

    /// The soil's wrench on a geom in the latest step, about the geom's centre and without a derivative.
    Result<Contact> contact(const std::string& geom) const { return coupling_->contact(geom); }
    /// A geom's shape in the terrain.
    Result<ShapeId> shape(const std::string& geom) const { return coupling_->shape(geom); }

    /// Brings the height field up to date, as steps do every 10 ms, and gives its id for `mjr_uploadHField`.
    /// Nothing if the ground is no height field.
    std::optional<int> height_field() { return coupling_->height_field(); }

private:
    using Coupling = detail::in_mujoco::Coupling<Real>;

    MujocoSoil(mjModel& model, mjData& data, std::unique_ptr<Coupling> coupling)
        : model_(&model), data_(&data), coupling_(std::move(coupling)) {}

    mjModel* model_;
    mjData* data_;
    std::unique_ptr<Coupling> coupling_;
};

}  // namespace sulco
