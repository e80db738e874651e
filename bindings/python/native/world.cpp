// `sulco.World`.
#include <chrono>

#include "parts.hpp"
#include "site.hpp"
#include "terrain.hpp"

namespace sulco::python {
namespace {

struct SceneItem {
    std::uint32_t id = 0;
    std::uint32_t parent = 0;
    std::string name{};
    Pose pose{};
    std::vector<Visual> visuals{};
};

PyWorld make_world(WorldDef def, int workers) {
    def.parallel_for = workers_of(workers);
    return {def.terrain, [&] { return Site::make(def, workers); }};
}

RoverId add_rover(const PyWorld& self, const RoverDef& rover, const Placement& placement) {
    return take(self.run([&](Site& site) {
        const auto model = RoverModel<float>::make(rover);
        return model ? site.add(*model, placement) : model.error();
    }));
}

void add_to(StepReport& total, const StepReport& step) {
    total.flags |= step.flags;
    total.awake = step.awake;
    total.collisions = step.collisions;
    total.broken_links += step.broken_links;
    total.solves += step.solves;
    total.times = {total.times.contact + step.times.contact, total.times.solve + step.times.solve,
                   total.times.commit + step.times.commit, total.times.other + step.times.other};
}

/// Comes back to Python twenty times a second, so that Ctrl-C is heard.
StepReport step_world(const PyWorld& self, double dt, std::int64_t count) {
    using Clock = std::chrono::steady_clock;
    take(detail::Require().within("dt", dt, 1e-9, 1000).not_negative("count", double(count)).result());
    StepReport total;
    while (count > 0) {
        self.run([&](Site& site) {
            const auto pause = Clock::now() + std::chrono::milliseconds(50);
            do {
                add_to(total, site.world.step(dt));
            } while (--count > 0 && Clock::now() < pause);
        });
        if (count > 0 && PyErr_CheckSignals() != 0) throw nb::python_error();
    }
    return total;
}

std::vector<SceneItem> scene_of(const Site& site, bool with_visuals) {
    std::vector<SceneItem> items;
    site.world.scene().walk([&](const Item& item) {
        items.push_back(
            {item.id.generation, item.parent.generation, std::string(item.name), *item.handle.pose()});
        if (with_visuals) items.back().visuals.assign(item.visuals.begin(), item.visuals.end());
    });
    return items;
}

nb::dict pickle(const PyWorld& self) {
    nb::dict state;
    self.use([&](const Site& site) {
        state["terrain"] = site.def.terrain;
        state["workers"] = site.workers;
        state["settings"] = site.def;
        nb::list obstacles;
        for (const ObstacleId id : site.world.obstacles()) obstacles.append(site.contents().obstacles.at(id));
        state["obstacles"] = obstacles;
        nb::list rovers;
        for (const RoverId id : site.world.rovers()) {
            const auto& [model, placement] = site.contents().members.at(id);
            rovers.append(nb::make_tuple(model.def(), placement));
        }
        state["rovers"] = rovers;
        state["snapshot"] = site.world.save();
    });
    return state;
}

void unpickle(PyWorld* self, const nb::dict& state) {
    const auto read = [&]<class Value>(const char* key, const Value&) {
        return from_python<Value>(state[key], {key});
    };
    WorldDef def = read("settings", WorldDef{});
    def.terrain = read("terrain", TerrainDef{});
    PyWorld world = make_world(std::move(def), read("workers", 1));
    for (const nb::handle rover : state["rovers"])
        add_rover(world, from_python<RoverDef>(rover[0], {}), from_python<Placement>(rover[1], {}));
    for (const ObstacleDef& obstacle : read("obstacles", std::vector<ObstacleDef>{}))
        take(world.run([&](Site& site) { return site.add(obstacle); }));
    const Bytes snapshot = read("snapshot", Bytes{});
    take(world.run([&](Site& site) { return site.world.load(snapshot); }));
    new (self) PyWorld(std::move(world));
}

void bind_contents(nb::class_<PyWorld>& type) {
    type.def(
        "add",
        [](const PyWorld& self, const RoverDef& rover, const nb::args& args, const nb::kwargs& kwargs) {
            return PyRover(self, add_rover(self, rover, from_arguments<Placement>(args, kwargs)));
        },
        "rover"_a, "args"_a, "kwargs"_a,
        nb::sig(signature<Placement>("def add(self, rover: sulco._core.RoverDef | str, ",
                                     ") -> sulco._core.Rover")
                    .c_str()),
        with_fields<Placement>("Puts a vehicle on the ground, braked: a description, or a preset's name.")
            .c_str());
    type.def_prop_ro("rovers", &handles_of<RoverId, &World<float>::rovers>, "In the order of a snapshot.");
    type.def_prop_ro(
        "terrain",
        [](const PyWorld& self) {
            return PyTerrain(self, [](Site& site) -> Terrain<float>& { return site.world.terrain(); });
        },
        nb::rv_policy::move, "The ground, to query and to edit.");
    type.def(
        "scene",
        [](const PyWorld& self, bool visuals) {
            return self.use([&](const Site& site) { return scene_of(site, visuals); });
        },
        "visuals"_a = true,
        "All there is to draw, each item before its children. Poses alone are much cheaper.");
}

void bind_state(nb::class_<PyWorld>& type) {
    type.def("step", &step_world, "dt"_a = 1.0 / 60, "count"_a = 1,
             "Takes `count` steps of `dt` [s]. Other threads run meanwhile, but may not use this world.");
    type.def_prop_ro(
        "time", [](const PyWorld& self) { return self.use([](Site& site) { return site.world.time(); }); },
        "The sum of all steps [s].");
    type.def(
        "save", [](const PyWorld& self) { return self.run([](Site& site) { return site.world.save(); }); },
        "The state, with commands and ruts, as C++ saves it. To keep the descriptions too, use `pickle`.");
    type.def(
        "load",
        [](const PyWorld& self, const Bytes& snapshot) {
            take(self.run([&](Site& site) { return site.world.load(snapshot); }));
        },
        "snapshot"_a,
        "Takes the state of a world with the same terrain, and the same rovers in the same order.");
    type.def(
        "checkpoint",
        [](const PyWorld& self) { return self.use([](Site& site) { return site.checkpoint(); }); },
        "Keeps the state in a ring, at the cost of the tiles that change.");
    type.def(
        "roll_back",
        [](const PyWorld& self, const PyCheckpoint& checkpoint) {
            take(self.use([&](Site& site) { return site.roll_back(checkpoint); }));
        },
        "checkpoint"_a,
        "Returns to a checkpoint, with the rovers, obstacles and links that it had. Later ones leave the "
        "ring.");
    type.def(
        "keep_checkpoints",
        [](const PyWorld& self, std::size_t count) {
            take(self.use([&](Site& site) { return site.world.keep_checkpoints(count); }));
        },
        "count"_a, "Empties the ring, and gives it room for so many. At first it has 16.");
    type.def(
        "state_hash",
        [](const PyWorld& self) { return self.run([](Site& site) { return site.world.state_hash(); }); },
        "Covers all that affects the next step.");
    type.def("__getstate__", &pickle, nb::sig("def __getstate__(self) -> dict[str, typing.Any]"));
    type.def("__setstate__", &unpickle,
             nb::sig("def __setstate__(self, state: dict[str, typing.Any], /) -> None"));
}

}  // namespace

void bind_world(nb::module_& module) {
    record<SceneItem>(module, "Something to draw, or an assembly of such things.",
                      {{"id", &SceneItem::id, "It keeps this for life."},
                       {"parent", &SceneItem::parent, "An id, or 0 at the top."},
                       {"name", &SceneItem::name, "Of a rover, a body or an obstacle."},
                       {"pose", &SceneItem::pose, "In the world, whatever the parent."},
                       {"visuals", &SceneItem::visuals, "How it looks, in its own frame."}});

    keywords<WorldDef>(
        module,
        {{"sleep", &WorldDef::sleep, "Parked rovers are not stepped."},
         {"timed", &WorldDef::timed, "Steps report the time of each stage."},
         {"collisions", &WorldDef::collisions, "Rovers collide with each other and with obstacles."},
         {"collision", &WorldDef::collision, "That of each rover, until it is given another."}},
        2);

    nb::class_<PyWorld> type(module, "World", "Vehicles on a terrain, stepped together.",
                             nb::is_weak_referenceable());
    type.def(
        "__init__",
        [](PyWorld* self, const nb::args& args, int workers, nb::kwargs& kwargs) {
            auto def = take_keywords<WorldDef>(kwargs);
            def.terrain = from_arguments<TerrainDef>(args, kwargs);
            new (self) PyWorld(make_world(std::move(def), workers));
        },
        "args"_a, "workers"_a = 1, "kwargs"_a,
        nb::sig(
            signature<TerrainDef, WorldDef>("def __init__(self, ", ", workers: int = 1) -> None").c_str()),
        with_fields<TerrainDef, WorldDef>(
            "Takes a `TerrainDef`, or its fields. `workers` threads share out its rovers.")
            .c_str());
    bind_contents(type);
    bind_state(type);
}

}  // namespace sulco::python
