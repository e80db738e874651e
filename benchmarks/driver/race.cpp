#include "driver/race.hpp"

#include <algorithm>

#include "driver/runner.hpp"

namespace bench {

std::vector<Laps> race(Section& section, const std::vector<Entry>& entries) {
    constexpr int rounds = 9;
    std::vector<Runner> runners;
    runners.reserve(entries.size());
    for (const Entry& entry : entries) runners.emplace_back(entry.command);
    for (Runner& runner : runners) runner.lap(0);

    std::vector<Laps> laps(entries.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < entries.size(); ++i) {
            const Fields& lap = laps[i].readings.emplace_back(runners[i].lap(entries[i].lap_seconds));
            if (!lap.has("flags")) continue;
            const std::string note = '`' + entries[i].command + "` raised " + lap.text("flags") + '.';
            if (std::ranges::count(section.notes, note) == 0) section.notes.push_back(note);
        }
    }
    return laps;
}

}  // namespace bench
