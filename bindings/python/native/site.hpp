#pragma once
#include <map>
#include <memory>

#include "binding/guard.hpp"
#include "sulco/world/world.hpp"
#include "terrain.hpp"

namespace sulco::python {

/// What has gone into a world.
struct Contents {
    struct Member {
        RoverModel<float> model;
        Placement placement;
    };

    std::map<RoverId, Member> members;
    std::map<ObstacleId, ObstacleDef> obstacles;
};

/// A world with its contents, so that a pickle can make it again.
class Site {
public:
    static Result<Site> make(WorldDef def, int workers = 1) {
        auto made = World<float>::make(def);
        if (!made) return made.error();
        return Site(*std::move(made), std::move(def), workers);
    }

    Result<RoverId> add(const RoverModel<float>& model, const Placement& placement) {
        Result<RoverId> id = world.add(model, placement);
        if (id) change().members.emplace(*id, Contents::Member{model, placement});
        return id;
    }

    Result<ObstacleId> add(const ObstacleDef& obstacle) {
        Result<ObstacleId> id = world.add_obstacle(obstacle);
        if (id) change().obstacles.emplace(*id, obstacle);
        return id;
    }

    [[nodiscard]] const Contents& contents() const { return *contents_; }

    /// Checkpoints share the contents until they change.
    Contents& change() {
        if (contents_.use_count() > 1) contents_ = std::make_shared<Contents>(*contents_);
        return *contents_;
    }

    PyCheckpoint checkpoint() { return PyCheckpoint(world.checkpoint(), contents_); }

    Result<> roll_back(const PyCheckpoint& checkpoint) {
        Result<> done = world.roll_back(checkpoint.id);
        if (done) contents_ = checkpoint.contents;
        return done;
    }

    World<float> world;
    WorldDef def;
    int workers;

private:
    Site(World<float> made, WorldDef from, int threads)
        : world(std::move(made)), def(std::move(from)), workers(threads) {}

    std::shared_ptr<Contents> contents_ = std::make_shared<Contents>();
};

/// `sulco.World`.
using PyWorld = Guarded<Site>;

/// Something in a world, which it keeps alive.
template <class Id>
class Handle {
public:
    Handle(const PyWorld& in, Id of) : owner(nb::find(in)), site(&in), id(of) {}

    /// Calls a function of `World` that takes the id first and gives a `Result`.
    template <class Function, class... Arguments>
    auto call(Function function, const Arguments&... arguments) const {
        return take(site->use([&](Site& in) { return std::invoke(function, in.world, id, arguments...); }));
    }

    nb::object owner;
    const PyWorld* site;
    Id id;
};

/// `sulco.Rover`.
using PyRover = Handle<RoverId>;

/// A world's list of ids, as handles.
template <class Id, std::vector<Id> (World<float>::*List)() const>
nb::typed<nb::list, Handle<Id>> handles_of(const PyWorld& world) {
    nb::list handles;
    for (const Id id : world.use([](const Site& site) { return (site.world.*List)(); }))
        handles.append(Handle(world, id));
    return handles;
}

/// Gives a handle's class its world, equality and hash, and pickles it by its place in the world's `list`.
template <class Id>
nb::class_<Handle<Id>> handle_class(nb::module_& module, const char* name, const char* list,
                                    const char* doc) {
    using Self = Handle<Id>;
    nb::class_<Self> type(module, name, doc);
    type.def_prop_ro(
        "world", [](const Self& self) { return self.owner; }, nb::sig("def world(self) -> sulco._core.World"),
        "The one that it is in.");
    type.def(
        "__eq__", [](const Self& self, const Self& other) { return self.id == other.id; }, nb::is_operator(),
        nb::sig("def __eq__(self, other: object, /) -> bool"));
    type.def("__hash__", [](const Self& self) { return self.id.generation; });
    type.def(
        "__reduce__", [list](nb::handle self) { return nb::tuple(support("reduce_handle")(self, list)); },
        nb::sig("def __reduce__(self) -> tuple[typing.Any, ...]"));
    return type;
}

}  // namespace sulco::python
