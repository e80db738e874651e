// The clock.
#include "sulco/time/clock.hpp"

#include <optional>

#include "world.hpp"

namespace sulco::c {
namespace {

struct ClockObject final : Object {
    static constexpr const char* wanted = "a clock";

    explicit ClockObject(const ClockDef& def) : clock(take(Clock::make(def))) {}
    [[nodiscard]] const char* kind() const override { return wanted; }

    Clock clock;
};

ClockDef clock_def_of(const sulco_clock_def& given) {
    ClockDef def{.max_steps = from_c(given.max_steps)};
    set_if_given(def.step, given.step);
    take(
        detail::Require()
            .not_negative("budget", given.budget)
            .that(given.budget == 0 || given.time_scale == 0, "budget", given.budget, "0 beside a time_scale")
            .result());
    if (given.time_scale != 0) def.pacing = SlowMotion{given.time_scale};
    if (given.budget != 0) def.pacing = Budget{1000 * given.budget};
    return def;
}

}  // namespace
}  // namespace sulco::c

using namespace sulco;
using namespace sulco::c;

sulco_status sulco_clock_create(const sulco_clock_def* def, sulco_clock* clock) {
    return guarded([&] {
        sulco_handle& out = needed(clock, "clock");
        out = enrol(std::make_shared<ClockObject>(clock_def_of(or_defaults(def, "def"))));
    });
}

sulco_status sulco_clock_advance(sulco_clock clock, double frame_seconds, sulco_world world,
                                 sulco_frame_report* report) {
    return guarded([&] {
        const Held<ClockObject> held(clock, "clock");
        std::optional<Held<WorldObject>> stepped;
        if (world != 0) stepped.emplace(world, "world");
        const Optional out(report, "report");
        Flags flags;
        const FrameReport frame = held->clock.advance(frame_seconds, [&](double dt) {
            if (stepped) flags |= (*stepped)->change().step(dt).flags;
        });
        out.set({.size = sizeof *report,
                 .steps = static_cast<uint32_t>(frame.steps),
                 .flags = to_c(flags),
                 .blend = frame.blend,
                 .time_scale = frame.time_scale,
                 .dropped_seconds = frame.dropped_seconds,
                 .time = held->clock.time()});
    });
}
