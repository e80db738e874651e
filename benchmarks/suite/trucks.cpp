// Vehicles that hold a speed: on soil, and on ground that never deforms.
#include "driver/output.hpp"
#include "driver/race.hpp"
#include "suite/suite.hpp"

namespace bench {
namespace {

/// Races vehicles that are told to hold a `speed`, and notes any that does not, since its cost would mislead.
std::vector<Laps> race_at_speed(Section& section, const std::vector<Entry>& entries) {
    std::vector<Laps> laps = race(section, entries);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const std::string& command = entries[i].command;
        const double speed = median(laps[i]["speed"]);
        if (speed < 0.9 * Fields(command.substr(command.find("speed="))).number("speed"))
            section.notes.push_back('`' + command + "` held only " + rounded(speed) + " m/s.");
    }
    return laps;
}

}  // namespace

void measure_trucks(Section& section) {
    section.method =
        "With their tyres, powertrains and drivers, in the cells of `suitable_cell`, trucks hold 10 m/s on "
        "fresh `dirt_road`, and the M113 holds 5 m/s on `lete_sand`. Lone vehicles cross the grid at 30°, "
        "which costs more than following it. The fleet is 120 pickups in lanes on one terrain.";
    const std::string truck = "world cruise soil=dirt_road speed=10 lead_in=4 rover=";
    const std::vector<Laps> laps =
        race_at_speed(section, {{truck + "pickup heading=30", 10},
                                {truck + "hmmwv heading=30", 10},
                                {"world cruise soil=lete_sand speed=5 lead_in=4 rover=m113 heading=30", 5},
                                {truck + "pickup rovers=120", 0.25}});
    section.add("pickup / real time", laps[0].times_real_time(), "×");
    section.add("HMMWV / real time", laps[1].times_real_time(), "×");
    section.add("M113 / real time", laps[2].times_real_time(), "×");
    section.add("pickups in real time, as a fleet", laps[3].vehicles_in_real_time());
}

void measure_roads(Section& section) {
    section.method =
        "Jolt's car is a `VehicleConstraint` with the pickup's mass and wheels, alone on a rigid box, where "
        "each wheel casts one ray. The `JoltCar` is that car with the pickup's tyres on `asphalt`. All "
        "three hold 25 m/s. The Viper has its grousers, and `dry_sand` is the sand.";
    const std::string viper = "world cruise lead_in=4 rover=viper ";
    const std::vector<Laps> laps =
        race_at_speed(section, {{"jolt car speed=25 lead_in=4", 15},
                                {"jolt car speed=25 lead_in=4 soil=asphalt", 15},
                                {"world cruise speed=25 lead_in=4 soil=asphalt", 15},
                                {viper + "soil=rock speed=20", 10},
                                {viper + "soil=dry_sand speed=0.5", 10}});
    const Samples jolts_car = laps[0].step_cost();
    section.add("step of Jolt's car", jolts_car, "µs");
    section.add("`JoltCar` / Jolt's car", laps[1].step_cost() / jolts_car, "×");
    section.add("pickup in `World` on `asphalt` / Jolt's car", laps[2].step_cost() / jolts_car, "×");
    section.add("Viper at 20 m/s on `rock` / 0.5 m/s on sand", laps[3].step_cost() / laps[4].step_cost(),
                "×");
}

}  // namespace bench
