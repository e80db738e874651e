#include "commands/telemetry.hpp"

#include <array>
#include <cmath>

namespace cli {
namespace {

using sulco::WheelTelemetry;

struct WheelFigure {
    const char* key;
    double WheelTelemetry::*member;
    double factor = 1;
};

constexpr std::array<WheelFigure, 10> wheel_figures{
    {{"sinkage_m", &WheelTelemetry::sinkage},
     {"slip", &WheelTelemetry::slip},
     {"load_n", &WheelTelemetry::load},
     {"torque_nm", &WheelTelemetry::torque},
     {"pull_n", &WheelTelemetry::pull},
     {"power_w", &WheelTelemetry::power},
     {"spin_rad_s", &WheelTelemetry::spin},
     {"steering_deg", &WheelTelemetry::steering, sulco::to_degrees(1)},
     {"side_n", &WheelTelemetry::side},
     {"deflection_m", &WheelTelemetry::deflection}}};

}  // namespace

void TelemetryMean::add(const sulco::Telemetry& telemetry) {
    ++count_;
    sum_.speed += telemetry.speed;
    sum_.wheels.resize(telemetry.wheels.size());
    for (std::size_t index = 0; index < sum_.wheels.size(); ++index) {
        sum_.wheels[index].name = telemetry.wheels[index].name;
        for (const WheelFigure& figure : wheel_figures) {
            sum_.wheels[index].*figure.member += telemetry.wheels[index].*figure.member;
        }
    }
}

Report TelemetryMean::wheels() const {
    Report rows = Report::array();
    for (const WheelTelemetry& sum : sum_.wheels) {
        Report& row = rows.emplace_back(Report{{"name", sum.name}});
        for (const auto& [key, member, factor] : wheel_figures) row[key] = factor * sum.*member / count_;
    }
    return rows;
}

void TelemetryLog::add(double time, const sulco::Telemetry& telemetry, const sulco::Vec3& acceleration,
                       const sulco::MultibodyDef& multibody, std::span<const double> joints) {
    const sulco::Vec3 on_board = glm::conjugate(telemetry.pose.rotation) * acceleration;
    const auto for_each_column = [&](const auto& visit) {
        visit("time_s", std::round(time * 1e9) / 1e9);
        visit("x_m", telemetry.position.x);
        visit("y_m", telemetry.position.y);
        visit("z_m", telemetry.position.z);
        visit("heading_deg", sulco::to_degrees(telemetry.heading));
        visit("pitch_deg", sulco::to_degrees(telemetry.pitch));
        visit("roll_deg", sulco::to_degrees(telemetry.roll));
        visit("speed_m_s", telemetry.speed);
        for (const WheelTelemetry& wheel : telemetry.wheels) {
            for (const auto& [key, member, factor] : wheel_figures)
                visit(std::string(wheel.name) + '_' + key, factor * wheel.*member);
        }
        visit("distance_m", telemetry.distance);
        visit("energy_j", telemetry.energy);
        visit("acceleration_x_m_s2", on_board.x);
        visit("acceleration_y_m_s2", on_board.y);
        visit("acceleration_z_m_s2", on_board.z);
        if (const auto& powertrain = telemetry.powertrain) {
            visit("gear", powertrain->gear);
            visit("engine_rpm", powertrain->rpm);
            visit("throttle", powertrain->command.throttle);
            visit("brake", powertrain->command.brake);
            visit("steer", powertrain->command.steer);
        }
        for (std::size_t i = 0; i < joints.size(); ++i) {
            const sulco::JointDef& joint = multibody.joints[i];
            if (joint.type == sulco::JointType::revolute)
                visit(joint.name + "_angle_deg", sulco::to_degrees(joints[i]));
            if (joint.type == sulco::JointType::prismatic) visit(joint.name + "_travel_m", joints[i]);
        }
    };
    if (text().empty()) {
        for_each_column([this](std::string_view name, double) { csv_.cell(name); });
        csv_.end_row();
    }
    for_each_column([this](std::string_view, double value) { csv_.cell(value); });
    csv_.end_row();
}

}  // namespace cli
