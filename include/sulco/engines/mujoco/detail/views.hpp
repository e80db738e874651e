#pragma once
#include <mujoco/mujoco.h>

#include <cstddef>
#include <span>
#include <type_traits>

#include "sulco/engines/mujoco/detail/arrays.hpp"

// The only file of this folder that knows MuJoCo's structs.
namespace sulco::detail::in_mujoco {

static_assert(std::is_same_v<mjtNum, double>, "sulco needs a MuJoCo of double precision");
static_assert(int(GeomType::height_field) == mjGEOM_HFIELD && int(GeomType::mesh) == mjGEOM_MESH &&
              int(Integrator::implicit_fast) == mjINT_IMPLICITFAST &&
              quadratic_state == mjCNSTRSTATE_QUADRATIC);

[[nodiscard]] auto view(auto* first, auto count) { return std::span(first, static_cast<std::size_t>(count)); }

/// It computes the poses of the data's geoms.
[[nodiscard]] inline Arrays arrays_of(mjModel& m, mjData& d) {
    mj_kinematics(&m, &d);
    Arrays arrays{.gravity = Arrays::vector_at(m.opt.gravity, 0),
                  .geom_type = view(m.geom_type, m.ngeom),
                  .geom_bodyid = view(m.geom_bodyid, m.ngeom),
                  .geom_dataid = view(m.geom_dataid, m.ngeom),
                  .geom_size = view(m.geom_size, 3 * m.ngeom),
                  .geom_quat = view(m.geom_quat, 4 * m.ngeom),
                  .body_parentid = view(m.body_parentid, m.nbody),
                  .body_dofadr = view(m.body_dofadr, m.nbody),
                  .body_dofnum = view(m.body_dofnum, m.nbody),
                  .dof_parentid = view(m.dof_parentid, m.nv),
                  .body_rootid = view(m.body_rootid, m.nbody),
                  .body_subtreemass = view(m.body_subtreemass, m.nbody),
                  .dof_damping = view(m.dof_damping, m.nv),
                  .mesh_vertadr = view(m.mesh_vertadr, m.nmesh),
                  .mesh_vertnum = view(m.mesh_vertnum, m.nmesh),
                  .mesh_faceadr = view(m.mesh_faceadr, m.nmesh),
                  .mesh_facenum = view(m.mesh_facenum, m.nmesh),
                  .mesh_face = view(m.mesh_face, 3 * m.nmeshface),
                  .mesh_vert = view(m.mesh_vert, 3 * m.nmeshvert),
                  .hfield_nrow = view(m.hfield_nrow, m.nhfield),
                  .hfield_ncol = view(m.hfield_ncol, m.nhfield),
                  .hfield_adr = view(m.hfield_adr, m.nhfield),
                  .pair_geom1 = view(m.pair_geom1, m.npair),
                  .pair_geom2 = view(m.pair_geom2, m.npair),
                  .geom_xmat = view(d.geom_xmat, 9 * m.ngeom),
                  .xipos = view(d.xipos, 3 * m.nbody),
                  .subtree_com = view(d.subtree_com, 3 * m.nbody),
                  .cdof = view(d.cdof, 6 * m.nv),
                  .qvel = view(d.qvel, m.nv),
                  .qacc = view(d.qacc, m.nv),
                  .velocity_derivative = {view(d.qDeriv, m.nD), view(m.D_rownnz, m.nv),
                                          view(m.D_rowadr, m.nv), view(m.D_colind, m.nD)},
                  .geom_contype = view(m.geom_contype, m.ngeom),
                  .geom_conaffinity = view(m.geom_conaffinity, m.ngeom),
                  .body_contype = view(m.body_contype, m.nbody),
                  .body_conaffinity = view(m.body_conaffinity, m.nbody),
                  .pair_margin = view(m.pair_margin, m.npair),
                  .xfrc_applied = view(d.xfrc_applied, 6 * m.nbody),
                  .geom_pos = view(m.geom_pos, 3 * m.ngeom),
                  .geom_xpos = view(d.geom_xpos, 3 * m.ngeom),
                  .geom_rbound = view(m.geom_rbound, m.ngeom),
                  .geom_aabb = view(m.geom_aabb, 6 * m.ngeom),
                  .hfield_size = view(m.hfield_size, 4 * m.nhfield),
                  .geom_sameframe = view(m.geom_sameframe, m.ngeom),
                  .hfield_data = view(m.hfield_data, m.nhfielddata)};
    for (int geom = 0; geom < m.ngeom; ++geom) arrays.geom_names.emplace_back(m.names + m.name_geomadr[geom]);
    return arrays;
}

[[nodiscard]] inline Constraints constraints_of(const mjModel& m, const mjData& d) {
    const int indexed = mj_isSparse(&m) ? d.nefc : 0;
    return {{view(d.efc_J, d.nJ), view(d.efc_J_rownnz, indexed), view(d.efc_J_rowadr, indexed),
             view(d.efc_J_colind, d.nJ)},
            view(d.efc_D, d.nefc),
            view(d.efc_state, d.nefc)};
}

[[nodiscard]] inline Step step_of(const mjModel& m, const mjData& d) {
    return {d.time, m.opt.timestep, static_cast<Integrator>(m.opt.integrator),
            (m.opt.disableflags & (mjDSBL_EULERDAMP | mjDSBL_DAMPER)) == 0};
}

}  // namespace sulco::detail::in_mujoco
