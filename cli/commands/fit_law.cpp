#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <set>
#include <utility>

#include "commands/commands.hpp"
#include "commands/law_fit.hpp"
#include "frame/bad_input.hpp"
#include "frame/paths.hpp"
#include "frame/progress.hpp"
#include "frame/report.hpp"
#include "sulco/core/thread_pool.hpp"
#include "sulco/soil/analytic_wheel.hpp"

namespace cli::fit_law_cmd {
namespace {

using sulco::TractionConstants;

/// A set's name starts with its study's.
std::string study_of(const WheelRow& row) { return row.set.substr(0, row.set.find('_')); }

/// The name of its set, and of its kind of rim if that set has both kinds.
std::string wheel_of(const WheelRow& row, const std::vector<WheelRow>& table) {
    const auto has_grousers = [](const WheelRow& each) { return each.point.run.wheel.grousers > 0; };
    const bool has_both = std::ranges::any_of(table, [&](const WheelRow& other) {
        return other.set == row.set && has_grousers(other) != has_grousers(row);
    });
    return row.set + (!has_both ? "" : has_grousers(row) ? "_grousered" : "_smooth");
}

/// One kind of motion, and the constants that it alone decides.
struct Stage {
    const char* key;
    std::vector<std::pair<const char*, Constant>> named;
    std::vector<Curve> curves{};

    [[nodiscard]] std::vector<Constant> free() const {
        std::vector<Constant> constants;
        constants.reserve(named.size());
        for (const auto& [name, constant] : named) constants.push_back(constant);
        return constants;
    }

    void add(const WheelRow& row, const std::string& name, const std::string& group) {
        auto curve = std::ranges::find(curves, name, &Curve::name);
        if (curve == curves.end()) curve = curves.insert(curve, {name, group});
        curve->rows.push_back(row);
    }
};

/// In the order in which they are fitted.
struct Stages {
    Stage driving{"driving",
                  {{"grip", &TractionConstants::grip},
                   {"shear_length", &TractionConstants::shear_length},
                   {"excavation", &TractionConstants::excavation},
                   {"weight_thrust", &TractionConstants::weight_thrust},
                   {"surcharge_thrust", &TractionConstants::surcharge_thrust},
                   {"smooth_thrust", &TractionConstants::smooth_thrust},
                   {"digging_torque", &TractionConstants::digging_torque}}};
    Stage skidding{
        "skidding",
        {{"ploughing", &TractionConstants::ploughing}, {"heap_drag", &TractionConstants::heap_drag}}};
    Stage sideways{
        "sideways",
        {{"scraping", &TractionConstants::scraping}, {"wall_thrust", &TractionConstants::wall_thrust}}};

    /// Few studies skid and slide, so there each wheel is left out in turn, and not each study.
    /// @param highest_slip Of the rows that count as driving.
    void add(const WheelRow& row, const std::string& wheel, double highest_slip) {
        const sulco::WheelRun& run = row.point.run;
        if (run.slip_angle != 0 && row.point.side) {
            const bool is_rolling = std::abs(run.rim_speed - run.hub_speed) < 0.05 * run.hub_speed;
            sideways.add(row, wheel + (is_rolling ? "" : ", driven or braked"), wheel);
        } else if (is_skidding(row.slip())) {
            skidding.add(row, wheel, wheel);
        } else if (is_driving(row.slip(), highest_slip)) {
            driving.add(row, wheel, study_of(row));
        }
    }
};

Stages read_stages(const Arguments& arguments, Report& report) {
    const char* variable =
        std::getenv("SULCO_DATA_DIR");  // NOLINT(concurrency-mt-unsafe): no thread runs yet
    const std::string folder = arguments.text("--data").value_or(variable != nullptr ? variable : "");
    if (folder.empty())
        throw BadInput(
            "set SULCO_DATA_DIR, or --data, to the folder with single_wheel.csv and more_wheels.csv");
    const std::vector<std::string> unwanted =
        arguments.has("--without") ? split(*arguments.text("--without"), ',') : std::vector<std::string>();
    std::set<std::string> studies;
    Stages stages;
    for (const auto& [name, highest_slip] :
         {std::pair("single_wheel.csv", highest_validated_slip), {"more_wheels.csv", 1.0}}) {
        const std::string path = folder + "/" + name;
        const std::vector<WheelRow> rows =
            read_wheel_rows(take(sulco::read_table(path_of(path))), arguments, report);
        for (const WheelRow& row : rows) {
            studies.insert(study_of(row));
            if (std::ranges::count(unwanted, study_of(row)) == 0)
                stages.add(row, wheel_of(row, rows), highest_slip);
        }
        report["tables"].push_back({{"table", path}, {"rows", rows.size()}});
    }
    for (const std::string& study : unwanted) {
        if (!studies.contains(study))
            throw BadInput("--without has \"" + study + "\", but must have " +
                           either_of({studies.begin(), studies.end()}));
    }
    if (stages.driving.curves.empty()) throw BadInput(folder + ": no row drives straight");
    return stages;
}

std::vector<sulco::WheelResult> wong_reece(const Curve& curve) {
    std::vector<sulco::WheelResult> results;
    for (const WheelRow& row : curve.rows) {
        sulco::WheelRun straight = row.point.run;
        straight.hub_speed *= std::cos(std::exchange(straight.slip_angle, 0));
        results.push_back(take(sulco::analytic_wheel(row.soil, straight), row.where));
    }
    return results;
}

/// Adds a last row with the mean of each column.
void add_means(Report& rows) {
    Report means = rows.front();
    for (const auto& [key, mean] : means.items()) {
        double sum = 0, count = 0;
        for (const Report& row : rows) {
            if (!row[key].is_number()) continue;
            sum += row[key].get<double>();
            ++count;
        }
        mean = count > 0 ? Report(sum / count) : Report();
    }
    means["curve"] = "mean";
    rows.push_back(means);
}

/// @param left_out The constants by which each group is predicted.
Report score(const Stage& stage, const TractionConstants& fitted,
             const std::map<std::string, TractionConstants>& left_out,
             const sulco::ParallelFor& parallel_for) {
    Report rows;
    for (const Curve& curve : stage.curves) {
        const auto others = left_out.find(curve.group);
        const bool is_left_out = others != left_out.end();
        const CurveErrors errors =
            errors_of(curve, predict(curve, is_left_out ? others->second : fitted, parallel_for));
        Report row{{"curve", curve.name},
                   {"pull_over_load", or_null(errors.pull)},
                   {"sinkage_over_radius", or_null(errors.sinkage)}};
        if (errors.side) {
            row["side_over_load"] = *errors.side;
        } else if (stage.key == std::string_view("driving")) {
            const CurveErrors textbook = errors_of(curve, wong_reece(curve));
            row["slope_deg"] = or_null(errors.slope, sulco::to_degrees(1));
            row["wong_reece_pull"] = or_null(textbook.pull);
            row["wong_reece_sinkage"] = or_null(textbook.sinkage);
        }
        if (is_left_out)
            row["pull_when_fitted"] = or_null(errors_of(curve, predict(curve, fitted, parallel_for)).pull);
        rows.push_back(row);
    }
    add_means(rows);
    return rows;
}

/// For each group, the constants that the other groups give.
std::map<std::string, TractionConstants> each_left_out(const Stage& stage, const TractionConstants& start,
                                                       const sulco::ParallelFor& parallel_for) {
    std::map<std::string, TractionConstants> fits;
    Progress progress(std::string("leaving out each study of ") + stage.key);
    for (std::size_t i = 0; i < stage.curves.size(); ++i) {
        progress.show(static_cast<double>(i) / static_cast<double>(stage.curves.size()));
        const std::string& group = stage.curves[i].group;
        if (fits.contains(group)) continue;
        std::vector<Curve> others = stage.curves;
        std::erase_if(others, [&](const Curve& curve) { return curve.group == group; });
        if (others.empty())
            throw BadInput(std::string("only ") + group + " has rows of " + stage.key +
                           ", so nothing can predict it");
        fits[group] = fit_constants(others, stage.free(), start, parallel_for);
    }
    return fits;
}

Report run_command(const Arguments& arguments) {
    const sulco::ParallelFor parallel_for =
        sulco::thread_pool(arguments.integer("--threads", {1, 256}).value_or(1));
    Report report;
    const Stages stages = read_stages(arguments, report);
    TractionConstants constants;
    Report values;
    for (const Stage* stage : {&stages.driving, &stages.skidding, &stages.sideways}) {
        if (stage->curves.empty()) continue;
        std::map<std::string, TractionConstants> left_out;
        if (!arguments.has("--score")) {
            left_out = each_left_out(*stage, constants, parallel_for);
            constants = fit_constants(stage->curves, stage->free(), constants, parallel_for);
        }
        report[stage->key] = score(*stage, constants, left_out, parallel_for);
        for (const auto& [name, constant] : stage->named)
            values.push_back({{"constant", name},
                              {"value", constants.*constant},
                              {"built_in", TractionConstants{}.*constant}});
    }
    report["constants"] = values;
    note(report, arguments.has("--score")
                     ? "These are RMS errors of the built-in constants, which were fitted to the same curves."
                     : "These are RMS errors, with each study left out of the fit that predicts it.");
    return report;
}

}  // namespace
}  // namespace cli::fit_law_cmd

cli::Command cli::fit_law_command() {
    return {
        .name = "fit-law",
        .summary = "Fit the traction law's global constants, and predict each study from the others",
        .groups = {{"Fit",
                    {{"--data", "FOLDER", "With single_wheel.csv and more_wheels.csv (SULCO_DATA_DIR)"},
                     {"--without", "STUDY,...", "Pass over these. A set's name before any _ is its study"},
                     {"--score", "", "Fit nothing, and score the built-in constants"},
                     {"--threads", "N", "Threads to run the wheels on (1)"}}}},
        .examples = {"sulco fit-law --data measurements --threads 2"},
        .run = fit_law_cmd::run_command};
}
