#include <algorithm>
#include <chrono>
#include <cinttypes>
#include <cmath>

#include "commands/commands.hpp"
#include "commands/exports.hpp"
#include "commands/motor_limits.hpp"
#include "commands/simulation.hpp"
#include "commands/telemetry.hpp"
#include "frame/paths.hpp"
#include "frame/progress.hpp"
#include "pictures/site_of.hpp"
#include "sulco/io/files.hpp"

namespace cli::drive {
namespace {

struct Files {
    std::optional<std::string> load, save, csv, png, obj, ground;
    std::int64_t steps_per_row = 1;  ///< Of the CSV file.
};

/// What is gathered while the rovers drive.
struct Record {
    std::int64_t steps = 0;
    double wall_seconds = 0;
    double joint_error = 0;  ///< The worst of the first rover's [m].
    sulco::Flags flags{};
    TelemetryMean last_second{};
    TelemetryLog log{};
};

std::int64_t steps_in(double seconds, double step) {
    return seconds > 0 ? std::max<std::int64_t>(1, std::llround(seconds / step)) : 0;
}

Files read_files(const Arguments& arguments, const Scenario& scenario) {
    arguments.needs("--csv-interval", "--csv");
    const double interval = arguments.number("--csv-interval", {1e-6, 1e7}).value_or(scenario.step);
    Files files{arguments.text("--load"),         arguments.output_path("--save"),
                arguments.output_path("--csv"),   arguments.output_path("--png"),
                arguments.output_path("--obj"),   arguments.output_path("--ground", {".png", ".asc", ".obj"}),
                steps_in(interval, scenario.step)};
    if (files.csv && steps_in(scenario.seconds, scenario.step) / files.steps_per_row > 1'000'000) {
        throw BadInput("--csv would have more than a million rows; lengthen --csv-interval");
    }
    return files;
}

template <sulco::Scalar Real>
void add_row(TelemetryLog& log, Simulation<Real>& simulation, const sulco::Telemetry& telemetry) {
    const sulco::World<Real>& world = simulation.world();
    const sulco::MultibodyDef& multibody = simulation.model().def().multibody;
    std::vector<double> joints;
    joints.reserve(multibody.joints.size());
    for (const sulco::JointDef& joint : multibody.joints)
        joints.push_back(take(world.joint(simulation.rover(), joint.name)).position);
    const std::string& chassis = multibody.bodies[simulation.model().layout().chassis].name;
    log.add(world.time(), telemetry, take(world.body(simulation.rover(), chassis)).acceleration.linear,
            multibody, joints);
}

template <sulco::Scalar Real>
Record run(Simulation<Real>& simulation, const Scenario& scenario, const Files& files) {
    using Stopwatch = std::chrono::steady_clock;
    Record record{.steps = steps_in(scenario.seconds, scenario.step)};
    const std::int64_t first_averaged = record.steps - steps_in(1, scenario.step) + 1;
    Progress progress("driving");
    for (std::int64_t step = 0; step <= record.steps; ++step) {
        if (step > 0) {
            const auto began = Stopwatch::now();
            record.flags |= simulation.step();
            record.wall_seconds += std::chrono::duration<double>(Stopwatch::now() - began).count();
            progress.show(static_cast<double>(step) / static_cast<double>(record.steps));
        }
        const sulco::Telemetry telemetry = take(simulation.world().telemetry(simulation.rover()));
        record.joint_error = std::max(record.joint_error, telemetry.joint_error);
        if (step >= first_averaged && (step > 0 || record.steps == 0)) record.last_second.add(telemetry);
        if (files.csv && step % files.steps_per_row == 0) add_row(record.log, simulation, telemetry);
    }
    return record;
}

std::string hexadecimal(std::uint64_t value) {
    std::array<char, 17> digits{};
    std::snprintf(digits.data(), digits.size(), "%016" PRIx64, value);
    return digits.data();
}

template <sulco::Scalar Real>
Report report_on(sulco::World<Real>& world, const sulco::Telemetry& rover, const Record& record,
                 double step) {
    const auto steps = static_cast<double>(record.steps);
    Report report;
    report["outcome"] = name_of(rover.outcome);
    report["sim_seconds"] = steps * step;
    report["wall_seconds"] = record.wall_seconds;
    report["steps"] = record.steps;
    report["us_per_step"] = steps > 0 ? Report(1e6 * record.wall_seconds / steps) : Report();
    report["real_time_factor"] = steps > 0 ? Report(steps * step / record.wall_seconds) : Report();
    report["mass_kg"] = rover.mass;
    report["position_m"] = {rover.position.x, rover.position.y, rover.position.z};
    report["heading_deg"] = sulco::to_degrees(rover.heading);
    report["pitch_deg"] = sulco::to_degrees(rover.pitch);
    report["roll_deg"] = sulco::to_degrees(rover.roll);
    report["distance_m"] = rover.distance;
    report["energy_j"] = rover.energy;
    report["speed_m_s"] = record.last_second.speed();
    if (rover.powertrain) {
        report["gear"] = rover.powertrain->gear;
        report["engine_rpm"] = rover.powertrain->rpm;
    }
    report["wheels"] = record.last_second.wheels();
    report["joint_error_m"] = record.joint_error;
    report["volume_error"] = world.terrain().volumes().error;
    report["cell_m"] = world.terrain().cell();
    report["terrain_bytes"] = world.terrain().memory_used();
    report["state_hash"] = hexadecimal(world.state_hash());
    return report;
}

/// The first limit of speed, and the first of torque, that held a wheel back.
void note_limits(Report& report, const Scenario& scenario, const sulco::RoverLayout& layout) {
    std::optional<std::string> speed, torque;
    for (const Order& order : scenario.schedule) {
        const auto* command = std::get_if<sulco::DriveCommand>(&order.command);
        if (command && !speed) speed = speed_limit_note(scenario.rover, layout, *command);
    }
    for (std::size_t i = 0; i < layout.wheels.size() && !torque; ++i) {
        torque = torque_limit_note(scenario.rover.multibody.joints[layout.wheels[i].joint],
                                   report["wheels"][i]["torque_nm"].get<double>());
    }
    for (const auto& text : {speed, torque}) {
        if (text) note(report, *text);
    }
}

/// Aims the picture at the first rover, and says what it shows.
void frame_picture(Site& site, const Scenario& scenario, const sulco::Telemetry& rover, const Record& record,
                   double time) {
    double sinkage = 0;
    double slip = 0;
    for (const Report& wheel : record.last_second.wheels()) {
        sinkage += wheel["sinkage_m"].get<double>() / static_cast<double>(rover.wheels.size());
        slip += wheel["slip"].get<double>() / static_cast<double>(rover.wheels.size());
    }
    std::array<char, 160> figures{};
    std::snprintf(figures.data(), figures.size(),
                  "%.4g s  ·  %.2f m/s  ·  slip %ld%%  ·  sinkage %.1f mm  ·  gravity %g m/s²", time,
                  record.last_second.speed(), std::lround(100 * slip), 1000 * sinkage,
                  scenario.terrain.gravity);
    site.title = scenario.rover.name + " on " + scenario.common.soil_name;
    site.subtitle = figures.data();
    site.soil_color = color_of_soil(scenario.common.soil_name);
    site.focus = Vec2(rover.position);
    site.reach = wheel_reach(scenario.rover);
    site.heading = rover.heading;
}

template <sulco::Scalar Real>
Report simulate(const Scenario& scenario, const Files& files, const sulco::Bytes& snapshot) {
    Simulation<Real> simulation(scenario);
    sulco::World<Real>& world = simulation.world();
    if (files.load) take(simulation.load(snapshot, scenario), *files.load);
    if (scenario.inflation) simulation.inflate(*scenario.inflation);

    const Record record = run(simulation, scenario, files);
    const sulco::Telemetry rover = take(world.telemetry(simulation.rover()));
    Report report = report_on(world, rover, record, scenario.step);

    if (files.save) take(sulco::write_file(path_of(*files.save), world.save()));
    if (files.csv) take(sulco::write_file(path_of(*files.csv), record.log.text()));
    if (files.png || files.obj || files.ground) {
        Site site = site_of(world.terrain(), world.scene());
        frame_picture(site, scenario, rover, record, world.time());
        if (files.png) take(save_picture(*files.png, site));
        if (files.obj) export_frame(*files.obj, site, world.scene(), report);
        if (files.ground) export_ground(*files.ground, site, report);
    }
    if (files.png) report["picture"] = *files.png;
    for (const std::string& text : scenario.notes) note(report, text);
    note_limits(report, scenario, simulation.model().layout());
    report_flags(report, record.flags);
    return report;
}

Report run_command(const Arguments& arguments) {
    Scenario scenario = read_scenario(arguments);
    const Files files = read_files(arguments, scenario);
    sulco::Bytes snapshot;
    if (files.load) {
        snapshot = take(sulco::read_file(path_of(*files.load)));
        adopt_soil(scenario, take(sulco::saved_soil(snapshot), *files.load), arguments);
        scenario.start.settled = false;
        if (!has_schedule(arguments)) {
            for (const std::string lever : {"--low-range", "--lock-differentials"}) {
                if (arguments.has(lever)) throw BadInput(lever + " with --load needs --speed or --throttle");
            }
            scenario.schedule.clear();  // the saved orders go on
        }
    }
    return with_precision(scenario.common,
                          [&]<class Real>(Real) { return simulate<Real>(scenario, files, snapshot); });
}

}  // namespace
}  // namespace cli::drive

cli::Command cli::drive_command() {
    std::vector<OptionGroup> groups = scenario_options();
    groups.push_back({"Files",
                      {{"--png", "FILE", "Draw the rover on its ruts, beside a map of them"},
                       {"--csv", "FILE", "Write the first rover's telemetry"},
                       {"--csv-interval", "S", "Between its rows (one step)"},
                       {"--obj", "FILE", "Write the last frame, rovers and ground, as OBJ"},
                       {"--ground", "FILE", "Write the deformed ground as .png (16 bits), .asc or .obj"},
                       {"--save", "FILE", "Write a snapshot at the end"},
                       {"--load", "FILE", "Go on from one, given the same rover and ground"}}});
    return {.name = "drive",
            .summary = "Drive a rover, and report its speed, slip and sinkage",
            .groups = groups,
            .examples = {"sulco drive --curvature 0.3 --png ruts.png",
                         "sulco drive --rover curiosity --gravity mars --slope 10 --csv climb.csv",
                         "sulco drive --rover my_rover.urdf --soil lete_sand --commands route.csv",
                         "sulco drive --rover pickup --soil mud --throttle 1 --lock-differentials",
                         "sulco drive --terrain hills.png --terrain-size 100,100 --terrain-height 5",
                         "sulco drive --count 100 --threads 2 --json"},
            .run = drive::run_command};
}
