#pragma once
#include <algorithm>
#include <chrono>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <variant>

#include "sulco/core/detail/require.hpp"

namespace sulco {

/// Keep up with the wall clock, by taking as many steps as each frame is owed.
struct KeepUp {};

/// Keep the step, and let simulated time pass at a steady share of the wall clock's rate.
struct SlowMotion {
    double time_scale = 0.25;  ///< Simulated seconds per second, above 0 and at most 1.
};

/// Keep up while it is cheap, and slow down rather than spend more than this on one frame's steps.
struct Budget {
    double milliseconds = 4;  ///< Above 0. A frame that is owed a step always gets one.
};

/// What gives way when a frame has more simulating than time for it.
using Pacing = std::variant<KeepUp, SlowMotion, Budget>;

/// How a `Clock` steps.
struct ClockDef {
    double step = 1.0 / 60;    ///< [s], from a nanosecond to a day.
    Pacing pacing = KeepUp{};  ///< What gives way when a frame is short of time.
    /// The most steps in one frame, so that a stall cannot cause a longer one. 0 means an eighth of a
    /// second's worth, and at least 8.
    int max_steps = 0;
};

/// What the clock did with one frame.
struct FrameReport {
    int steps = 0;                   ///< How many were taken.
    std::int64_t dropped_steps = 0;  ///< Whole steps that were owed and will never be taken.
    double dropped_seconds = 0;      ///< The simulated time given up, part steps included [s].
    double time_scale = 0;           ///< Simulated seconds per second in this frame: 1 is real time.
    double blend = 0;                ///< Draw this share (0 to 1) of the way through the last step.
};

/// Reads a monotonic clock, in seconds from any origin.
template <class Timer>
concept WallTimer = std::is_invocable_r_v<double, Timer&>;

namespace detail {

struct SteadyTimer {
    double operator()() const {
        return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
    }
};

}  // namespace detail

/// Turns frames of any length into steps of one length.
///
///     auto clock = sulco::Clock::make({.step = 1.0 / 60});
///     clock->advance(frame_seconds, [&](double dt) { world->step(dt); });
class Clock {
public:
    /// Checks a definition. The clock starts at a time of 0.
    static Result<Clock> make(ClockDef def) {
        detail::Require require;
        require.within("step", def.step, 1e-9, 86400).not_negative("max_steps", def.max_steps);
        if (const auto* slow = std::get_if<SlowMotion>(&def.pacing)) {
            const double scale = slow->time_scale;
            require.that(scale > 0 && scale <= 1, "time_scale", scale, "above 0 and at most 1");
        }
        if (const auto* budget = std::get_if<Budget>(&def.pacing)) {
            require.positive("milliseconds", budget->milliseconds);
        }
        if (auto valid = require.result(); !valid) return valid.error();
        if (def.max_steps == 0) def.max_steps = std::max(8, static_cast<int>(std::ceil(0.125 / def.step)));
        return Clock(def);
    }

    /// Calls `take_step(step())` as often as `frame_seconds` of wall time and the pacing allow. A frame time
    /// that is 0, negative or not finite is ignored. Only `Budget` reads `now`.
    template <std::invocable<double> Step, WallTimer Timer = detail::SteadyTimer>
    FrameReport advance(double frame_seconds, Step&& take_step, Timer now = {}) {
        if (!detail::is_finite(frame_seconds) || frame_seconds <= 0) return {.blend = blend()};
        const double earned = std::min(frame_seconds, longest_frame) * intended_scale() / def_.step;
        const double owed = pending_ + earned;
        const double due = std::floor(owed + rounding);
        const int steps = take_steps(static_cast<int>(std::min<double>(due, def_.max_steps)), take_step, now);

        // A clock that has fallen behind forgets its part step too, so that its rate is steady.
        const double dropped = steps < due ? owed - steps : 0;
        pending_ = steps < due ? 0 : owed - due;
        dropped_seconds_ += dropped * def_.step;
        return {.steps = steps,
                .dropped_steps = static_cast<std::int64_t>(due) - steps,
                .dropped_seconds = dropped * def_.step,
                .time_scale = intended_scale() * (dropped > 0 ? 1 - dropped / earned : 1),
                .blend = blend()};
    }

    [[nodiscard]] double step() const { return def_.step; }                    ///< [s]
    [[nodiscard]] std::int64_t steps() const { return steps_; }                ///< Taken since `make`.
    [[nodiscard]] double dropped_seconds() const { return dropped_seconds_; }  ///< Since `make` [s].
    [[nodiscard]] double blend() const { return std::max(pending_, 0.0); }     ///< As last reported.

    /// Simulated time [s]. It is a count times the step, so it does not drift.
    [[nodiscard]] double time() const { return static_cast<double>(steps_) * def_.step; }

private:
    static constexpr double longest_frame = 1e9;  ///< [s] Keeps the count of dropped steps within 64 bits.
    static constexpr double rounding = 1e-6;      ///< Frames that add up to a step but for this share get it.

    explicit Clock(const ClockDef& def) : def_(def) {}

    [[nodiscard]] double intended_scale() const {
        const auto* slow = std::get_if<SlowMotion>(&def_.pacing);
        return slow ? slow->time_scale : 1;
    }

    /// Under a budget, it stops when one more step as slow as this frame's slowest would overrun.
    int take_steps(int count, auto& take_step, auto& now) {
        const auto* budget = std::get_if<Budget>(&def_.pacing);
        const double start = budget ? now() : 0;
        double spent = 0;
        double slowest = 0;
        int taken = 0;
        for (; taken < count; ++taken) {
            if (budget && (spent + slowest) * 1000 > budget->milliseconds) break;
            take_step(def_.step);
            ++steps_;
            if (!budget) continue;
            const double elapsed = now() - start;
            slowest = std::max(slowest, elapsed - spent);
            spent = elapsed;
        }
        return taken;
    }

    ClockDef def_;
    double pending_ = 0;  ///< Time that is owed, in steps: less than one.
    double dropped_seconds_ = 0;
    std::int64_t steps_ = 0;
};

}  // namespace sulco
