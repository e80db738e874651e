#include "commands/wheel_plot.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "commands/wheel_quantities.hpp"

namespace cli {
namespace {

std::string series_name(const WheelRow& row) {
    const sulco::WheelRun& run = row.point.run;
    std::string name = row.set.empty() ? "wheel" : row.set;
    if (run.wheel.grousers > 0 && name.find("grouser") == std::string::npos) name += ", grousered";
    if (run.slip_angle != 0)
        name += ", " + std::to_string(std::lround(sulco::to_degrees(run.slip_angle))) + "°";
    return name;
}

}  // namespace

Plot wheel_plot(const std::string& title, const std::vector<WheelRow>& rows,
                const std::vector<sulco::WheelResult>& results) {
    constexpr std::size_t colors = 8;
    std::map<std::string, std::vector<std::size_t>> wheels;
    for (std::size_t i = 0; i < rows.size(); ++i) wheels[series_name(rows[i])].push_back(i);
    const auto is_angled = [&](const auto& wheel) {
        return rows[wheel.second.front()].point.run.slip_angle != 0;
    };
    const bool crowded = wheels.size() > colors && !std::all_of(wheels.begin(), wheels.end(), is_angled);
    if (crowded) std::erase_if(wheels, is_angled);

    constexpr std::array shown{quantity::pull, quantity::torque, quantity::sinkage};
    Plot plot{.title = title,
              .subtitle = "Lines are the model",
              .panels = {{"Pull", {"slip"}, {shown[0].label}},
                         {"Torque", {"slip"}, {shown[1].label}},
                         {"Sinkage", {"slip"}, {shown[2].label}}}};
    bool has_dots = false;
    int color = 0;
    for (auto& [name, members] : wheels) {
        std::sort(members.begin(), members.end(),
                  [&](std::size_t a, std::size_t b) { return rows[a].slip() < rows[b].slip(); });
        for (std::size_t figure = 0; figure < shown.size(); ++figure) {
            const Quantity& quantity = shown[figure];
            Series model{name, {}, Mark::line, color};
            Series measured{"", {}, Mark::dots, color};
            for (const std::size_t i : members) {
                const double scale = quantity.to_label_unit;
                model.points.emplace_back(rows[i].slip(), scale * (results[i].*quantity.predicted));
                if (const auto dot = rows[i].point.*quantity.measured)
                    measured.points.emplace_back(rows[i].slip(), scale * *dot);
            }
            has_dots = has_dots || !measured.points.empty();
            plot.panels[figure].series.insert(plot.panels[figure].series.end(), {model, measured});
        }
        color = (color + 1) % static_cast<int>(colors);
    }
    if (has_dots) plot.subtitle += ", and dots are measured";
    if (crowded) plot.subtitle += ". Only straight runs are shown";
    return plot;
}

}  // namespace cli
