// What a world is told, and what it reports.
#include "binding/record.hpp"
#include "parts.hpp"
#include "sulco/world/world.hpp"

namespace sulco::python {
namespace {

void bind_commands(nb::module_& module) {
    record<Placement>(module, "Where a rover is put on the ground, in the terrain's frame.",
                      {{"position", &Placement::position, "Of the chassis's origin: x and y [m]."},
                       {"heading", &Placement::heading, "From x toward y [rad]."},
                       {"settled", &Placement::settled, "At rest in the ruts that its weight makes."},
                       {"drop", &Placement::drop, "From its lowest point down to the ground [m]."}});
    record<CollisionDef>(
        module, "What something collides with. Two do if each has a layer that the other meets.",
        {{"layers", &CollisionDef::layers, "A bit for each layer that it is in."},
         {"meets", &CollisionDef::meets, "A bit for each layer that it collides with."},
         {"friction", &CollisionDef::friction, "Coulomb's coefficient. Of two, the lower counts."}});
    choices<DriveMode>(module, {"speed", "dc", "coast", "brake"});
    record<DriveCommand>(
        module, "The motion that the wheels would give if they did not slip.",
        {{"speed", &DriveCommand::speed, "[m/s]. Negative reverses."},
         {"curvature", &DriveCommand::curvature, "One over the path's radius, positive to the left [1/m]."},
         {"turn_rate", &DriveCommand::turn_rate, "Added to speed times curvature [rad/s]."},
         {"crab", &DriveCommand::crab, "From the heading to the path [rad]. All wheels must steer."},
         {"mode", &DriveCommand::mode, "With dc, the speed is that under no load."},
         {"steer", &DriveCommand::steer,
          "Of a vehicle with a powertrain: held from -1 to 1, in place of a path."}});
}

void bind_telemetry(nb::module_& module) {
    record<BeltPath>(module, "Where a track's belt runs, for drawing.",
                     {{"points", &BeltPath::points, "A closed loop along its outer face, in the world [m]."},
                      {"across", &BeltPath::across, "To its left, of unit length."},
                      {"width", &BeltPath::width, "[m]"},
                      {"travel", &BeltPath::travel, "How far it has run along the loop [m]."}});

    using Each = WheelTelemetry;
    record<Each>(
        module, "One wheel, or one whole track, in the latest step. Forward is positive.",
        {{"name", &Each::name, "Its body's."},
         {"load", &Each::load, "The soil's force against gravity [N]."},
         {"pull", &Each::pull, "The soil's force the way that it rolls [N]."},
         {"slip", &Each::slip, "1 when it spins in place, 0 when it rolls, -1 when it skids locked."},
         {"sinkage", &Each::sinkage, "Of its lowest point, below the ground as it first was [m]."},
         {"torque", &Each::torque, "Its motor's, or its powertrain's and brake's [N m]."},
         {"power", &Each::power, "Of that torque [W]."},
         {"spin", &Each::spin, "Its joint's speed [rad/s]."},
         {"steering", &Each::steering, "Positive to the left [rad]."},
         {"side", &Each::side, "The soil's force to its left [N]."},
         {"thrown", &Each::thrown, "The soil that it flings, for an emitter of particles."},
         {"belt", &Each::belt, "Of a track. A wheel's has no points."},
         {"deflection", &Each::deflection, "Of its tyre [m]."},
         {"pose", &Each::pose, "Of its centre, in the world."}});

    choices<Outcome>(module, {"moving", "stopped", "stuck", "overturned"});
    record<Telemetry>(
        module, "A rover after the latest step.",
        {{"pose", &Telemetry::pose, "Of the chassis, in the world."},
         {"twist", &Telemetry::twist, "Of the chassis, in the world."},
         {"position", &Telemetry::position, "Of the chassis, in the terrain's frame [m]."},
         {"heading", &Telemetry::heading, "From the terrain's x toward its y [rad]."},
         {"speed", &Telemetry::speed, "Along the chassis's x [m/s]."},
         {"mass", &Telemetry::mass, "[kg]"},
         {"joint_error", &Telemetry::joint_error, "The widest gap in a closed loop [m]."},
         {"asleep", &Telemetry::asleep, "It is parked, and steps pass it over."},
         {"flags", &Telemetry::flags, "Trouble in the latest step."},
         {"wheels", &Telemetry::wheels, "In the order of `RoverDef.wheels`."},
         {"pitch", &Telemetry::pitch, "Positive nose up [rad]."},
         {"roll", &Telemetry::roll, "Positive with the left side up [rad]."},
         {"distance", &Telemetry::distance, "Along its path, since it was put down [m]."},
         {"energy", &Telemetry::energy, "The net work of its motors or engine since then [J]."},
         {"outcome", &Telemetry::outcome, "Whether it is moving, stopped, stuck or overturned."},
         {"powertrain", &Telemetry::powertrain, "Its revs and its gear, if it has a powertrain."},
         {"low_detail", &Telemetry::low_detail,
          "It is running on the cheap model of `Rover.set_low_detail`."}});

    record<JointReading>(module, "One joint.",
                         {{"position", &JointReading::position, "Counting whole turns [rad or m]."},
                          {"speed", &JointReading::speed, "[rad/s or m/s]"},
                          {"torque", &JointReading::torque, "Of its motor [N m or N]."}});
    record<BodyReading>(module, "A body's frame, in the world.",
                        {{"pose", &BodyReading::pose, "Its position and rotation."},
                         {"twist", &BodyReading::twist, "Its velocity and spin."},
                         {"acceleration", &BodyReading::acceleration, "0 at rest [m/s², rad/s²]."}});
}

void bind_reports(nb::module_& module) {
    record<StageTimes>(module, "Where a step's time went, summed over threads.",
                       {{"contact", &StageTimes::contact, "[s]"},
                        {"solve", &StageTimes::solve, "[s]"},
                        {"commit", &StageTimes::commit, "[s]"},
                        {"other", &StageTimes::other, "[s]"}});
    record<StepReport>(
        module, "What happened in a call of `World.step`.",
        {{"flags", &StepReport::flags, "Trouble in any of its steps, by name."},
         {"awake", &StepReport::awake, "Rovers that were stepped in the last."},
         {"solves", &StepReport::solves, "Linear solves, in all."},
         {"times", &StepReport::times, "All 0 unless the world is `timed`."},
         {"collisions", &StepReport::collisions, "Pairs of shapes that push on each other after the last."},
         {"broken_links", &StepReport::broken_links, "Links that broke, in all."}});
}

}  // namespace

void bind_world_records(nb::module_& module) {
    bind_commands(module);
    bind_telemetry(module);
    bind_reports(module);
}

}  // namespace sulco::python
