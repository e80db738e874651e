#include <algorithm>
#include <filesystem>

#include "commands/commands.hpp"
#include "commands/validation_figures.hpp"
#include "commands/wheel_quantities.hpp"
#include "frame/bad_input.hpp"
#include "frame/paths.hpp"
#include "frame/progress.hpp"
#include "frame/report.hpp"
#include "sulco/soil/analytic_wheel.hpp"

namespace cli::validate_cmd {
namespace {

using Points = std::vector<sulco::WheelPoint>;
using Results = std::vector<sulco::WheelResult>;

Results predict(const Points& points, const std::invocable<const sulco::WheelRun&> auto& model) {
    Results results;
    for (const sulco::WheelPoint& point : points) results.push_back(take(model(point.run)));
    return results;
}

Results on_grid(const Points& points, const sulco::Soil& soil, const sulco::RigDef& rig = {}) {
    return predict(points, [&](const sulco::WheelRun& run) { return sulco::run_wheel(soil, run, rig); });
}

/// RMS errors. Torque's is a share of the largest measured.
Report errors_of(const std::string& wheel, const std::string& model, const Points& points,
                 const Results& results) {
    const auto error_in = [&](const Quantity& quantity, ErrorUnit unit = ErrorUnit::dimensionless) {
        return rms(residuals(points, results, quantity, unit));
    };
    double largest_torque = 0;
    for (const sulco::WheelPoint& point : points)
        largest_torque = std::max(largest_torque, point.torque.value_or(0));
    return {{"wheel", wheel},
            {"model", model},
            {"pull_over_load", or_null(error_in(quantity::pull))},
            {"sinkage_m", or_null(error_in(quantity::sinkage, ErrorUnit::si))},
            {"torque_share", or_null(error_in(quantity::torque, ErrorUnit::si), 1 / largest_torque)},
            {"side_over_load", or_null(error_in(quantity::side))}};
}

/// Each point as predicted by a fit to all the others.
Results each_left_out(const Points& points, const sulco::Soil& soil) {
    Results results;
    for (std::size_t out = 0; out < points.size(); ++out) {
        Points others = points;
        others.erase(others.begin() + static_cast<std::ptrdiff_t>(out));
        results.push_back(
            take(sulco::run_wheel(take(sulco::fit_wheels(others, soil)).soil, points[out].run)));
    }
    return results;
}

void add_comparisons(Report& report, const MeasuredWheel& wheel, const Arguments& arguments,
                     std::vector<Comparison>& comparisons) {
    const auto compare = [&](const char* key, Runs runs,
                             const std::vector<std::pair<std::string, Results>>& models) {
        const Points points = points_of(wheel, runs);
        for (const auto& [name, results] : models)
            report[key].push_back(errors_of(wheel.name, name, points, results));
        comparisons.push_back({wheel.name, runs, points, models});
    };
    const Points straight = points_of(wheel, Runs::driving);
    std::vector<std::pair<std::string, Results>> models{
        {"sulco", on_grid(straight, wheel.soil)},
        {"sulco, classical", on_grid(straight, wheel.soil, {.classical = true})},
        {"Wong-Reece", predict(straight, [&](const sulco::WheelRun& run) {
             return sulco::analytic_wheel(wheel.soil, run);
         })}};
    if (!wheel.chrono.empty()) models.emplace_back("Chrono SCM", wheel.chrono);
    if (arguments.has("--fit"))
        models.emplace_back("sulco, fitted",
                            on_grid(straight, take(sulco::fit_wheels(straight, wheel.soil)).soil));
    compare("driving", Runs::driving, models);
    if (arguments.has("--leave-one-out")) {
        report["driving"].push_back(
            errors_of(wheel.name, "sulco, left out", straight, each_left_out(straight, wheel.soil)));
    }
    for (const auto& [key, runs] :
         {std::pair("skidding", Runs::skidding), std::pair("sideways", Runs::sideways)}) {
        const Points points = points_of(wheel, runs);
        if (points.empty()) continue;
        compare(key, runs,
                {{"sulco", on_grid(points, wheel.soil)},
                 {"sulco, classical", on_grid(points, wheel.soil, {.classical = true})}});
    }
}

Report run_command(const Arguments& arguments) {
    const auto folder = arguments.text("--figures");
    if (folder && !std::filesystem::is_directory(cli::path_of(*folder)))
        throw BadInput("--figures: " + *folder + " is not a folder");
    Report report;
    std::vector<Comparison> comparisons;
    Progress progress("validating");
    const std::vector<MeasuredWheel> wheels = measured_wheels();
    for (std::size_t i = 0; i < wheels.size(); ++i) {
        progress.show(static_cast<double>(i) / static_cast<double>(wheels.size()));
        add_comparisons(report, wheels[i], arguments, comparisons);
    }
    if (folder) save_validation_figures(*folder, comparisons);
    return report;
}

}  // namespace
}  // namespace cli::validate_cmd

cli::Command cli::validate_command() {
    return {.name = "validate",
            .summary = "Score the soil model against published wheels",
            .groups = {{"Validation",
                        {{"--fit", "", "also after fitting each wheel's soil"},
                         {"--leave-one-out", "", "also with each point left out of that fit in turn"},
                         {"--figures", "FOLDER", "draw the figures of docs/validation.md"}}}},
            .examples = {"sulco validate", "sulco validate --fit --leave-one-out --figures docs/images"},
            .run = validate_cmd::run_command};
}
