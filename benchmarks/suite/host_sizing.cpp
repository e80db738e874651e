// Finds the settings at which a rover in Jolt or in Chrono fits a frame, with the library's `size_step`.
#include <array>
#include <cmath>
#include <functional>

#include "driver/output.hpp"
#include "driver/runner.hpp"
#include "suite/suite.hpp"
#include "sulco/time/sizing.hpp"

namespace bench {
namespace {

/// A rover in a runner, as `size_step` wants its scene.
class HostedRover {
public:
    /// @param clock Advances by the processor time of each step, which leaves out the talk with the runner.
    HostedRover(const std::string& command, double& clock)
        : runner_(command), now_(runner_.lap(0)), clock_(&clock) {}

    /// False if the rover has come apart, chatters on the soil, or has brought its engine down.
    bool step(double dt) {
        constexpr double widest_gap = 0.002;  // [m]
        try {
            now_ = runner_.lap(dt);
        } catch (const std::runtime_error&) {
            return false;
        }
        *clock_ += now_.number("processor");
        return !now_.has("flags") && now_.number("joint_gap") <= widest_gap;
    }

    [[nodiscard]] std::array<double, 2> figures() const { return {now_.number("x"), now_.number("sinkage")}; }

private:
    Runner runner_;
    Fields now_;
    double* clock_;
};

struct HostSetting {
    double step;  ///< [s]
    long iterations;
    int collision_steps;
};

/// What to try in one engine.
struct Host {
    std::string name;
    std::vector<int> steps_in_a_frame;
    std::vector<int> iterations;
    std::vector<int> collision_steps;  ///< Only Jolt has any but 1.
    HostSetting reference;
    std::string (*command)(const HostSetting&);
    std::string (*code)(const HostSetting&);
};

struct Candidate {
    HostSetting setting;
    sulco::SizingRow row;
};

/// Steps a second.
std::string rate_of(const HostSetting& setting) { return rounded(std::round(1e6 / setting.step) / 1e6); }

std::string solver_settings(const HostSetting& setting) {
    return Fields().set("step", setting.step).set("iterations", setting.iterations).line();
}

const Host jolt_host{
    .name = "Jolt's Curiosity",
    .steps_in_a_frame = {1, 2},
    .iterations = {30, 60, 120},
    .collision_steps = {1, 2, 4},
    .reference = {1.0 / 960, 240, 1},
    .command =
        [](const HostSetting& setting) {
            return "jolt soil rover=curiosity collision_steps=" + std::to_string(setting.collision_steps) +
                   ' ' + solver_settings(setting);
        },
    .code =
        [](const HostSetting& setting) {
            return "    sulco::JoltRover<float>::make(*soil, rover, {.velocity_iterations = " +
                   std::to_string(setting.iterations) + "});\n    system.Update(1.0F / " + rate_of(setting) +
                   ", " + std::to_string(setting.collision_steps) + ", &allocator, &jobs);";
        }};

const Host chrono_host{
    .name = "Chrono's Viper",
    .steps_in_a_frame = {2, 4, 8, 16, 32},
    .iterations = {25, 50},
    .collision_steps = {1},
    .reference = {1.0 / 3840, 100, 1},
    .command = [](const HostSetting& setting) { return "chrono soil " + solver_settings(setting); },
    .code =
        [](const HostSetting& setting) {
            return "    system.GetSolver()->AsIterative()->SetMaxIterations(" +
                   std::to_string(setting.iterations) + ");\n    system.DoStepDynamics(1.0 / " +
                   rate_of(setting) + ");";
        }};

/// `Setting::cell` may be any measure of detail where less is finer. Here it is one over the iterations.
std::vector<Candidate> sweep(const Host& host, int collision_steps, const Frame& frame) {
    double clock = 0;
    const sulco::Setting reference{host.reference.step, 1.0 / static_cast<double>(host.reference.iterations)};
    sulco::SizingDef def{.reference = reference,
                         .seconds = 2.5,
                         .fps = frame.fps,
                         .budget_ms = frame.budget_ms,
                         .tolerance = frame.tolerance,
                         .timer = [&clock] { return clock; }};
    for (const int steps : host.steps_in_a_frame) def.steps.push_back(1 / (frame.fps * steps));
    for (const int iterations : host.iterations) def.cells.push_back(1.0 / iterations);

    const auto in_host = [&](const sulco::Setting& setting) {
        return setting == reference
                   ? host.reference
                   : HostSetting{setting.step, std::lround(1 / setting.cell), collision_steps};
    };
    const auto make = [&](const sulco::Setting& setting) {
        return HostedRover(host.command(in_host(setting)), clock);
    };
    const auto sizing =
        sulco::size_step(def, make, std::mem_fn(&HostedRover::step), std::mem_fn(&HostedRover::figures));
    if (!sizing) throw std::runtime_error(host.name + ": " + sizing.error().message);

    std::vector<Candidate> candidates;
    for (const sulco::SizingRow& row : sizing->rows) {
        if (row.setting != reference) candidates.push_back({in_host(row.setting), row});
    }
    return candidates;
}

Table table_of(const Host& host, const std::vector<Candidate>& candidates) {
    Table table{{host.name + ": step, s", "Collision steps", "Iterations", "A frame, ms", "A slow one, ms",
                 "Error, %", "Fits"}};
    for (const auto& [setting, row] : candidates) {
        const auto if_stable = [stable = row.stable](double value) {
            return stable ? Table::Cell(value) : Table::Cell("");
        };
        table.rows.push_back({"1/" + rate_of(setting), static_cast<double>(setting.collision_steps),
                              static_cast<double>(setting.iterations), if_stable(row.ms_per_frame),
                              if_stable(row.slow_frame_ms), if_stable(100 * row.error.value_or(0)),
                              row.fits     ? "yes"
                              : row.stable ? "no"
                                           : "unstable"});
    }
    if (host.collision_steps.size() == 1) table.remove_column(1);
    return table;
}

/// The cheapest setting within the tolerance, and the most accurate within the budget.
std::string advice(const Host& host, std::vector<Candidate> candidates, const Frame& frame) {
    std::erase_if(candidates, [&](const Candidate& each) {
        return !each.row.error || *each.row.error > frame.tolerance;
    });
    if (candidates.empty()) return host.name + ": no setting that was tried is within the tolerance.";
    const Candidate cheapest =
        std::ranges::min(candidates, {}, [](const Candidate& each) { return each.row.slow_frame_ms; });
    const std::string code = host.code(cheapest.setting);
    if (!cheapest.row.fits) {
        return host.name + " fits the budget only at " +
               rounded(frame.budget_ms / cheapest.row.slow_frame_ms) + " of real time, with:\n\n" + code;
    }
    std::erase_if(candidates, [](const Candidate& each) { return !each.row.fits; });
    const Candidate best =
        std::ranges::min(candidates, {}, [](const Candidate& each) { return each.row.error; });
    return host.name + ", the cheapest that fits:\n\n" + code + "\n\nThe most accurate that fits:\n\n" +
           host.code(best.setting);
}

void size_host(Section& section, const Host& host, const Frame& frame) {
    std::vector<Candidate> candidates;
    for (const int collision_steps : host.collision_steps) {
        std::ranges::copy(sweep(host, collision_steps, frame), std::back_inserter(candidates));
    }
    section.tables.push_back(table_of(host, candidates));
    section.notes.push_back(advice(host, candidates, frame));
}

}  // namespace

void size_hosts(Section& section, const Frame& frame) {
    size_host(section, jolt_host, frame);
    size_host(section, chrono_host, frame);
}

}  // namespace bench
