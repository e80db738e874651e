// The native half of `sulco.mujoco`. It reads MuJoCo's arrays through NumPy, and so fits any release.
#include <nanobind/ndarray.h>

#include <array>
#include <cstdint>

#include "parts.hpp"
#include "sulco/engines/mujoco/detail/coupling.hpp"
#include "terrain.hpp"

namespace sulco::python {
namespace {

using namespace detail::in_mujoco;

/// Takes spans of the arrays of Python objects, and keeps those arrays alive.
class Viewer {
public:
    template <class Number>
    void view(nb::handle owner, const char* name, std::span<Number>& span) {
        const nb::object found = owner.attr(name);
        nb::ndarray<Number, nb::c_contig> array;
        if (!nb::try_cast(found, array, false))
            throw Refusal(std::string("this release of MuJoCo keeps ") + name +
                          " in a type that sulco does not know");
        span = {array.data(), array.size()};
        kept_.push_back(found);
    }

private:
    std::vector<nb::object> kept_;
};

Arrays arrays_of(nb::handle model, nb::handle data, Viewer& viewer) {
    Arrays arrays{.gravity = from_python<Vec3>(model.attr("opt").attr("gravity"), {"gravity"})};
#define SULCO_VIEW(owner, name) viewer.view(owner, #name, arrays.name)
    SULCO_VIEW(model, geom_type);
    SULCO_VIEW(model, geom_bodyid);
    SULCO_VIEW(model, geom_dataid);
    SULCO_VIEW(model, geom_size);
    SULCO_VIEW(model, geom_pos);
    SULCO_VIEW(model, geom_quat);
    SULCO_VIEW(model, geom_rbound);
    SULCO_VIEW(model, geom_aabb);
    SULCO_VIEW(model, geom_sameframe);
    SULCO_VIEW(model, geom_contype);
    SULCO_VIEW(model, geom_conaffinity);
    SULCO_VIEW(model, body_parentid);
    SULCO_VIEW(model, body_rootid);
    SULCO_VIEW(model, body_dofadr);
    SULCO_VIEW(model, body_dofnum);
    SULCO_VIEW(model, body_subtreemass);
    SULCO_VIEW(model, body_contype);
    SULCO_VIEW(model, body_conaffinity);
    SULCO_VIEW(model, dof_parentid);
    SULCO_VIEW(model, dof_damping);
    SULCO_VIEW(model, mesh_vertadr);
    SULCO_VIEW(model, mesh_vertnum);
    SULCO_VIEW(model, mesh_vert);
    SULCO_VIEW(model, mesh_faceadr);
    SULCO_VIEW(model, mesh_facenum);
    SULCO_VIEW(model, mesh_face);
    SULCO_VIEW(model, hfield_nrow);
    SULCO_VIEW(model, hfield_ncol);
    SULCO_VIEW(model, hfield_adr);
    SULCO_VIEW(model, hfield_size);
    SULCO_VIEW(model, hfield_data);
    SULCO_VIEW(model, pair_geom1);
    SULCO_VIEW(model, pair_geom2);
    SULCO_VIEW(model, pair_margin);
    SULCO_VIEW(data, geom_xpos);
    SULCO_VIEW(data, geom_xmat);
    SULCO_VIEW(data, xipos);
    SULCO_VIEW(data, subtree_com);
    SULCO_VIEW(data, cdof);
    SULCO_VIEW(data, qvel);
    SULCO_VIEW(data, qacc);
    SULCO_VIEW(data, xfrc_applied);
#undef SULCO_VIEW
    viewer.view(data, "qDeriv", arrays.velocity_derivative.values);
    viewer.view(model, "D_rownnz", arrays.velocity_derivative.counts);
    viewer.view(model, "D_rowadr", arrays.velocity_derivative.starts);
    viewer.view(model, "D_colind", arrays.velocity_derivative.columns);
    for (std::size_t geom = 0; geom < arrays.geom_count(); ++geom)
        arrays.geom_names.push_back(
            from_python<std::string>(model.attr("geom")(geom).attr("name"), {"name"}));
    return arrays;
}

Constraints constraints_of(nb::handle data, bool is_sparse, Viewer& viewer) {
    Constraints constraints;
    if (nb::cast<std::size_t>(data.attr("nefc")) == 0) return constraints;
    viewer.view(data, "efc_D", constraints.inertia);
    viewer.view(data, "efc_state", constraints.state);
    viewer.view(data, "efc_J", constraints.jacobian.values);
    if (!is_sparse) return constraints;
    viewer.view(data, "efc_J_rownnz", constraints.jacobian.counts);
    viewer.view(data, "efc_J_rowadr", constraints.jacobian.starts);
    viewer.view(data, "efc_J_colind", constraints.jacobian.columns);
    return constraints;
}

struct Site {
    Terrain<float> terrain;
    std::unique_ptr<Coupling<float>> coupling;
};

Result<Site> make_site(const Arrays& arrays, const MujocoSoilDef& def, const TerrainDef& ground) {
    auto terrain = Terrain<float>::make(ground);
    if (!terrain) return terrain.error();
    auto coupling = Coupling<float>::make(arrays, *terrain, def);
    if (!coupling) return coupling.error();
    return Site{std::move(*terrain), std::move(*coupling)};
}

/// The model's ground, but for what the caller has said of it.
TerrainDef ground_of(const Arrays& arrays, const MujocoSoilDef& def, const nb::dict& fields) {
    const auto given = from_python<TerrainDef>(fields, {"terrain"});
    TerrainDef ground = take(terrain_under(arrays, def, given));
    if (fields.contains("surface")) ground.surface = given.surface;
    if (fields.contains("surface") || fields.contains("frame")) ground.frame = given.frame;
    if (fields.contains("gravity")) ground.gravity = given.gravity;
    return ground;
}

struct PyCoupling {
    PyCoupling(Viewer its_viewer, Guarded<Site> its_site)
        : viewer(std::move(its_viewer)), site(std::move(its_site)) {}

    Viewer viewer;
    Guarded<Site> site;

    auto use(const auto& work) const {
        return site.use([&](Site& its) { return work(*its.coupling); });
    }
    auto run(const auto& work) const {
        return site.run([&](Site& its) { return work(*its.coupling); });
    }
};

void construct(PyCoupling* self, nb::handle model, nb::handle data, std::vector<std::string> geoms,
               std::string ground_name, const nb::dict& wheels, const nb::dict& fields) {
    MujocoSoilDef def{std::move(geoms), std::move(ground_name)};
    for (const auto [name, wheel] : wheels)
        def.wheels[from_python<std::string>(name, {"wheels"})] = from_python<Wheel>(wheel, {"wheels"});
    Viewer viewer;
    const Arrays arrays = arrays_of(model, data, viewer);
    const TerrainDef ground = ground_of(arrays, def, fields);
    Guarded<Site> site(ground, [&] { return make_site(arrays, def, ground); });
    new (self) PyCoupling{std::move(viewer), std::move(site)};
}

/// A view of one of `InverseInertia`'s matrices.
template <auto Matrix>
nb::ndarray<nb::numpy, double> matrix_of(const PyCoupling& self) {
    InverseInertia* inertia = self.use([](Coupling<float>& coupling) { return &coupling.inertia(); });
    return {(inertia->*Matrix).data(), {inertia->rows, inertia->dofs}};
}

/// Has the main thread raise an exception as soon as it runs Python again.
void raise_later(const nb::python_error& error) {
    const auto raise = [](void* exception) {
        PyErr_SetObject(PyExceptionInstance_Class(exception), static_cast<PyObject*>(exception));
        Py_DECREF(static_cast<PyObject*>(exception));
        return -1;
    };
    Py_AddPendingCall(raise, error.value().inc_ref().ptr());
}

/// One of MuJoCo's callbacks. A Python function there would make MuJoCo fail to compile any further model,
/// and one that ctypes wraps would swallow Ctrl-C.
template <int Slot>
struct Hook {
    static inline nb::handle function;  ///< Of the data's address. Never released.

    static void call(const void* /*model*/, void* data) {
        const nb::gil_scoped_acquire gil;
        try {
            function(reinterpret_cast<std::uintptr_t>(data));
        } catch (const nb::python_error& error) {
            raise_later(error);
        }
    }

    static std::uintptr_t address_for(nb::handle callback) {
        function = callback.inc_ref();
        return reinterpret_cast<std::uintptr_t>(&call);
    }
};

}  // namespace

void bind_mujoco(nb::module_& module) {
    using Tie = Coupling<float>;
    nb::class_<PyCoupling>(module, "MujocoCoupling", "Used by `sulco.mujoco`. See `attach` there.")
        .def("__init__", &construct, "model"_a, "data"_a, "geoms"_a, "ground"_a, "wheels"_a, "terrain"_a,
             nb::sig("def __init__(self, model: object, data: object, geoms: list[str], ground: str, "
                     "wheels: dict[str, Wheel], terrain: dict[str, typing.Any]) -> None"))
        .def_prop_ro("forces", &matrix_of<&InverseInertia::forces>)
        .def_prop_ro("accelerations", &matrix_of<&InverseInertia::accelerations>)
        .def_prop_ro("terrain",
                     [](const PyCoupling& self) {
                         return PyTerrain(self.site,
                                          [](Site& site) -> Terrain<float>& { return site.terrain; });
                     })
        .def("begin",
             [](const PyCoupling& self, double time, double dt, int integrator, bool euler_damping) {
                 const Step step{time, dt, static_cast<Integrator>(integrator), euler_damping};
                 return self.run([&](Tie& tie) { return tie.begin(step); });
             })
        .def("solve",
             [](const PyCoupling& self, nb::handle data, bool is_sparse) {
                 Viewer viewer;
                 const Constraints constraints = constraints_of(data, is_sparse, viewer);
                 return self.run([&](Tie& tie) { return tie.solve(constraints); });
             })
        .def("commit_by",
             [](const PyCoupling& self, double time) { self.run([&](Tie& tie) { tie.commit_by(time); }); })
        .def("restart", [](const PyCoupling& self) { self.use([](Tie& tie) { tie.restart(); }); })
        .def("take_flags",
             [](const PyCoupling& self) { return self.use([](Tie& tie) { return tie.take_flags(); }); })
        .def("contact",
             [](const PyCoupling& self, const std::string& geom) {
                 return take(self.use([&](Tie& tie) { return tie.contact(geom); }));
             })
        .def("inflate",
             [](const PyCoupling& self, const std::string& geom, double pressure) {
                 take(self.site.use([&](Site& site) {
                     return site.terrain.inflate(take(site.coupling->shape(geom)), pressure);
                 }));
             })
        .def("height_field",
             [](const PyCoupling& self) { return self.run([](Tie& tie) { return tie.height_field(); }); })
        .def_static("control_hook", &Hook<0>::address_for)
        .def_static("passive_hook", &Hook<1>::address_for);
}

}  // namespace sulco::python
