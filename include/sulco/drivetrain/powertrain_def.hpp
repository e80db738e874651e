#pragma once
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

/// @file
/// A powertrain as plain data. The defaults are a petrol pickup's. A ratio is turns in for each turn out.

namespace sulco {

/// One point of an engine's torque curve.
struct TorquePoint {
    double rpm = 0;     ///< The engine's speed [1/min].
    double torque = 0;  ///< [N m]
};

/// A piston engine, which is always running. The throttle blends its torque from that of idling to the
/// `curve`, and shutting it gives `braking`.
struct EngineDef {
    /// At the flywheel under full throttle, by rising rpm. Straight between its points and level past them.
    std::vector<TorquePoint> curve{{1000, 300}, {2000, 380}, {3500, 420}, {4500, 400}, {5500, 330}};
    double idle_rpm = 750;  ///< A governor holds this speed [1/min].
    double max_rpm = 5600;  ///< The limiter takes the torque away over the last 5% below this.
    double braking = 90;    ///< With the throttle shut at `max_rpm`; a third of it at rest [N m].
    double inertia = 0.3;   ///< With its flywheel [kg m²].
};

/// An electric motor, geared straight to the wheels. For its rotor's inertia, give their joints an armature.
struct ElectricMotorDef {
    double max_torque = 400;   ///< [N m]
    double max_power = 150e3;  ///< [W]
    /// It gives its full torque, and then its full power, up to this speed [1/min].
    double max_rpm = 12000;
    double regeneration = 60;  ///< The torque with which it brakes when the throttle is shut [N m].
};

/// A friction clutch that works itself: it slips to move off, and opens to shift and to stop.
struct ClutchDef {
    std::optional<double> max_torque{};  ///< [N m]. Unless given, 1.5 times the engine's greatest.
    std::optional<double> launch_rpm{};  ///< At which it slips under full throttle. Unless given, twice idle.
};

/// A hydraulic torque converter. At a ratio `s` of output to input speed it takes `(ω / capacity)² (1 - s⁸)`
/// from an engine at `ω`, and multiplies that by a factor that falls in a line to 1 at `s = 0.9`.
struct ConverterDef {
    double capacity = 12;    ///< The K-factor at stall. More lets the engine race [rad/s per √(N m)].
    double stall_ratio = 2;  ///< The factor at stall.
};

/// The gears, and when they shift. An automatic shifts down when the lower gear would run a fifth under its
/// shift point.
struct GearboxDef {
    std::vector<double> ratios{3.5, 2.1, 1.4, 1, 0.75};  ///< The forward gears' ratios, from first gear.
    double reverse = 3.2;                                ///< The ratio of reverse gear, as a positive number.
    double final_drive = 3.9;                            ///< Of all that follows it in high range.
    double efficiency = 0.9;  ///< The share of the power that gets through to the wheels, or back from them.
    bool automatic = true;    ///< Whether it shifts by itself while `CarCommand::gear` is not given.
    /// Of its input shaft, at full throttle; a light foot shifts at 60% of it. Unless given, 88% of
    /// `max_rpm`.
    std::optional<double> upshift_rpm{};
    double shift_time = 0.3;  ///< For which a clutch is open. Without one, it shifts under power [s].
};

/// When a differential is locked.
enum class Lockable {
    on_command,  ///< By `CarCommand::locks`.
    never,       ///< It has no lock.
    always,      ///< A solid shaft.
};

/// With the defaults it is open, and can be locked. Either of the first two members makes it limited-slip.
struct DifferentialDef {
    double preload = 0;     ///< The difference in torque that it holds under no load [N m].
    double bias_ratio = 1;  ///< Under load, the slower side gets up to this many times the faster's torque.
    Lockable lock = Lockable::on_command;  ///< When it is locked.
};

/// The low range, and the centre differentials.
struct TransferCaseDef {
    double low_range = 2.7;          ///< The further ratio in low range.
    DifferentialDef differential{};  ///< Between each driven axle and those after it.
};

/// Two outputs side by side: wheels, or the sprockets of tracks.
struct PowerAxleDef {
    std::string left{};   ///< In a rover, the name of the left wheel's joint, which must have no motor.
    std::string right{};  ///< The name of the right wheel's joint.
    double share = 1;     ///< Of the torque, against the other axles' shares. With 0 it only has brakes.
    DifferentialDef differential{};  ///< Between its two sides.
    double brake = 2500;             ///< On each side, with the pedal down [N m].
    double handbrake = 0;            ///< On each side [N m].
};

/// How `CarCommand::steer` makes the two sides run at different speeds.
enum class SkidSteering {
    /// Half of `steer` lets the inner side's clutch out, and the other half puts its brake on.
    clutch_brake,
    /// A double differential: the engine speeds one side up as it slows the other. It pivots in neutral.
    differential,
    /// Each side has an electric motor, and `steer` moves throttle from one to the other. It pivots with no
    /// throttle.
    motors,
};

/// Steering by the two sides' speeds. It takes the place of the axles' differentials.
struct SkidSteeringDef {
    SkidSteering type = SkidSteering::differential;  ///< The mechanism.
    double max_torque = 4e4;  ///< The most difference between the sides of an axle [N m].
    double ratio = 20;        ///< Of a double differential: from the engine to each side at full `steer`.
};

/// From the engine to the wheels. Axles are listed from the front; output `2k` is axle `k`'s left, and
/// `2k + 1` its right.
struct PowertrainDef {
    EngineDef engine{};                       ///< Not used if there is a `motor`.
    std::optional<ElectricMotorDef> motor{};  ///< In place of the engine and its clutch or converter.
    ClutchDef clutch{};                       ///< Not used if there is a `motor` or a `converter`.
    std::optional<ConverterDef> converter{};  ///< In place of the clutch.
    GearboxDef gearbox{};                     ///< The ratios and the final drive.
    TransferCaseDef transfer_case{};          ///< The low range, and the centre differentials.
    /// From front to rear, with their differentials and brakes. The builders fill in an empty list.
    std::vector<PowerAxleDef> axles{};
    /// Makes it steer by the two sides' speeds, as tracks do.
    std::optional<SkidSteeringDef> steering{};
};

inline constexpr std::size_t max_power_axles = 16;  ///< The most axles that a powertrain may have.

}  // namespace sulco
