#include <algorithm>

#include "commands/commands.hpp"
#include "commands/wheel_table.hpp"
#include "frame/bad_input.hpp"
#include "frame/paths.hpp"
#include "frame/report.hpp"
#include "frame/soil_text.hpp"
#include "sulco/io/numbers.hpp"

namespace cli::fit_cmd {
namespace {

/// The first of several names for one column that the table has.
std::optional<std::string> column_among(const sulco::Table& table, const std::vector<std::string>& names) {
    const auto found =
        std::find_if(names.begin(), names.end(), [&](const std::string& name) { return table.has(name); });
    return found == names.end() ? std::nullopt : std::optional(*found);
}

/// A point from each row, whose three numbers stand in the columns with these names.
template <std::default_initializable Point>
std::vector<Point> points_in(const sulco::Table& table,
                             const std::array<std::vector<std::string>, 3>& names) {
    std::vector<Point> points;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const auto number = [&](std::size_t i) {
            return take(table.number(row, column_among(table, names[i]).value_or(names[i].front())));
        };
        points.push_back({number(0), number(1), number(2)});
        take(sulco::validate(points.back()), table.where(row));
    }
    return points;
}

/// What all the files hold.
struct Measurements {
    std::vector<sulco::PlatePoint> plates;
    std::vector<sulco::ShearPoint> shear;
    std::vector<WheelRow> wheels;
};

void add_file(Measurements& all, const std::string& path, const Arguments& arguments, Report& report) {
    const auto append = [](auto& to, const auto& more) { to.insert(to.end(), more.begin(), more.end()); };
    const sulco::Table table = take(sulco::read_table(path_of(path)));
    const std::vector<std::string> widths{"plate_diameter_m", "plate_width_m"};
    const std::vector<std::string> stresses{"shear_pa", "shear_stress_pa", "stress_pa"};
    if (table.has("radius_m")) {
        append(all.wheels, read_wheel_rows(table, arguments, report));
    } else if (column_among(table, widths)) {
        append(all.plates, points_in<sulco::PlatePoint>(table, {widths, {"sinkage_m"}, {"pressure_pa"}}));
    } else if (column_among(table, stresses)) {
        const std::vector<std::string> pressures{"pressure_pa", "normal_pa", "normal_stress_pa"};
        append(all.shear, points_in<sulco::ShearPoint>(
                              table, {pressures, {"displacement_m", "shear_displacement_m"}, stresses}));
    } else {
        throw BadInput(path +
                       ": it needs a column radius_m (wheel runs), plate_diameter_m or plate_width_m (plate "
                       "runs), or shear_pa (shear runs)");
    }
}

std::vector<sulco::WheelPoint> wheel_points(std::vector<WheelRow> rows, const Arguments& arguments,
                                            Report& report) {
    for (const WheelRow& row : rows) {
        if (row.soil == rows.front().soil && row.gravity == rows.front().gravity) continue;
        throw BadInput(row.where + ": the soil or gravity differs from that of " + rows.front().where +
                       "; pick one soil's rows with --set");
    }
    const auto is_outside = [](const WheelRow& row) { return !is_straight_drive(row); };
    const auto outside = static_cast<std::size_t>(std::count_if(rows.begin(), rows.end(), is_outside));
    if (!arguments.has("--all-rows") && outside > 0 && rows.size() - outside >= 3) {
        std::erase_if(rows, is_outside);
        note(report, "Left out: " + std::to_string(outside) +
                         " rows that are not straight with a slip from 0 to 0.8, where the model is less "
                         "sure. --all-rows takes them in.");
    }
    std::vector<sulco::WheelPoint> points;
    points.reserve(rows.size());
    for (const WheelRow& row : rows) points.push_back(row.point);
    return points;
}

/// In the units of `--soil`.
void add_uncertainty(Report& report, const sulco::SoilFit& fit) {
    const auto unit = [&](std::size_t i) { return fit.changed[i] == "friction" ? sulco::degrees(1) : 1; };
    report["standard_errors"] = Report::object();
    report["covariance"] = Report::array();
    for (std::size_t i = 0; i < fit.standard_errors.size(); ++i) {
        report["standard_errors"][std::string(fit.changed[i])] = fit.standard_errors[i] / unit(i);
        Report& row = report["covariance"].emplace_back(Report::array());
        for (std::size_t j = 0; j < fit.covariance.size(); ++j)
            row.push_back(fit.covariance[i][j] / (unit(i) * unit(j)));
    }
    if (fit.standard_errors.empty()) note(report, "There are too few readings for standard errors.");
}

void add_fit(Report& report, const sulco::SoilFit& fit) {
    std::string kinds;
    const auto add_rms = [&](const char* kind, const char* key, const std::optional<double>& rms) {
        if (!rms) return;
        kinds.append(kinds.empty() ? "" : ", ").append(kind);
        report[key] = *rms;
    };
    add_rms("plate", "plate_rms_pa", fit.plate_rms);
    add_rms("shear", "shear_rms_pa", fit.shear_rms);
    add_rms("wheel", "wheel_rms", fit.wheel_rms);
    report["soil"] = soil_text(fit.soil);
    report["kind"] = kinds;
    report["rms"] = fit.rms;
    report["rms_unit"] = kinds == "plate" || kinds == "shear" ? "Pa"
                         : kinds == "wheel"                   ? "share of the load and radius"
                                                              : "share of the largest reading";
    report["changed"] = fit.changed;
    report["undetermined"] = fit.undetermined;
    add_uncertainty(report, fit);
    if (fit.refused_kc) {
        note(report, "kc is set to 0. With kc=" + sulco::format_number(*fit.refused_kc, 6) +
                         " the soil would be unusable at a wheel's width.");
    }
    if (!fit.undetermined.empty()) {
        note(report, std::string("The data cannot determine the undetermined parameters. Those not changed") +
                         (fit.refused_kc ? ", but for kc," : "") + " keep their starting values.");
    }
}

Report run_command(const Arguments& arguments) {
    const CommonFlags flags = read_common_flags(arguments);
    Report report{{"soil", ""}, {"kind", ""}, {"rms", 0}, {"rms_unit", ""}};
    Measurements all;
    std::string paths;
    for (const std::string& path : arguments.operands) {
        add_file(all, path, arguments, report);
        paths.append(paths.empty() ? "" : ", ").append(path);
    }
    const std::vector<sulco::WheelPoint> wheels = wheel_points(all.wheels, arguments, report);
    const double gravity = all.wheels.empty() ? flags.gravity : all.wheels.front().gravity;
    sulco::Soil start = all.wheels.empty() ? flags.soil : all.wheels.front().soil;
    if (!all.plates.empty()) start.measured_gravity = gravity;
    const auto fit = [&]<class Real>(Real) {
        return sulco::fit_soil<Real>({all.plates, all.shear, wheels}, start, rig_def(arguments, gravity));
    };
    add_fit(report, take(with_precision(flags, fit), paths));
    return report;
}

}  // namespace
}  // namespace cli::fit_cmd

cli::Command cli::fit_command() {
    return {
        .name = "fit",
        .summary = "Fit a soil to plate, shear and wheel runs, with standard errors",
        .groups = {{"Data",
                    {{"files", "FILE.csv",
                      "runs of any kinds; the fit starts from their soil, or from --soil"},
                     {"--set", "NAME", "only the wheel runs with this name in the column set"},
                     {"--all-rows", "", "also wheel runs that skid, slide sideways or slip more than 0.8"}}},
                   common_options()},
        .examples = {"sulco fit plates.csv shear.csv wheels.csv",
                     "sulco fit wheel_runs.csv --set smooth --json"},
        .run = fit_cmd::run_command};
}
