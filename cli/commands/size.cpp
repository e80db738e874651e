#include <array>
#include <ctime>
#include <deque>

#include "commands/commands.hpp"
#include "commands/simulation.hpp"
#include "commands/size_report.hpp"
#include "frame/bad_input.hpp"
#include "frame/progress.hpp"
#include "sulco/time/sizing.hpp"

namespace cli {
namespace size_cmd {
namespace {

/// The first rover's distance driven, and its wheels' mean sinkage over the last second, as `drive` has it.
class Odometer {
public:
    std::array<double, 2> read(double time, const sulco::Telemetry& rover) {
        distance_ += glm::distance(rover.position, position_.value_or(rover.position));
        position_ = rover.position;

        double sinkage = 0;
        for (const sulco::WheelTelemetry& wheel : rover.wheels) {
            sinkage += wheel.sinkage / static_cast<double>(rover.wheels.size());
        }
        samples_.push_back({time, sinkage});
        while (samples_.front().time < time - 1 + 1e-6) samples_.pop_front();
        double sum = 0;
        for (const Sample& sample : samples_) sum += sample.sinkage;
        return {distance_, sum / static_cast<double>(samples_.size())};
    }

private:
    struct Sample {
        double time;
        double sinkage;
    };

    std::optional<sulco::Vec3> position_;
    double distance_ = 0;
    std::deque<Sample> samples_;
};

template <class Real>
struct Drive {
    explicit Drive(const Scenario& scenario) : simulation(scenario) {}

    Simulation<Real> simulation;
    Odometer odometer;
};

/// On one thread, processor time is what a frame costs when no other program gets in the way.
double processor_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

sulco::SizingDef read_sizing(const Arguments& arguments, const Scenario& scenario) {
    sulco::SizingDef def{.steps = arguments.numbers("--steps", {1e-5, 1}),
                         .cells = arguments.numbers("--cells", {1e-3, 1}),
                         .seconds = arguments.number("--seconds", {0.1, 3600}).value_or(scenario.seconds),
                         .fps = arguments.number("--fps", {1, 10'000}).value_or(60),
                         .budget_ms = arguments.number("--budget-ms", above_zero).value_or(4),
                         .tolerance = arguments.number("--tolerance", above_zero).value_or(0.05),
                         .scales = {0.05, 0.001}};  // A parked rover, and one on rock.
    if (def.steps.empty()) {
        for (const int parts : {1, 2, 4, 8, 16, 32}) def.steps.push_back(1 / (def.fps * parts));
    }
    if (arguments.has("--step")) def.steps.push_back(scenario.step);
    const double cell = scenario.terrain.cell.value_or(sulco::default_cell);
    if (def.cells.empty()) def.cells = {2 * cell, cell, cell / 2};
    if (scenario.common.threads == 1) def.timer = processor_seconds;
    return def;
}

template <class Real>
Findings sweep(const Scenario& scenario, const sulco::SizingDef& def) {
    Findings findings{.def = def};
    const auto make = [&](const sulco::Setting& setting) {
        Scenario trial = scenario;
        trial.step = setting.step;
        trial.terrain.cell = setting.cell;
        findings.raised.push_back({setting, {}});
        return Drive<Real>(trial);
    };
    const auto step = [&](Drive<Real>& drive, double /*dt*/) {
        const sulco::Flags flags = drive.simulation.step();
        findings.raised.back().flags |= flags;
        return !flags.has(sulco::Flag::not_finite);
    };
    const auto read = [](Drive<Real>& drive) {
        auto& world = drive.simulation.world();
        return drive.odometer.read(world.time(), *world.telemetry(drive.simulation.rover()));
    };
    findings.sizing = take(sulco::size_step(def, make, step, read));
    return findings;
}

Report run(const Arguments& arguments) {
    const Scenario scenario = read_scenario(arguments);
    const auto picture = arguments.output_path("--png");
    sulco::SizingDef def = read_sizing(arguments, scenario);
    Progress progress("sizing");
    def.progress = [&](double share) { progress.show(share); };
    const Findings findings =
        with_precision(scenario.common, [&]<class Real>(Real) { return sweep<Real>(scenario, def); });
    if (picture) take(save_plot(*picture, plot_of(findings)), "--png");
    Report report = report_of(findings);
    for (const std::string& text : scenario.notes) note(report, text);
    if (scenario.rover.powertrain && !has_schedule(arguments) && scenario.initial_speed == 0)
        note(report, "This was at a crawl, and cost grows with speed: give your --speed or --throttle.");
    return report;
}

}  // namespace
}  // namespace size_cmd

Command size_command() {
    std::vector<OptionGroup> groups = scenario_options();
    groups.insert(
        groups.begin(),
        {"Sizing",
         {{"--fps", "HZ", "the frame rate (60)"},
          {"--budget-ms", "MS", "what one frame may spend on simulating (4)"},
          {"--tolerance", "SHARE", "on distance and sinkage, against the finest setting (0.05)"},
          {"--steps", "S,S", "the steps to try, besides --step (a frame, and its halves to a 32nd)"},
          {"--cells", "M,M", "the cells to try (--cell, its half and its double)"},
          {"--png", "FILE", "plot error against cost"}}});
    return {
        .name = "size",
        .summary = "Find the cheapest step and cell that are accurate enough, and whether they fit a frame",
        .groups = groups,
        .examples = {"sulco size --png size.png", "sulco size --count 4 --seconds 3 --fps 30",
                     "sulco size --rover pickup --soil dirt_road --speed 10",
                     "sulco size --steps 1/60,1/240,0.001 --cells 0.02,0.04 --seconds 3"},
        .run = size_cmd::run};
}

}  // namespace cli
