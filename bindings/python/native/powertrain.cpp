// Powertrains: their description, commands and readings.
#include "binding/record.hpp"
#include "parts.hpp"
#include "sulco/drivetrain/powertrain_def.hpp"
#include "sulco/drivetrain/powertrain_reading.hpp"

namespace sulco::python {
namespace {

void bind_sources(nb::module_& module) {
    record<TorquePoint>(module, "A point of an engine's curve.",
                        {{"rpm", &TorquePoint::rpm, "The engine's speed [1/min]."},
                         {"torque", &TorquePoint::torque, "[N m]"}});
    record<EngineDef>(module, "A piston engine. It is always running.",
                      {{"curve", &EngineDef::curve, "At the flywheel under full throttle, by rising rpm."},
                       {"idle_rpm", &EngineDef::idle_rpm, "A governor holds this speed [1/min]."},
                       {"max_rpm", &EngineDef::max_rpm, "The limiter acts over the last 5% below this."},
                       {"braking", &EngineDef::braking, "With the throttle shut at `max_rpm` [N m]."},
                       {"inertia", &EngineDef::inertia, "With its flywheel [kg m²]."}});
    using Motor = ElectricMotorDef;
    record<Motor>(module, "An electric motor, geared straight to the wheels.",
                  {{"max_torque", &Motor::max_torque, "[N m]"},
                   {"max_power", &Motor::max_power, "[W]"},
                   {"max_rpm", &Motor::max_rpm,
                    "It gives its full torque, and then its full power, up to this speed [1/min]."},
                   {"regeneration", &Motor::regeneration, "Its braking when the throttle is shut [N m]."}});
}

void bind_transmission(nb::module_& module) {
    record<ClutchDef>(
        module, "A friction clutch that works itself.",
        {{"max_torque", &ClutchDef::max_torque, "[N m]. Else 1.5 times the engine's greatest."},
         {"launch_rpm", &ClutchDef::launch_rpm, "At which it slips under full throttle. Else twice idle."}});
    record<ConverterDef>(
        module, "A hydraulic torque converter.",
        {{"capacity", &ConverterDef::capacity, "The K-factor at stall [rad/s per √(N m)]."},
         {"stall_ratio", &ConverterDef::stall_ratio, "By which it multiplies torque at stall."}});
    record<GearboxDef>(module, "A ratio is turns in for each turn out.",
                       {{"ratios", &GearboxDef::ratios, "Forward, from first gear."},
                        {"reverse", &GearboxDef::reverse, "The ratio of reverse gear, as a positive number."},
                        {"final_drive", &GearboxDef::final_drive, "Of all that follows it in high range."},
                        {"efficiency", &GearboxDef::efficiency, "The share of the power that gets through."},
                        {"automatic", &GearboxDef::automatic,
                         "Whether it shifts by itself while `CarCommand.gear` is not given."},
                        {"upshift_rpm", &GearboxDef::upshift_rpm, "At full throttle. Else 88% of `max_rpm`."},
                        {"shift_time", &GearboxDef::shift_time, "For which a clutch is open [s]."}});
}

void bind_driveline(nb::module_& module) {
    choices<Lockable>(module, {"on_command", "never", "always"});
    record<DifferentialDef>(
        module, "Open unless it has a preload or a bias, which make it limited-slip.",
        {{"preload", &DifferentialDef::preload, "The difference that it holds under no load [N m]."},
         {"bias_ratio", &DifferentialDef::bias_ratio,
          "The most of the slower side's torque over the faster's."},
         {"lock", &DifferentialDef::lock, "When it is locked."}});
    record<TransferCaseDef>(
        module, "Shares the torque among the axles.",
        {{"low_range", &TransferCaseDef::low_range, "The further ratio in low range."},
         {"differential", &TransferCaseDef::differential, "Between each driven axle and those after it."}});
    record<PowerAxleDef>(module, "Two outputs side by side: wheels, or the sprockets of tracks.",
                         {{"left", &PowerAxleDef::left, "The joint that it turns, which has no motor."},
                          {"right", &PowerAxleDef::right, "The name of the right wheel's joint."},
                          {"share", &PowerAxleDef::share,
                           "Of the torque, against the other axles'. With 0 it only has brakes."},
                          {"differential", &PowerAxleDef::differential, "Between its two sides."},
                          {"brake", &PowerAxleDef::brake, "On each side, with the pedal down [N m]."},
                          {"handbrake", &PowerAxleDef::handbrake, "On each side [N m]."}});
    choices<SkidSteering>(module, {"clutch_brake", "differential", "motors"});
    record<SkidSteeringDef>(
        module, "Steering by the two sides' speeds.",
        {{"type", &SkidSteeringDef::type, "The mechanism."},
         {"max_torque", &SkidSteeringDef::max_torque, "The most difference between the sides [N m]."},
         {"ratio", &SkidSteeringDef::ratio,
          "Of a double differential: from the engine to each side at full steer."}});
}

void bind_driving(nb::module_& module) {
    choices<Locks>(module, {"none", "centre", "rear", "all"});
    record<CarCommand>(
        module, "A driver's pedals, wheel and levers.",
        {{"throttle", &CarCommand::throttle, "0 to 1."},
         {"brake", &CarCommand::brake, "0 to 1."},
         {"steer", &CarCommand::steer, "-1 to 1, positive to the left."},
         {"gear", &CarCommand::gear,
          "-1 is reverse, 0 neutral, and 1 and up hold that gear. Else it drives forward."},
         {"handbrake", &CarCommand::handbrake, "0 to 1."},
         {"clutch", &CarCommand::clutch, "The pedal, from 0 to 1 for open. It is never needed."},
         {"low_range", &CarCommand::low_range, "Asks for the transfer case's low range, also on the move."},
         {"locks", &CarCommand::locks, "Of the differentials. Each choice includes the one before it."}});
    using Reading = PowertrainReading;
    record<Reading>(
        module, "A powertrain after the latest step.",
        {{"rpm", &Reading::rpm, "Of the engine or the motor."},
         {"torque", &Reading::torque, "Its own [N m]."},
         {"power", &Reading::power, "[W]"},
         {"gear", &Reading::gear, "-1 is reverse and 0 neutral."},
         {"shifting", &Reading::shifting, "A change of gear is under way."},
         {"low_range", &Reading::low_range,
          "A change that would over-rev the engine waits, and so may `gear`."},
         {"output_torque", &Reading::output_torque, "The sum over the wheels, without their brakes [N m]."},
         {"command", &Reading::command, "The one that it follows: yours, or its driver's."}});
}

}  // namespace

void bind_powertrain(nb::module_& module) {
    bind_sources(module);
    bind_transmission(module);
    bind_driveline(module);
    bind_driving(module);
    using Def = PowertrainDef;
    record<Def>(module, "From the engine to the wheels. The defaults are a petrol pickup's.",
                {{"engine", &Def::engine, "Not used if there is a `motor`."},
                 {"motor", &Def::motor, "In place of the engine and its clutch or converter."},
                 {"clutch", &Def::clutch, "Not used if there is a `motor` or a `converter`."},
                 {"converter", &Def::converter, "In place of the clutch."},
                 {"gearbox", &Def::gearbox, "The ratios and the final drive."},
                 {"transfer_case", &Def::transfer_case, "The low range, and the centre differentials."},
                 {"axles", &Def::axles, "From front to rear."},
                 {"steering", &Def::steering, "For tracks, and for wheels that skid."}});
}

}  // namespace sulco::python
