#pragma once
#include <string>
#include <vector>

#include "driver/section.hpp"
#include "fields.hpp"

namespace bench {

/// The readings of one simulation's laps.
struct Laps {
    std::vector<Fields> readings;

    Samples operator[](const std::string& key) const {
        Samples samples(readings.size());
        for (std::size_t lap = 0; lap < readings.size(); ++lap) samples[lap] = readings[lap].number(key);
        return samples;
    }

    /// Processor time for a step [µs].
    [[nodiscard]] Samples step_cost() const { return 1e6 * (*this)["processor"] / (*this)["steps"]; }
    /// Processor time for a simulated second [ms].
    [[nodiscard]] Samples second_cost() const { return 1e3 * (*this)["processor"] / (*this)["seconds"]; }
    [[nodiscard]] Samples times_real_time() const { return 1e3 / second_cost(); }
    /// Processor time for a step of one vehicle in a fleet [µs].
    [[nodiscard]] Samples vehicle_cost() const { return step_cost() / (*this)["rovers"]; }
    [[nodiscard]] Samples vehicles_in_real_time() const { return times_real_time() * (*this)["rovers"]; }
    /// Of a stage that was timed by the wall clock, which alone is cheap enough to read so often.
    [[nodiscard]] Samples share_of(const std::string& stage) const {
        return (*this)[stage] / (*this)["wall"];
    }
};

struct Entry {
    std::string command;  ///< For a `Runner`.
    double lap_seconds;   ///< Simulated.
};

/// Runs a lap of each entry in turn, nine times over, so that a machine's changes of pace fall on all alike.
/// Flags that a simulation raises become notes of the section.
std::vector<Laps> race(Section& section, const std::vector<Entry>& entries);

inline Laps run_alone(Section& section, const Entry& entry) { return race(section, {entry}).front(); }

}  // namespace bench
