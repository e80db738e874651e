#pragma once
#include <concepts>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "sulco/core/pose.hpp"

// Views of MuJoCo's arrays, under MuJoCo's names. The adapter works on these alone, so one build of it
// serves every release of the engine, from C++ and from Python.
namespace sulco::detail::in_mujoco {

using Integers = std::span<const int>;
using Numbers = std::span<const double>;

/// As `mjtGeom` numbers them.
enum class GeomType { plane, height_field, sphere, capsule, ellipsoid, cylinder, box, mesh };
/// As `mjtIntegrator` numbers them.
enum class Integrator { euler, runge_kutta, implicit, implicit_fast, discrete };
/// The `mjtConstraintState` of a constraint that acts as a spring.
inline constexpr int quadratic_state = 1;

/// A matrix in compressed rows, or with `counts` empty a dense one.
struct Rows {
    Numbers values{};
    Integers counts{}, starts{}, columns{};

    /// Calls `visit(column, value)` along one row of a matrix that has `width` columns.
    void for_each(std::size_t row, std::size_t width,
                  const std::invocable<std::size_t, double> auto& visit) const {
        if (counts.empty()) {
            for (std::size_t column = 0; column < width; ++column)
                visit(column, values[row * width + column]);
            return;
        }
        for (int i = starts[row]; i < starts[row] + counts[row]; ++i) visit(columns[i], values[i]);
    }
};

/// Of an `mjModel` and its `mjData`. They stay where they are for as long as those live.
struct Arrays {
    std::vector<std::string> geom_names{};  ///< Empty for a geom that has none.
    Vec3 gravity{0.0};

    Integers geom_type{}, geom_bodyid{}, geom_dataid{};
    Numbers geom_size{}, geom_quat{};
    Integers body_parentid{}, body_dofadr{}, body_dofnum{}, dof_parentid{}, body_rootid{};
    Numbers body_subtreemass{}, dof_damping{};
    Integers mesh_vertadr{}, mesh_vertnum{}, mesh_faceadr{}, mesh_facenum{}, mesh_face{};
    std::span<const float> mesh_vert{};
    Integers hfield_nrow{}, hfield_ncol{}, hfield_adr{};
    Integers pair_geom1{}, pair_geom2{};

    Numbers geom_xmat{}, xipos{}, subtree_com{}, cdof{}, qvel{}, qacc{};
    Rows velocity_derivative{};  ///< `qDeriv`, as the latest step of an implicit integrator left it.

    // All that sulco writes.
    std::span<int> geom_contype{}, geom_conaffinity{}, body_contype{}, body_conaffinity{};
    std::span<double> pair_margin{}, xfrc_applied{};
    std::span<double> geom_pos{}, geom_xpos{}, geom_rbound{}, geom_aabb{}, hfield_size{};
    std::span<unsigned char> geom_sameframe{};
    std::span<float> hfield_data{};

    [[nodiscard]] static Vec3 vector_at(Numbers array, std::size_t index) {
        return {array[3 * index], array[3 * index + 1], array[3 * index + 2]};
    }

    [[nodiscard]] std::size_t geom_count() const { return geom_type.size(); }
    [[nodiscard]] GeomType type_of(std::size_t geom) const { return static_cast<GeomType>(geom_type[geom]); }

    /// In the world.
    [[nodiscard]] Pose pose_of(std::size_t geom) const {
        const Mat3 rows(vector_at(geom_xmat, 3 * geom), vector_at(geom_xmat, 3 * geom + 1),
                        vector_at(geom_xmat, 3 * geom + 2));
        return {vector_at(geom_xpos, geom), glm::quat_cast(glm::transpose(rows))};
    }

    /// The last of the degrees of freedom that move a geom, or -1 if none does.
    [[nodiscard]] int last_dof_of(std::size_t geom) const {
        int body = geom_bodyid[geom];
        while (body > 0 && body_dofnum[body] == 0) body = body_parentid[body];
        return body > 0 ? body_dofadr[body] + body_dofnum[body] - 1 : -1;
    }

    /// For messages.
    [[nodiscard]] std::string title_of(std::size_t geom) const {
        return "geom " + (geom_names[geom].empty() ? std::to_string(geom) : '"' + geom_names[geom] + '"');
    }
};

/// MuJoCo's constraints after its solver has run. They move in memory from one step to the next.
struct Constraints {
    Rows jacobian{};    ///< `efc_J`
    Numbers inertia{};  ///< `efc_D`: a row's force for each unit of its acceleration.
    Integers state{};   ///< `efc_state`
};

/// The step that MuJoCo is about to take.
struct Step {
    double time = 0;  ///< [s]
    double dt = 0;    ///< [s]
    Integrator integrator = Integrator::euler;
    bool euler_damping = true;  ///< Whether Euler's method is implicit in the joints' damping.
};

}  // namespace sulco::detail::in_mujoco
