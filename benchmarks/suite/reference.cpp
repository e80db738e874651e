// One Viper in the reference scene. After two seconds its rear wheels have reached the ruts of its front
// ones.
#include "driver/race.hpp"
#include "suite/suite.hpp"

namespace bench {
namespace {

void add_slowest(Section& section, const Laps& thousand_steps) {
    section.add("- slowest of 1,000 / median", thousand_steps["slowest"], "×");
    section.add("- that, without interruptions", thousand_steps["slowest_undisturbed"], "×");
}

}  // namespace

void measure_reference(Section& section) {
    section.method =
        "The stages are those of `StepReport::times`, from a second drive with its timers on. To leave out "
        "the machine's interruptions, each step counts at its least cost in three identical drives.";
    const std::string drive = "world drive lead_in=2";
    const std::string fine_drive = drive + " step=0.0005";
    const std::vector<Laps> laps = race(section, {{drive, 30},
                                                  {drive + " staged=1", 30},
                                                  {fine_drive, 2},
                                                  {drive + " singly=1", 1000.0 / 60},
                                                  {fine_drive + " singly=1", 1000 * 0.0005}});
    section.add("step of 1/60 s", laps[0].step_cost(), "µs");
    for (const std::string stage : {"contact", "solve", "commit"})
        section.add("- " + stage, laps[0].step_cost() * laps[1].share_of(stage), "µs");
    add_slowest(section, laps[3]);
    section.add("step of 0.5 ms", laps[2].step_cost(), "µs");
    add_slowest(section, laps[4]);
}

}  // namespace bench
