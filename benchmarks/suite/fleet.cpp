// Many rovers, on one thread and on two.
#include <set>

#include "driver/race.hpp"
#include "driver/runner.hpp"
#include "suite/suite.hpp"

namespace bench {
namespace {

/// A small fleet takes longer laps. That is fair only after the first three seconds, which cost more.
Entry fleet_of(int rovers) {
    return {"world drive lead_in=3 rovers=" + std::to_string(rovers), std::max(50.0 / rovers, 0.2)};
}

/// Lap by lap, the greatest of several figures over the least.
Samples greatest_over_least(const std::vector<Samples>& figures) {
    Samples ratios(figures.front().size());
    for (std::size_t lap = 0; lap < ratios.size(); ++lap) {
        const auto [least, greatest] =
            std::ranges::minmax(figures, {}, [lap](const Samples& each) { return each[lap]; });
        ratios[lap] = greatest[lap] / least[lap];
    }
    return ratios;
}

Samples gain_of_second_worker(Section& section, const std::string& scene) {
    const std::string command = "world drive lead_in=1 " + scene + " workers=";
    const std::vector<Laps> laps = race(section, {{command + '1', 0.25}, {command + '2', 0.25}});
    return laps[0]["wall"] / laps[1]["wall"];
}

double count_final_hashes() {
    std::set<std::string> hashes;
    for (const std::string workers : {"1", "2", "3", "8"}) {
        hashes.insert(Runner("world drive rovers=50 hashed=1 workers=" + workers).lap(3).text("hash"));
    }
    return static_cast<double>(hashes.size());
}

}  // namespace

void measure_fleet(Section& section) {
    const std::vector sizes{10, 200, 1000};
    std::vector<Entry> entries(sizes.size());
    std::ranges::transform(sizes, entries.begin(), fleet_of);
    entries.push_back({"world drive lead_in=3 rovers=200 parked=1", 2});
    const std::size_t parked = entries.size() - 1;
    for (const int size : sizes) {
        const auto [command, seconds] = fleet_of(size);
        entries.push_back({command + " collisions=0", seconds});
    }
    const std::vector<Laps> laps = race(section, entries);

    std::vector<Samples> costs;
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        costs.emplace_back(laps[i].step_cost() / static_cast<double>(sizes[i]));
        section.add("a step of each, among " + std::to_string(sizes[i]), costs.back(), "µs");
    }
    section.add("the dearest of these over the cheapest", greatest_over_least(costs), "x", at_most(1.3));
    section.add("Vipers in real time, at the pace of 200", 200.0 * laps[1].times_real_time(), "",
                at_least(200));
    section.add("a step of each, among 200 parked", laps[parked].step_cost() / 200.0, "µs");
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        section.add("collisions on over off, among " + std::to_string(sizes[i]) + " that do not touch",
                    laps[i].step_cost() / laps[parked + 1 + i].step_cost(), "x", at_most(1.05));
    }
}

void measure_threads(Section& section) {
    section.add("200 Vipers on one terrain", gain_of_second_worker(section, "rovers=200"), "x",
                at_least(1.6));
    section.add("200 worlds that share one model", gain_of_second_worker(section, "worlds=200"), "x",
                at_least(1.6));
    section.add("different values of `state_hash` at 1, 2, 3 and 8 workers", {count_final_hashes()}, "",
                at_most(1));
}

}  // namespace bench
