#include "commands/size_report.hpp"

#include <algorithm>
#include <cmath>

#include "sulco/io/numbers.hpp"

namespace cli::size_cmd {
namespace {

std::string digits(double value, int count = 3) { return sulco::format_number(value, count); }

/// `1/60` where the step is one over a whole number. `one` is "1.0 / " for C++.
std::string step_text(double step, const std::string& one = "1/") {
    const double rate = std::round(1 / step);
    return std::abs(rate * step - 1) < 1e-9 ? one + digits(rate, 9) : digits(step, 9);
}

std::string setting_text(const sulco::Setting& setting) {
    return "a step of " + step_text(setting.step) + " s with cells of " + digits(setting.cell, 9) + " m";
}

sulco::Flags flags_at(const Findings& findings, const sulco::Setting& setting) {
    for (const RaisedFlags& raised : findings.raised) {
        if (raised.setting == setting) return raised.flags;
    }
    return {};
}

Report row_report(const Findings& findings, const sulco::SizingRow& row) {
    return {{"step", row.setting.step},
            {"cell", row.setting.cell},
            {"ms_per_frame", row.ms_per_frame},
            {"slow_frame_ms", row.slow_frame_ms},
            {"worst_frame_ms", row.worst_frame_ms},
            {"error", or_null(row.error)},
            {"stable", row.stable},
            {"fits", row.fits},
            {"flags", flags_at(findings, row.setting).names()}};
}

std::string code_for(const sulco::Setting& setting, const std::string& pacing) {
    return "    auto world = sulco::World<float>::make({.terrain = {.cell = " + digits(setting.cell, 9) +
           "}});\n" + "    auto clock = sulco::Clock::make({.step = " + step_text(setting.step, "1.0 / ") +
           pacing + "});";
}

std::string advice(const Findings& findings) {
    const sulco::Sizing& sizing = findings.sizing;
    if (const auto& best = sizing.recommended) {
        return "Use " + setting_text(best->setting) + ":\n" + code_for(best->setting, "") +
               "\nor add to the same scene's flags:\n    sulco drive --step " +
               step_text(best->setting.step) + " --cell " + digits(best->setting.cell, 9);
    }
    const sulco::SizingRow& cheapest = sizing.cheapest;
    return "Nothing fits in " + digits(findings.def.budget_ms) +
           " ms. The cheapest setting within the tolerance is " + setting_text(cheapest.setting) +
           ".\nIt would fit in " + digits(cheapest.slow_frame_ms) + " ms a frame, or in slow motion, " +
           digits(1 / sizing.time_scale, 4) +
           " times slower than real time, which spreads that cost over as many frames:\n" +
           code_for(cheapest.setting, ", .pacing = sulco::SlowMotion{" + digits(sizing.time_scale) + "}");
}

}  // namespace

Report report_of(const Findings& findings) {
    const sulco::Sizing& sizing = findings.sizing;
    Report report{{"fps", findings.def.fps},
                  {"budget_ms", findings.def.budget_ms},
                  {"tolerance", findings.def.tolerance},
                  {"sim_seconds", findings.def.seconds}};
    for (const sulco::SizingRow& row : sizing.rows) report["rows"].push_back(row_report(findings, row));
    report["recommended"] = sizing.recommended ? row_report(findings, *sizing.recommended) : Report();
    if (!sizing.recommended) {
        report["would_fit"] = row_report(findings, sizing.cheapest);
        report["slow_motion_factor"] = 1 / sizing.time_scale;
    }
    if (sizing.longest_stable_step) report["longest_stable_step_s"] = *sizing.longest_stable_step;
    note(report,
         "Errors are against the last row. The budget must cover the slow frame: 19 in 20 cost less.");
    report_flags(report, flags_at(findings, sizing.recommended.value_or(sizing.cheapest).setting));
    note(report, advice(findings));
    return report;
}

Plot plot_of(const Findings& findings) {
    const sulco::Sizing& sizing = findings.sizing;
    const auto point_of = [](const sulco::SizingRow& row) {
        return sulco::Vec2(row.slow_frame_ms, 100 * row.error.value_or(0));
    };
    Panel panel{
        .x = {.label = "cost of a slow frame [ms]", .log = true},
        .y = {.label = "error in distance or sinkage [%]"},
        .rules = {{"budget", findings.def.budget_ms, true}, {"tolerance", 100 * findings.def.tolerance}}};
    sulco::Vec2 most(findings.def.budget_ms, 100 * findings.def.tolerance);
    for (const sulco::SizingRow& row : sizing.rows) {
        if (!row.stable) continue;
        most = glm::max(most, point_of(row));
        const std::string label = "cells of " + digits(100 * row.setting.cell) + " cm";
        if (panel.series.empty() || panel.series.back().label != label) {
            panel.series.push_back({.label = label, .mark = Mark::line_and_dots});
        }
        panel.series.back().points.push_back(point_of(row));
        panel.series.back().tags.push_back(step_text(row.setting.step));
    }
    panel.x.to = 2 * most.x;        // room for the rules' labels
    panel.y.from = -0.04 * most.y;  // and for the reference, whose error is 0
    const sulco::SizingRow chosen = sizing.recommended.value_or(sizing.cheapest);
    panel.series.push_back({.label = sizing.recommended ? "recommended" : "cheapest within the tolerance",
                            .points = {point_of(chosen)},
                            .mark = Mark::rings});
    return {.title = "Error against cost at " + digits(findings.def.fps, 6) + " frames a second",
            .subtitle =
                "Points are steps in seconds; errors are against " + setting_text(sizing.rows.back().setting),
            .panels = {panel}};
}

}  // namespace cli::size_cmd
