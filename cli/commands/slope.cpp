#include <cmath>

#include "commands/commands.hpp"
#include "commands/ground_flags.hpp"
#include "commands/motor_limits.hpp"
#include "commands/rover_flags.hpp"
#include "frame/bad_input.hpp"
#include "frame/report.hpp"
#include "pictures/plot.hpp"
#include "sulco/core/thread_pool.hpp"
#include "sulco/io/numbers.hpp"
#include "sulco/world/climb.hpp"

namespace cli::slope_cmd {
namespace {

/// Without the rounding of the way through radians.
double in_degrees(double angle) { return std::round(1e9 * sulco::to_degrees(angle)) / 1e9; }

Plot plot_of(const sulco::SlopeCurve& curve, const std::string& title, double gravity) {
    const Axis slope{"slope [°]"};
    Plot plot{.title = title,
              .subtitle = "gravity " + sulco::format_number(gravity, 3) + " m/s²",
              .panels = {{"Slip", slope, {"slip"}},
                         {"Sinkage", slope, {.label = "sinkage [mm]", .from = 0}},
                         {"Energy", slope, {"energy [J/m]"}}}};
    for (Panel& panel : plot.panels) panel.series = {{.mark = Mark::line_and_dots, .color = 0}};
    for (const sulco::Climb& climb : curve.climbs) {
        const double angle = in_degrees(climb.slope);
        plot.panels[0].series[0].points.emplace_back(angle, climb.slip);
        if (!climb.energy) continue;
        plot.panels[1].series[0].points.emplace_back(angle, 1000 * climb.sinkage);
        plot.panels[2].series[0].points.emplace_back(angle, *climb.energy);
    }
    if (curve.steepest) {
        const double steepest = in_degrees(*curve.steepest);
        plot.subtitle += "  ·  steepest slope " + sulco::format_number(steepest, 3) + "°";
        plot.panels[0].rules = {{"steepest", steepest, true}};
    }
    return plot;
}

Report run_command(const Arguments& arguments) {
    const CommonFlags flags = read_common_flags(arguments);
    const auto png = arguments.output_path("--png", {".png"});
    const ChosenRover rover = read_rover(arguments);
    sulco::SlopeCurveDef def{.climb = {.terrain = terrain_def(flags, rover.cell),
                                       .speed = arguments.number("--speed", {1e-4, 1000}),
                                       .heading = sulco::degrees(arguments.number("--heading").value_or(0)),
                                       .step = flags.step,
                                       .low_range = rover.low_range,
                                       .locks = rover.locks},
                             .slopes = arguments.numbers("--slopes", {-60, 60}),
                             .parallel_for = sulco::thread_pool(flags.threads)};
    for (double& slope : def.slopes) slope = sulco::degrees(slope);
    def.max_slip = arguments.number("--max-slip", {0, 0.95}).value_or(def.max_slip);
    const sulco::SlopeCurve curve = take(
        with_precision(flags, [&]<class Real>(Real) { return sulco::slope_curve<Real>(rover.def, def); }));

    Report report{{"steepest_deg", curve.steepest ? Report(in_degrees(*curve.steepest)) : Report()},
                  {"cell_m", flags.cell.value_or(rover.cell)}};
    sulco::Flags raised;
    for (const sulco::Climb& climb : curve.climbs) {
        report["rows"].push_back({{"slope_deg", in_degrees(climb.slope)},
                                  {"slip", climb.slip},
                                  {"sinkage_m", climb.sinkage},
                                  {"energy_j_per_m", or_null(climb.energy)}});
        // A stuck rover buries itself, which says nothing of the slopes that it climbs.
        if (climb.energy) raised |= climb.flags;
    }
    for (const std::string& text : rover.notes) note(report, text);
    const double speed = def.climb.speed.value_or(2 * rover.def.wheels.front().shape.radius);
    if (const auto limit = speed_limit_note(rover.def, take(sulco::layout_of(rover.def)), {.speed = speed}))
        note(report, *limit);
    if (!curve.steepest) note(report, "Even on level ground the rover is stuck, or slips more than allowed.");
    report_flags(report, raised);
    if (png) {
        take(save_plot(*png, plot_of(curve, rover.def.name + " on " + flags.soil_name, flags.gravity)),
             "--png");
        report["picture"] = *png;
    }
    return report;
}

}  // namespace
}  // namespace cli::slope_cmd

cli::Command cli::slope_command() {
    return {.name = "slope",
            .summary = "Find a rover's slip, sinkage and energy against slope, and its steepest slope",
            .groups = {rover_options(),
                       {"Climb",
                        {{"--speed", "M_S", "Rim speed (2 rad/s: 0.5 for the Viper)"},
                         {"--heading", "DEG", "The way uphill on the grid, from +x towards +y (0)"},
                         {"--slopes", "DEG,...", "The rows (every 2 degrees, and closer near the steepest)"},
                         {"--max-slip", "S", "The most at which a slope counts as climbed (0.8)"},
                         {"--png", "FILE", "Plot the curves"}}},
                       common_options()},
            .examples = {"sulco slope --rover curiosity --gravity mars --png slope.png",
                         "sulco slope --grousers 18 --grouser-height 0.03 --slopes -10,0,10 --json"},
            .run = slope_cmd::run_command};
}
