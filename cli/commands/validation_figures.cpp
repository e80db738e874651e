#include "commands/validation_figures.hpp"

#include "commands/wheel_quantities.hpp"
#include "frame/bad_input.hpp"
#include "pictures/plot.hpp"
#include "sulco/rover/presets.hpp"
#include "sulco/world/climb.hpp"

namespace cli::figures {
namespace {

using namespace quantity;

/// Each model keeps its colour from plot to plot.
int color_of(const std::string& model) {
    const std::array names{"sulco", "sulco, classical", "Wong-Reece", "Chrono SCM", "sulco, fitted"};
    return static_cast<int>(std::find(names.begin(), names.end(), model) - names.begin());
}

Panel panel_of(const Comparison& comparison, const Quantity& figure) {
    const bool sideways = comparison.runs == Runs::sideways;
    const auto place = [&](std::size_t i) {
        const sulco::WheelRun& run = comparison.points[i].run;
        return sideways ? sulco::to_degrees(run.slip_angle) : run.slip();
    };
    Panel panel{comparison.wheel, {sideways ? "slip angle [°]" : "slip"}, {figure.label}};
    for (const auto& [name, results] : comparison.models) {
        Series& line = panel.series.emplace_back(
            Series{name, {}, name == "sulco" ? Mark::line : Mark::dashes, color_of(name)});
        for (std::size_t i = 0; i < results.size(); ++i)
            line.points.emplace_back(place(i), figure.to_label_unit * (results[i].*figure.predicted));
    }
    Series& dots = panel.series.emplace_back(Series{"measured", {}, Mark::dots, Series::grey});
    for (std::size_t i = 0; i < comparison.points.size(); ++i)
        dots.points.emplace_back(place(i), figure.to_label_unit * *(comparison.points[i].*figure.measured));
    return panel;
}

Plot slope_plot() {
    Plot plot{"The Viper climbs dry sand",
              "Steady means over its wheels, at a rim speed of 0.5 m/s",
              {{"Slip", {"slope [°]"}, {"slip"}}, {"Sinkage", {"slope [°]"}, {"sinkage [mm]"}}}};
    for (const bool classical : {false, true}) {
        const std::string name = classical ? "sulco, classical" : "sulco";
        Series slip{name, {}, classical ? Mark::dashes : Mark::line_and_dots, color_of(name)};
        Series depth = slip;
        const sulco::SlopeCurveDef def{
            .climb = {.terrain = {.soil = sulco::soils::dry_sand, .classical = classical}}};
        const sulco::SlopeCurve curve = take(sulco::slope_curve<float>(sulco::rovers::viper(), def));
        for (const sulco::Climb& climb : curve.climbs) {
            slip.points.emplace_back(sulco::to_degrees(climb.slope), climb.slip);
            if (climb.energy) depth.points.emplace_back(sulco::to_degrees(climb.slope), 1000 * climb.sinkage);
        }
        plot.panels[0].series.push_back(slip);
        plot.panels[1].series.push_back(depth);
    }
    return plot;
}

}  // namespace
}  // namespace cli::figures

void cli::save_validation_figures(const std::string& folder, const std::vector<Comparison>& comparisons) {
    using namespace figures;
    Plot ding{.title = "Ding's wheels: radius 157 mm, load 80 N", .columns = 3};
    Plot pavlov{.title = "Pavlov's wheels: radius 58 mm, load about 24 N", .columns = 2};
    Plot skid{.title = "Pavlov's smooth wheel, skidding and sliding sideways", .columns = 2};
    for (const Comparison& comparison : comparisons) {
        const auto add = [&](Plot& plot, std::initializer_list<Quantity> shown) {
            for (const Quantity& figure : shown) plot.panels.push_back(panel_of(comparison, figure));
        };
        if (comparison.runs != Runs::driving) {
            if (comparison.points.front().run.wheel.grousers == 0)
                add(skid, {comparison.runs == Runs::sideways ? side : pull, sinkage});
        } else if (comparison.points.front().torque) {
            add(ding, {pull, torque, sinkage});
        } else {
            add(pavlov, {pull, sinkage});
        }
    }
    for (const auto& [name, plot] :
         {std::pair("ding", ding), {"pavlov", pavlov}, {"skid", skid}, {"slope", slope_plot()}}) {
        take(save_plot(folder + "/" + name + ".png", plot), "--figures");
    }
}
