// The description of a mechanism.
#include "binding/record.hpp"
#include "parts.hpp"
#include "sulco/multibody/description.hpp"

namespace sulco::python {
namespace {

void bind_motors(nb::module_& module) {
    choices<MotorMode>(module, {"torque", "speed", "position", "dc"});
    record<MotorCommand>(
        module, "What a motor is asked to do. On a prismatic joint, read m for rad and N for N m.",
        {{"mode", &MotorCommand::mode, "With dc, torque falls in a line to 0 at the target speed."},
         {"target", &MotorCommand::target, "[N m], [rad/s] or [rad]."},
         {"max_torque", &MotorCommand::max_torque,
          "A limit below the motor's own, for this command [N m]."}});
    record<MotorDef>(module, "A motor on a revolute or prismatic joint.",
                     {{"max_torque", &MotorDef::max_torque, "[N m]"},
                      {"max_speed", &MotorDef::max_speed, "The most that a command asks for [rad/s]."},
                      {"response", &MotorDef::response, "The time constant of approaching a position [s]."},
                      {"command", &MotorDef::command, "Until it is given another."}});
}

void bind_tree(nb::module_& module) {
    record<BodyDef>(
        module, "A rigid body. Its frame is that of the joint that carries it.",
        {{"name", &BodyDef::name, "By which joints and other parts refer to it."},
         {"mass", &BodyDef::mass, "[kg]"},
         {"centre_of_mass", &BodyDef::centre_of_mass, "In its frame [m]."},
         {"inertia", &BodyDef::inertia,
          "About that centre, as a matrix or three moments [kg m²]. The default, -1, suits its mass and "
          "shapes."},
         {"linear_drag", &BodyDef::linear_drag, "Coasting, its velocity decays as exp(-drag t) [1/s]."},
         {"angular_drag", &BodyDef::angular_drag, "The same for its spin [1/s]."},
         {"quadratic_drag", &BodyDef::quadratic_drag,
          "Air drag: it slows by this times its speed squared [1/m]."}});

    choices<JointType>(module, {"fixed", "revolute", "prismatic", "universal", "spherical", "free"});
    record<JointLimits>(module, "The range of a joint.",
                        {{"lower", &JointLimits::lower, "[rad]"}, {"upper", &JointLimits::upper, "[rad]"}});
    record<JointDef>(module,
                     "Hangs `child` from `parent`. On a prismatic joint, read m for rad and N for N m.",
                     {{"name", &JointDef::name, "By which commands and other parts refer to it."},
                      {"type", &JointDef::type, "How it lets the child move."},
                      {"parent", &JointDef::parent, "A body's name."},
                      {"child", &JointDef::child, "A body's name."},
                      {"frame", &JointDef::frame, "The child's in the parent's, with the joint at 0."},
                      {"axis", &JointDef::axis, "In the child's frame."},
                      {"second_axis", &JointDef::second_axis, "Of a universal joint."},
                      {"damping", &JointDef::damping, "[N m s/rad]"},
                      {"friction", &JointDef::friction, "The torque that dry friction holds [N m]."},
                      {"armature", &JointDef::armature, "A geared rotor's inertia, at the joint [kg m²]."},
                      {"stiffness", &JointDef::stiffness, "Of a spring in the joint [N m/rad]."},
                      {"rest", &JointDef::rest, "Where that spring is slack [rad]."},
                      {"limits", &JointDef::limits, "Without them it can move without end."},
                      {"motor", &JointDef::motor, "Without one it takes no command."}});
}

void bind_closures(nb::module_& module) {
    record<Anchor>(
        module, "A point fixed on a body.",
        {{"body", &Anchor::body, "The body's name."}, {"point", &Anchor::point, "In the body's frame [m]."}});
    record<SpringDef>(
        module, "A spring and damper along the line between two points.",
        {{"name", &SpringDef::name, "What errors call it."},
         {"from_", &SpringDef::from, "One end."},
         {"to", &SpringDef::to, "The other end, on another body."},
         {"stiffness", &SpringDef::stiffness, "[N/m]"},
         {"damping", &SpringDef::damping, "[N s/m]"},
         {"rest_length", &SpringDef::rest_length, "[m]. Else its length with every joint at 0."}});

    choices<LoopType>(module, {"point", "hinge", "rod"});
    record<LoopDef>(module, "Closes a loop that the tree of joints leaves open.",
                    {{"name", &LoopDef::name, "What errors call it."},
                     {"type", &LoopDef::type, "What it holds together."},
                     {"from_", &LoopDef::from, "One of its two points."},
                     {"to", &LoopDef::to, "The other point, on another body."},
                     {"axis", &LoopDef::axis, "Of a hinge, in the frame of the first body."},
                     {"length", &LoopDef::length, "Of a rod [m]. Else its length with every joint at 0."}});

    record<CouplingTerm>(module, "One joint's part in a coupling.",
                         {{"joint", &CouplingTerm::joint, "The name of a revolute or prismatic joint."},
                          {"ratio", &CouplingTerm::ratio, "The weight of its position in the sum."}});
    record<CouplingDef>(module, "Keeps the sum of ratio times position, over some joints, at `offset`.",
                        {{"name", &CouplingDef::name, "What errors call it."},
                         {"terms", &CouplingDef::terms, "The joints that it ties together."},
                         {"offset", &CouplingDef::offset, "[rad]"},
                         {"stiffness", &CouplingDef::stiffness,
                          "Makes it a spring on that sum, as an anti-roll bar is [N m/rad]."}});
}

}  // namespace

void bind_multibody(nb::module_& module) {
    bind_motors(module);
    bind_tree(module);
    bind_closures(module);
    record<MultibodyDef>(
        module, "Bodies on a tree of joints. The one that is no joint's child is the root.",
        {{"bodies", &MultibodyDef::bodies, "At most 1,024. They do not collide with each other."},
         {"joints", &MultibodyDef::joints, "With at most 1,024 axes in all."},
         {"springs", &MultibodyDef::springs, "At most 256, together with the loops and couplings."},
         {"loops", &MultibodyDef::loops, "Closures of what the tree leaves open."},
         {"couplings", &MultibodyDef::couplings, "Gears, differentials and anti-roll bars."},
         {"anchored", &MultibodyDef::anchored, "The root stays where it is placed."}});
}

}  // namespace sulco::python
