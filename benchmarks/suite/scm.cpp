// sulco against Chrono's soil contact model.
#include "driver/race.hpp"
#include "suite/suite.hpp"

namespace bench {
namespace {

/// Each side takes the step at which it is meant to be used.
/// @param scene The simulation and its settings, for both runners.
Samples lead_at_usual_steps(Section& section, const std::string& vehicle, const std::string& scene,
                            const std::string& scm_settings, double scm_lap_seconds) {
    const std::vector<Laps> laps = race(section, {{"scm " + scene + ' ' + scm_settings, scm_lap_seconds},
                                                  {"world " + scene + " lead_in=8", 5}});
    const Laps& scm = laps[0];
    const Laps& sulco = laps[1];
    section.tables.front().rows.push_back({vehicle, median(1e3 * scm["seconds"] / scm["steps"]),
                                           median(100.0 * scm.share_of("rays")), median(scm["speed"]),
                                           median(sulco["speed"])});
    return scm.second_cost() / sulco.second_cost();
}

/// Both sides run the very same steps of the drive.
Samples lead_at_equal_steps(Section& section, const std::string& simulation) {
    const std::string drive = ' ' + simulation + " step=0.0005 lead_in=0.4";
    const std::vector<Laps> laps = race(section, {{"scm" + drive, 0.05}, {"world" + drive, 0.05}});
    return laps[0].step_cost() / laps[1].step_cost();
}

}  // namespace

void measure_scm(Section& section) {
    section.method =
        "Each figure is SCM's time for a simulated second over sulco's. sulco steps at 1/60 s unless a row "
        "says otherwise. The HMMWV and the M113 are told to hold 5 m/s on `chrono_soft`, in cells of 5 cm.";
    section.tables = {
        {{"Vehicle", "SCM's step, ms", "Its time in rays, %", "Its speed, m/s", "sulco's speed, m/s"}}};
    const auto compare = [&](const std::string& vehicle, const auto&... settings) {
        section.add(vehicle, lead_at_usual_steps(section, vehicle, settings...), "×");
    };
    const std::string cruise = "cruise soil=chrono_soft cell=0.05 speed=5 rover=";
    compare("Viper", "drive", "step=0.002 lead_in=2", 0.1);
    compare("HMMWV, reduced", cruise + "hmmwv", "step=0.003 lead_in=3", 0.3);
    compare("HMMWV, full", cruise + "hmmwv", "step=0.003 lead_in=3 full=1", 0.15);
    compare("M113", cruise + "m113", "step=0.0005 lead_in=0.7", 0.05);
    section.add("Viper, both at 0.5 ms", lead_at_equal_steps(section, "drive"), "×");
    section.add("the same with Chrono's wheel mesh", lead_at_equal_steps(section, "mesh"), "×");
}

void compare_slopes(Section& section) {
    Table slips{{"Slip", "SCM", "sulco", "SCM, no bulldozing", "sulco, classical"}};
    Table sinkages = slips;
    sinkages.columns.front() = "Sinkage, mm";
    for (const std::string slope : {"0", "5", "10", "15", "20", "25"}) {
        const std::string climb = " drive step=0.002 lead_in=3 slope=" + slope;
        slips.rows.push_back({slope + "°"});
        sinkages.rows.push_back({slope + "°"});
        for (const Laps& model : race(section, {{"scm" + climb, 0.1},
                                                {"world" + climb, 0.1},
                                                {"scm" + climb + " bulldozing=0", 0.1},
                                                {"world" + climb + " classical=1", 0.1}})) {
            slips.rows.back().emplace_back(median(model["slip"]));
            sinkages.rows.back().emplace_back(1e3 * median(model["sinkage"]));
        }
    }
    section.tables = {slips, sinkages};
}

}  // namespace bench
