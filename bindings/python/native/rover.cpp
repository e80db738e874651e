// `sulco.Rover`.
#include "parts.hpp"
#include "site.hpp"

namespace sulco::python {
namespace {

using Host = World<float>;

Telemetry telemetry_of(const PyRover& self) {
    return self.call([](const Host& world, RoverId rover) { return world.telemetry(rover); });
}

RoverDef definition_of(const PyRover& self) {
    static_cast<void>(telemetry_of(self));  // Refuses one that has been removed.
    return self.site->use([&](const Site& site) { return site.contents().members.at(self.id).model.def(); });
}

/// Both kinds of command have a `steer`.
bool works_pedals(const nb::args& args, const nb::kwargs& kwargs) {
    if (!args.empty()) return record_type<CarCommand>.is_type_of(args[0]);
    return std::ranges::any_of(record_type<CarCommand>.field_names(), [&](const char* name) {
        return name != std::string_view("steer") && kwargs.contains(name);
    });
}

template <Record Command>
void drive(const PyRover& self, const Command& command) {
    self.call([&](Host& world, RoverId id) { return world.drive(id, command); });
}

void bind_commands(nb::class_<PyRover>& type) {
    type.def(
        "drive",
        [](const PyRover& self, const nb::args& args, const nb::kwargs& kwargs) {
            if (works_pedals(args, kwargs)) throw nb::next_overload();
            drive(self, from_arguments<DriveCommand>(args, kwargs));
        },
        nb::sig(signature<DriveCommand>("def drive(self, ", ") -> None").c_str()),
        with_fields<DriveCommand>("Asks any vehicle for a speed and a path, until the next command.")
            .c_str());
    type.def(
        "drive",
        [](const PyRover& self, const nb::args& args, const nb::kwargs& kwargs) {
            drive(self, from_arguments<CarCommand>(args, kwargs));
        },
        nb::sig(signature<CarCommand>("def drive(self, ", ") -> None").c_str()),
        with_fields<CarCommand>("Works the pedals and levers of a vehicle with a powertrain.").c_str());
    type.def(
        "inflate",
        [](const PyRover& self, double inflation, std::optional<std::size_t> wheel) {
            self.call(&Host::inflate, inflation, wheel);
        },
        "inflation"_a, "wheel"_a = nb::none(),
        "Sets the pressure of every tyre, or that of one wheel's index [Pa].");
    type.def(
        "command",
        [](const PyRover& self, const std::string& joint, const nb::args& args, const nb::kwargs& kwargs) {
            self.call(&Host::command, joint, from_arguments<MotorCommand>(args, kwargs));
        },
        "joint"_a, "args"_a, "kwargs"_a,
        nb::sig(signature<MotorCommand>("def command(self, joint: str, ", ") -> None").c_str()),
        with_fields<MotorCommand>("Commands one joint's motor, until the next command.").c_str());
    type.def(
        "apply",
        [](const PyRover& self, const std::string& body, const Vec3& force, const Vec3& torque,
           const Vec3& point) {
            self.call(&Host::apply, body, Wrench{force, torque}, point);
        },
        "body"_a, "force"_a = nb::make_tuple(0, 0, 0), "torque"_a = nb::make_tuple(0, 0, 0),
        "point"_a = nb::make_tuple(0, 0, 0),
        "Pushes a body during the next step alone, in world axes [N, N m], at a point of its frame [m].");
}

void bind_placing(nb::class_<PyRover>& type) {
    type.def(
        "place",
        [](const PyRover& self, const nb::args& args, const nb::kwargs& kwargs) {
            self.call(&Host::place, from_arguments<Placement>(args, kwargs));
        },
        nb::sig(signature<Placement>("def place(self, ", ") -> None").c_str()),
        with_fields<Placement>("Puts it down again, as if it had just been added.").c_str());
    type.def(
        "teleport",
        [](const PyRover& self, const Pose& pose, const Twist& twist) {
            self.call(&Host::teleport, pose, twist);
        },
        "pose"_a, "twist"_a = Twist{}, "Gives the chassis any pose and twist. Joints and commands stay.");
    type.def(
        "set_rolling", [](const PyRover& self, double speed) { self.call(&Host::set_rolling, speed); },
        "speed"_a, "Sets it rolling forward [m/s]. Give it a command too, or its brakes will stop it.");
    type.def(
        "set_low_detail", [](const PyRover& self, bool low) { self.call(&Host::set_low_detail, low); },
        "low"_a = true,
        "Lets it run on a cheap model of the same soil law, whenever it simply rolls on its wheels.");
    type.def(
        "set_collision",
        [](const PyRover& self, const nb::args& args, const nb::kwargs& kwargs) {
            self.call(&Host::set_collision, from_arguments<CollisionDef>(args, kwargs));
        },
        nb::sig(signature<CollisionDef>("def set_collision(self, ", ") -> None").c_str()),
        with_fields<CollisionDef>("Gives it its layers and its friction.").c_str());
    type.def(
        "remove",
        [](const PyRover& self) {
            self.call(&Host::remove);
            self.site->use([&](Site& site) { site.change().members.erase(self.id); });
        },
        "Takes it out of its world, and leaves its ruts. Any later use of it raises `Error`.");
}

void bind_readings(nb::class_<PyRover>& type) {
    type.def("telemetry", &telemetry_of, "Its motion, outcome and wheels after the latest step.");
    type.def(
        "joint", [](const PyRover& self, const std::string& name) { return self.call(&Host::joint, name); },
        "name"_a, "A joint's position, speed and torque.");
    type.def(
        "body",
        [](const PyRover& self, const std::string& name, const Vec3& point) {
            return self.call(&Host::body, name, point);
        },
        "name"_a, "point"_a = nb::make_tuple(0, 0, 0), "The motion of a body, at a point of its frame [m].");
    type.def("definition", &definition_of, "A copy of the description that it was made from.");
}

}  // namespace

void bind_rover(nb::module_& module) {
    auto type = handle_class<RoverId>(module, "Rover", "rovers", "A vehicle in a world, from `World.add`.");
    bind_commands(type);
    bind_placing(type);
    bind_readings(type);
}

}  // namespace sulco::python
