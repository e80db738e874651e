#include "commands/wheel_table.hpp"

#include <cmath>

#include "commands/columns.hpp"
#include "frame/bad_input.hpp"
#include "frame/report.hpp"

namespace cli {
namespace {

/// One row's cells, by column.
struct WheelCells {
    const sulco::Table& table;
    std::size_t row;

    [[nodiscard]] double given(const char* column) const { return take(table.number(row, column)); }
    [[nodiscard]] std::optional<double> optional(const char* column) const {
        return take(table.optional_number(row, column));
    }
    [[noreturn]] void refuse(const std::string& cause) const {
        throw BadInput(table.where(row) + ": " + cause);
    }
};

sulco::Soil soil_in(const WheelCells& cells, double gravity) {
    sulco::Soil soil{.n = cells.given("n"),
                     .kc = cells.given("kc"),
                     .kphi = cells.given("kphi"),
                     .cohesion = cells.given("cohesion_pa"),
                     .friction = sulco::degrees(cells.given("friction_deg")),
                     .shear_modulus = cells.given("shear_modulus_m")};
    soil.density = cells.optional("density_kg_m3").value_or(soil.density);
    if (gravity > 0) soil.measured_gravity = std::min(soil.measured_gravity, gravity);
    take(sulco::validate(soil), cells.table.where(cells.row));
    return soil;
}

/// The same spin and travel on a wheel of another radius.
sulco::WheelRun at_radius(sulco::WheelRun run, double radius) {
    run.rim_speed *= radius / run.wheel.radius;
    run.wheel.radius = radius;
    return run;
}

sulco::WheelRun run_in(const WheelCells& cells) {
    const double height = cells.optional("grouser_height_m").value_or(0);
    const double count = cells.optional("grousers").value_or(height > 0 ? usual_grouser_count : 0);
    if (count < 0 || count > 1000 || count != std::floor(count))
        cells.refuse("grousers must be a whole number from 0 to 1000");
    sulco::WheelRun run{
        .wheel = {cells.given("radius_m"), cells.given("width_m"), static_cast<int>(count), height},
        .load = cells.given("load_n"),
        .slip_angle = sulco::degrees(cells.optional("slip_angle_deg").value_or(0))};
    take(sulco::validate(run), cells.table.where(cells.row));
    const double radius = run.wheel.radius;
    const double slip_radius = cells.optional("slip_radius_m").value_or(radius);
    if (slip_radius < radius / 2 || slip_radius > 2 * radius)
        cells.refuse("slip_radius_m must be from half to twice radius_m");
    const auto rim = cells.optional("rim_speed_m_s");
    const auto hub = cells.optional("hub_speed_m_s");
    if (rim && hub) {
        run.rim_speed = *rim;
        run.hub_speed = *hub;
    } else {
        const auto slipping = sulco::with_slip(at_radius(run, slip_radius), cells.given("slip"));
        run = at_radius(take(slipping, cells.table.where(cells.row)), radius);
    }
    take(sulco::validate(run), cells.table.where(cells.row));
    return run;
}

sulco::WheelRun at_slip_radius(const WheelRow& row) {
    return at_radius(row.point.run, row.slip_radius.value_or(row.point.run.wheel.radius));
}

}  // namespace

double WheelRow::slip() const { return at_slip_radius(*this).slip(); }

std::vector<WheelRow> read_wheel_rows(const sulco::Table& table, const Arguments& arguments, Report& report) {
    take(table.require({"radius_m", "width_m", "load_n"}));
    const auto unused = check_columns(table, {"set",
                                              "radius_m",
                                              "width_m",
                                              "grousers",
                                              "grouser_height_m",
                                              "load_n",
                                              "gravity",
                                              "rim_speed_m_s",
                                              "hub_speed_m_s",
                                              "slip",
                                              "slip_radius_m",
                                              "slip_angle_deg",
                                              "n",
                                              "kc",
                                              "kphi",
                                              "cohesion_pa",
                                              "friction_deg",
                                              "shear_modulus_m",
                                              "density_kg_m3",
                                              "pull_n",
                                              "side_n",
                                              "torque_nm",
                                              "sinkage_m"});
    if (unused) note(report, *unused);
    const CommonFlags flags = read_common_flags(arguments);
    const bool has_soil = table.has("n") || table.has("kphi") || table.has("friction_deg");
    if (!has_soil && !arguments.has("--soil"))
        note(report, "The table has no soil, so it is " + flags.soil_name + ".");

    std::vector<WheelRow> rows;
    bool counted_grousers = false;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const std::string set(table.text(row, "set"));
        if (arguments.text("--set").value_or(set) != set) continue;
        const WheelCells cells{table, row};
        const double gravity = cells.optional("gravity").value_or(sulco::gravity::earth);
        rows.push_back({set,
                        table.where(row),
                        has_soil && !arguments.has("--soil") ? soil_in(cells, gravity) : flags.soil,
                        arguments.has("--gravity") ? flags.gravity : gravity,
                        {run_in(cells), cells.optional("pull_n"), cells.optional("side_n"),
                         cells.optional("torque_nm"), cells.optional("sinkage_m")},
                        cells.optional("slip_radius_m")});
        counted_grousers =
            counted_grousers || (rows.back().point.run.wheel.grousers > 0 && !cells.optional("grousers"));
    }
    if (rows.empty())
        throw BadInput(arguments.has("--set") ? "--set: no row has that name in its column set"
                                              : "the table has no rows");
    if (counted_grousers) {
        note(report, "Where grousers have a height but no count, a usual " +
                         std::to_string(usual_grouser_count) + " are assumed.");
    }
    return rows;
}

sulco::RigDef rig_def(const Arguments& arguments, double gravity) {
    const CommonFlags flags = read_common_flags(arguments);
    sulco::RigDef rig{.gravity = gravity, .classical = flags.classical, .cell = flags.cell};
    if (arguments.has("--step")) rig.step = flags.step;
    return rig;
}

bool is_straight_drive(const sulco::WheelRun& run) { return run.slip_angle == 0 && is_driving(run.slip()); }

bool is_straight_drive(const WheelRow& row) { return is_straight_drive(at_slip_radius(row)); }

}  // namespace cli
