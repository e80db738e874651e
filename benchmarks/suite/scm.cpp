// sulco against Chrono's soil contact model.
#include "driver/race.hpp"
#include "suite/suite.hpp"

namespace bench {
namespace {

/// Each side takes the step at which it is meant to be used.
/// @param scene The simulation and its settings, for both runners.
void race_usual_steps(Section& section, Table& speeds, const std::string& vehicle, const std::string& scene,
                      const Entry& scm_settings) {
    const std::vector<Laps> laps =
        race(section, {{"scm " + scene + ' ' + scm_settings.command, scm_settings.lap_seconds},
                       {"world " + scene + " lead_in=8", 5}});
    const Laps& scm = laps[0];
    const Laps& sulco = laps[1];
    section.add(vehicle + ", SCM / sulco at 1/60 s", scm.second_cost() / sulco.second_cost(), "×");
    speeds.rows.push_back({vehicle, median(1e3 * scm["seconds"] / scm["steps"]),
                           median(scm.times_real_time()), median(100.0 * scm.share_of("rays")),
                           median(scm["speed"]), median(sulco["speed"])});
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
        "Each ratio is of the time for a simulated second; [what is like for like](#comparing-with-scm) says "
        "what "
        "differs. The HMMWV and the M113 hold 5 m/s on `chrono_soft`, in cells of 5 cm.";
    Table speeds{{"Vehicle", "SCM's step, ms", "SCM / real time", "SCM's time in rays, %",
                  "Speed in SCM, m/s", "Speed in sulco, m/s"}};
    const std::string cruise = " soil=chrono_soft cell=0.05 speed=5";
    race_usual_steps(section, speeds, "Viper", "drive", {"step=0.002 lead_in=2", 0.1});
    race_usual_steps(section, speeds, "HMMWV", "cruise rover=hmmwv" + cruise, {"step=0.003 lead_in=3", 0.3});
    race_usual_steps(section, speeds, "M113", "cruise rover=m113" + cruise, {"step=0.0005 lead_in=1", 0.05});
    section.add("Viper, both at 0.5 ms", lead_at_equal_steps(section, "drive"), "×");
    section.add("the same with Chrono's wheel mesh", lead_at_equal_steps(section, "mesh"), "×");
    section.tables.push_back(speeds);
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
