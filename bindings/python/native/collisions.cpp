// Obstacles, links and collisions in a world.
#include "builders.hpp"
#include "parts.hpp"
#include "site.hpp"
#include "sulco/rover/trailer.hpp"

namespace sulco::python {
namespace {

using Host = World<float>;
using PyObstacle = Handle<ObstacleId>;
using PyLink = Handle<LinkId>;

/// A handle as a record's field, or None.
template <class Id>
struct Held {
    nb::object handle{};

    [[nodiscard]] Id id() const { return handle.is_valid() ? nb::cast<const Handle<Id>&>(handle).id : Id{}; }
};

template <class Id>
Held<Id> held(const PyWorld& world, Id id) {
    return {id ? nb::cast(Handle(world, id)) : nb::object()};
}

// These two are those of C++, with handles for ids.

struct Attachment {
    Held<RoverId> rover{};
    std::string body{};
    Vec3 point{0.0};

    [[nodiscard]] sulco::Attachment plain() const { return {rover.id(), body, point}; }
};

struct Collision {
    Held<RoverId> rover{};
    std::string body{};
    Held<RoverId> other{};
    std::string other_body{};
    Held<ObstacleId> obstacle{};
    Vec3 point{0.0}, normal{0.0}, force{0.0};
    double depth = 0;
};

}  // namespace

template <class Id>
struct Convert<Held<Id>> {
    static constexpr auto name =
        const_name<std::same_as<Id, RoverId>>("sulco._core.Rover | None", "sulco._core.Obstacle | None");

    static nb::object write(const Held<Id>& value) {
        return value.handle.is_valid() ? value.handle : nb::object(nb::none());
    }
    static Held<Id> read(nb::handle value, const Path& path) {
        if (value.is_none()) return {};
        if (!nb::isinstance<Handle<Id>>(value)) refuse_type(value, path, name.text);
        return {nb::borrow(value)};
    }
};

namespace {

std::vector<Collision> collisions_of(const PyWorld& self) {
    std::vector<Collision> all;
    for (const sulco::Collision& each : self.use([](const Site& site) { return site.world.collisions(); })) {
        all.push_back({held(self, each.rover), each.body, held(self, each.other), each.other_body,
                       held(self, each.obstacle), each.point, each.normal, each.force, each.depth});
    }
    return all;
}

void bind_obstacles(nb::module_& module, nb::class_<PyWorld>& world) {
    record<ObstacleDef>(module, "A solid that never moves, and that the soil does not feel: a wall, a ramp.",
                        {{"shape", &ObstacleDef::shape, "A mesh collides as its convex hull."},
                         {"pose", &ObstacleDef::pose, "In the world."},
                         {"collision", &ObstacleDef::collision, "Its layers and its friction."},
                         {"name", &ObstacleDef::name, "Of its item in the scene."},
                         {"colour", &ObstacleDef::colour, "Red, green and blue, each 0 to 1."}});
    handle_class<ObstacleId>(module, "Obstacle", "obstacles",
                             "A solid in a world, from `World.add_obstacle`.")
        .def(
            "remove",
            [](const PyObstacle& self) {
                self.call(&Host::remove_obstacle);
                self.site->use([&](Site& site) { site.change().obstacles.erase(self.id); });
            },
            "Takes it out of its world.");
    world.def(
        "add_obstacle",
        [](const PyWorld& self, const nb::args& args, const nb::kwargs& kwargs) {
            const auto def = from_arguments<ObstacleDef>(args, kwargs);
            return PyObstacle(self, take(self.run([&](Site& site) { return site.add(def); })));
        },
        nb::sig(signature<ObstacleDef>("def add_obstacle(self, ", ") -> sulco._core.Obstacle").c_str()),
        with_fields<ObstacleDef>("Adds a solid that never moves.").c_str());
    world.def_prop_ro("obstacles", &handles_of<ObstacleId, &Host::obstacles>, "In the order of a snapshot.");

    record<Collision>(module, "Two shapes that push on each other. Vectors are in the world.",
                      {{"rover", &Collision::rover, "The first of the two."},
                       {"body", &Collision::body, "The name of its body that was touched."},
                       {"other", &Collision::other, "None if it met an obstacle."},
                       {"other_body", &Collision::other_body, "The name of that rover's body."},
                       {"obstacle", &Collision::obstacle, "None if it met a rover."},
                       {"point", &Collision::point, "The centre of pressure on `body` [m]."},
                       {"normal", &Collision::normal, "Toward `body`."},
                       {"force", &Collision::force, "On `body`, the mean over the step [N]."},
                       {"depth", &Collision::depth, "By which they overlapped as the step began [m]."}});
    static_assert(count_members<Collision>() == count_members<sulco::Collision>());
    world.def("collisions", &collisions_of, "Those of the latest step.");
}

void bind_linkages(nb::module_& module) {
    constexpr const char* breaks = "[N]. Else it never breaks.";
    record<Hitch>(module, "A ball hitch: two points stay together.",
                  {{"breaking_force", &Hitch::breaking_force, breaks},
                   {"reach", &Hitch::reach, "How far apart they may be at first [m]."}});
    record<Rope>(module, "Pulls when it is stretched, and never pushes.",
                 {{"breaking_force", &Rope::breaking_force, breaks},
                  {"length", &Rope::length, "[m]. Else the distance between its ends."},
                  {"stiffness", &Rope::stiffness, "[N/m]"}});
    record<Winch>(module, "A rope on a drum, which holds until it is told to reel.",
                  {{"breaking_force", &Winch::breaking_force, breaks},
                   {"length", &Winch::length, "Paid out [m]. Else the distance between its ends."},
                   {"stiffness", &Winch::stiffness, "[N/m]"},
                   {"capacity", &Winch::capacity, "The most that it can pay out [m]."},
                   {"pull", &Winch::pull, "The tension at which it stalls [N]."}});
    record<Attachment>(module, "Where one end of a link is tied.",
                       {{"rover", &Attachment::rover, "None for a point that is fixed in the world."},
                        {"body", &Attachment::body, "Else the chassis."},
                        {"point", &Attachment::point, "In that body's frame, or else in the world [m]."}});
    record<LinkReading>(module, "A link after the latest step.",
                        {{"from_", &LinkReading::from, "Its first end, in the world [m]."},
                         {"to", &LinkReading::to, "Its second end [m]."},
                         {"force", &LinkReading::force, "On its first end, in world axes [N]."},
                         {"tension", &LinkReading::tension, "The size of that force [N]."},
                         {"length", &LinkReading::length, "Of a rope or a cable, unstretched [m]."},
                         {"broken", &LinkReading::broken, "It has snapped, and no longer pulls."}});
}

void bind_links(nb::module_& module, nb::class_<PyWorld>& world) {
    bind_linkages(module);
    handle_class<LinkId>(module, "Link", "links", "A hitch, a rope or a winch in a world, from `World.link`.")
        .def(
            "reading", [](const PyLink& self) { return self.call(&Host::reading); },
            "Its ends and its force.")
        .def(
            "reel", [](const PyLink& self, double speed) { self.call(&Host::reel, speed); }, "speed"_a,
            "Winds a winch in [m/s without load]. Below 0 it pays out, and at 0 it holds.")
        .def(
            "remove", [](const PyLink& self) { self.call(&Host::unlink); }, "Unties it, broken or not.");
    world.def(
        "link",
        [](const PyWorld& self, const Attachment& from, const Attachment& to, const Linkage& linkage) {
            const std::array ends{from.plain(), to.plain()};
            return PyLink(
                self, take(self.use([&](Site& site) { return site.world.link(ends[0], ends[1], linkage); })));
        },
        "from_"_a, "to"_a, "linkage"_a, "Ties two rovers together, or one to a fixed point.");
    world.def_prop_ro("links", &handles_of<LinkId, &Host::links>, "In the order of a snapshot.");
}

void bind_trailer(nb::module_& module) {
    using Def = TrailerDef;
    constexpr const char* doc = "A box on wheels that roll freely on sprung trailing arms, with a drawbar.";
    record<Def>(
        module, doc,
        {{"name", &Def::name, "Becomes the rover's."},
         {"chassis", &Def::chassis, "The box."},
         {"wheels", &Def::wheels, "What every wheel is like."},
         {"axles", &Def::axles, "Each one's left wheel's centre, from front to rear [m]."},
         {"coupler", &Def::coupler, "The tip of the drawbar, in the chassis frame [m]. Hitch it there."},
         {"arm_length", &Def::arm_length, "From an arm's pivot back to its wheel [m]."},
         {"arm", &Def::arm, "Each trailing arm, named as `rear_left_arm` is."},
         {"stiffness", &Def::stiffness, "At each wheel [N/m]. Else it sags by a fifth of the arms' length."},
         {"damping", &Def::damping, "At each wheel [N s/m]. Else 0.4 of critical."},
         {"travel", &Def::travel, "Of the arms, up and down [rad]."}});
    builder(module, "trailer", &trailer, doc);
}

}  // namespace

void bind_collisions(nb::module_& module) {
    auto world = nb::borrow<nb::class_<PyWorld>>(nb::type<PyWorld>());
    bind_obstacles(module, world);
    bind_links(module, world);
    bind_trailer(module);
}

}  // namespace sulco::python
