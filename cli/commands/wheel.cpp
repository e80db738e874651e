#include <algorithm>
#include <cmath>

#include "commands/commands.hpp"
#include "commands/wheel_plot.hpp"
#include "frame/bad_input.hpp"
#include "frame/paths.hpp"
#include "frame/progress.hpp"
#include "frame/report.hpp"
#include "sulco/core/thread_pool.hpp"
#include "sulco/soil/analytic_wheel.hpp"

namespace cli::wheel_cmd {
namespace {

bool is_analytic(const Arguments& arguments) {
    return arguments.choice("--model", {"grid", "analytic"}) == "analytic";
}

/// The rows' results in their order, a batch of them on the threads at a time.
std::vector<sulco::WheelResult> run_rows(const std::vector<WheelRow>& rows, const Arguments& arguments) {
    const CommonFlags flags = read_common_flags(arguments);
    const bool analytic = is_analytic(arguments);
    const sulco::RigDef common_rig = rig_def(arguments, 0);
    const sulco::PressureShape shape =
        common_rig.classical ? sulco::PressureShape{0, 0} : sulco::PressureShape{};
    const auto run = [&](const WheelRow& row) {
        if (analytic) return sulco::analytic_wheel(row.soil, row.point.run, shape);
        sulco::RigDef rig = common_rig;
        rig.gravity = row.gravity;
        return with_precision(
            flags, [&]<class Real>(Real) { return sulco::run_wheel<Real>(row.soil, row.point.run, rig); });
    };

    const sulco::ParallelFor parallel_for = sulco::thread_pool(flags.threads);
    Progress progress("running wheels");
    std::vector<sulco::WheelResult> results;
    while (results.size() < rows.size()) {
        const std::size_t first = results.size();
        std::vector<sulco::Result<sulco::WheelResult>> batch(
            std::min<std::size_t>(flags.threads, rows.size() - first), sulco::WheelResult{});
        sulco::detail::for_each_index(parallel_for, batch.size(), 2,
                                      [&](std::size_t i) { batch[i] = run(rows[first + i]); });
        for (auto& result : batch) results.push_back(take(std::move(result), rows[results.size()].where));
        progress.show(static_cast<double>(results.size()) / static_cast<double>(rows.size()));
    }
    return results;
}

/// The tyre that the flags give a wheel, if any.
std::optional<sulco::Tyre> tyre_from(const Arguments& arguments) {
    for (const char* flag : {"--rim-radius", "--tread"}) arguments.needs(flag, "--inflation");
    const auto kilopascals = arguments.number("--inflation", {0, 5000});
    if (!kilopascals) return std::nullopt;
    const auto tread = arguments.choice("--tread", {"all_terrain", "road", "mud"});
    return sulco::Tyre{.inflation = 1e3 * *kilopascals,
                       .rim_radius = arguments.number("--rim-radius", above_zero),
                       .tread = tread == "road"  ? sulco::TreadPattern::road
                                : tread == "mud" ? sulco::TreadPattern::mud
                                                 : sulco::TreadPattern::all_terrain};
}

void add_figures(Report& report, const sulco::WheelResult& result) {
    report["pull_n"] = result.pull;
    report["side_n"] = result.side;
    report["torque_nm"] = result.torque;
    report["sinkage_m"] = result.sinkage;
    report["deflection_m"] = result.deflection;
}

Report run_table(const Arguments& arguments, const std::optional<std::string>& png) {
    for (const char* flag : {"--radius", "--width", "--grousers", "--grouser-height", "--load", "--slip",
                             "--slip-angle", "--rim-speed"}) {
        arguments.exclusive("--table", flag);
    }
    Report report;
    report["rows"] = Report::array();
    const std::string path = *arguments.text("--table");
    std::vector<WheelRow> rows = read_wheel_rows(take(sulco::read_table(path_of(path))), arguments, report);
    for (WheelRow& row : rows) {
        row.point.run.passes = arguments.integer("--passes", {1, 100}).value_or(1);
        row.point.run.wheel.tyre = tyre_from(arguments);
    }

    const auto is_left_out = [&](const WheelRow& row) {
        return is_analytic(arguments) && row.point.run.slip_angle != 0;
    };
    std::vector<WheelRow> runnable = rows;
    if (std::erase_if(runnable, is_left_out) > 0)
        note(report, "The analytic wheel runs only straight, so rows with a slip angle have no figures.");
    const std::vector<sulco::WheelResult> results = run_rows(runnable, arguments);

    sulco::Flags flags;
    auto result = results.begin();
    for (const WheelRow& row : rows) {
        Report line{{"set", row.set},
                    {"slip", std::round(1e12 * row.slip()) / 1e12},
                    {"slip_angle_deg", sulco::to_degrees(row.point.run.slip_angle)},
                    {"pull_n", nullptr},
                    {"side_n", nullptr},
                    {"torque_nm", nullptr},
                    {"sinkage_m", nullptr},
                    {"deflection_m", nullptr}};
        if (!is_left_out(row)) {
            flags |= result->flags;
            add_figures(line, *result++);
        }
        report["rows"].push_back(line);
    }
    report_flags(report, flags);
    if (png) take(save_plot(*png, wheel_plot(path, runnable, results)), "--png");
    return report;
}

WheelRow row_from_flags(const Arguments& arguments, double slip) {
    const CommonFlags flags = read_common_flags(arguments);
    const double height = arguments.number("--grouser-height", zero_or_more).value_or(0);
    sulco::WheelRun run{
        .wheel = {arguments.number("--radius", {1e-3, 100}).value_or(0.25),
                  arguments.number("--width", {1e-3, 100}).value_or(0.2),
                  arguments.integer("--grousers", {0, 1000}).value_or(height > 0 ? usual_grouser_count : 0),
                  height, tyre_from(arguments)},
        .load = arguments.number("--load", above_zero).value_or(300),
        .slip_angle = sulco::degrees(arguments.number("--slip-angle", {-89, 89}).value_or(0)),
        .passes = arguments.integer("--passes", {1, 100}).value_or(1)};
    if (arguments.number("--grouser-height") == 0.0) run.wheel.grousers = 0;
    const double speed = arguments.number("--rim-speed", {1e-4, 100}).value_or(run.rim_speed);
    run.rim_speed = speed;
    run.hub_speed = slip > -1 ? speed / ((1 + slip) * std::cos(run.slip_angle)) : speed;
    return {.set = flags.soil_name,
            .soil = flags.soil,
            .gravity = flags.gravity,
            .point = {take(sulco::with_slip(run, slip), "--slip")}};
}

Report run_command(const Arguments& arguments) {
    arguments.needs("--set", "--table");
    const auto png = arguments.output_path("--png", {".png"});
    if (arguments.has("--table")) return run_table(arguments, png);

    const WheelRow row = row_from_flags(arguments, arguments.number("--slip", {-1, 1}).value_or(0.2));
    const sulco::WheelResult result = run_rows({row}, arguments).front();
    Report report;
    add_figures(report, result);
    report_flags(report, result.flags);
    if (row.point.run.wheel.grousers > 0 && !arguments.has("--grousers")) {
        note(report, "Without --grousers, a usual " + std::to_string(usual_grouser_count) + " are assumed.");
    }
    if (png) {
        std::vector<WheelRow> sweep;
        for (int percent = -40; percent <= 80; percent += 5)
            sweep.push_back(row_from_flags(arguments, percent / 100.0));
        take(save_plot(*png, wheel_plot("One wheel against slip", sweep, run_rows(sweep, arguments))),
             "--png");
    }
    return report;
}

}  // namespace
}  // namespace cli::wheel_cmd

cli::Command cli::wheel_command() {
    return {.name = "wheel",
            .summary = "Run one wheel in a test bed until it is steady",
            .groups = {{"Wheel",
                        {{"--radius", "M", "to the rim, or to a tyre's tread (0.25)"},
                         {"--width", "M", "(0.2)"},
                         {"--grousers", "N", "(0)"},
                         {"--grouser-height", "M", "(a fifteenth of the radius)"},
                         {"--inflation", "KPA", "makes it a tyre"},
                         {"--rim-radius", "M", "of a tyre (0.55 of the radius)"},
                         {"--tread", "all_terrain|road|mud", "of a tyre (all_terrain)"},
                         {"--load", "N", "(300)"}}},
                       {"Run",
                        {{"--slip", "S", "from -1, locked, to 1, spinning on the spot (0.2)"},
                         {"--slip-angle", "DEG", "(0)"},
                         {"--rim-speed", "M_S", "or the hub's, for a locked wheel (0.02)"},
                         {"--passes", "N", "in the same rut; the last is reported (1)"},
                         {"--model", "grid|analytic", "(grid)"},
                         {"--table", "FILE.csv", "run each row of a table instead"},
                         {"--set", "NAME", "only the rows with this name in the column set"},
                         {"--png", "FILE", "plot pull, torque and sinkage against slip"}}},
                       common_options()},
            .examples = {"sulco wheel --radius 0.15 --width 0.16 --load 80 --soil ding_sand --slip 0.3",
                         "sulco wheel --radius 0.4 --width 0.27 --load 5400 --inflation 100",
                         "sulco wheel --grousers 24 --png wheel.png", "sulco wheel --table runs.csv --json"},
            .run = wheel_cmd::run_command};
}
