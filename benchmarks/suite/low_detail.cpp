// Fleets at the low level of detail.
#include <span>

#include "driver/race.hpp"
#include "suite/suite.hpp"

namespace bench {

void measure_low_detail(Section& section) {
    section.method =
        "Fleets of 2,000 drive in lanes on one terrain, with collisions on, and lay fresh ruts: Vipers at "
        "0.5 m/s on `dry_sand`, and pickups at 10 m/s on `dirt_road`. The pickups have filled the memory "
        "budget.";
    const std::string viper = "world cruise rover=viper soil=dry_sand speed=0.5 lead_in=3 ";
    const std::string pickup = "world cruise rover=pickup soil=dirt_road speed=10 lead_in=6 ";
    const std::string fleet = "rovers=2000 low_detail=1";
    const std::vector<Laps> laps =
        race(section, {{viper + fleet, 0.5}, {pickup + fleet, 0.5}, {viper, 5}, {pickup, 5}});
    section.add("Vipers in real time", laps[0].vehicles_in_real_time());
    section.add("pickups in real time", laps[1].vehicles_in_real_time());
    section.add("Viper's speed / that at full detail", laps[0]["speed"] / laps[2]["speed"], "×");
    section.add("pickup's speed / that at full detail", laps[1]["speed"] / laps[3]["speed"], "×");
    for (const Laps& low : std::span(laps).first(2)) {
        if (median(low["low_detail"] / low["rovers"]) < 1)
            section.notes.emplace_back("Some ran at full detail.");
    }
}

}  // namespace bench
