#pragma once
#include <bit>
#include <cstdint>
#include <span>

#include "sulco/core/detail/spatial.hpp"

namespace sulco::detail::in_mujoco {

/// A body's row of `xfrc_applied`, which the soil shares with the user. Only there do MuJoCo's force and
/// torque sensors feel the soil.
///
/// That row is state: it is kept from step to step, and comes back with a copy of the data. So a number that
/// has the soil's push in it is marked in its last 24 bits, which changes it by under 4 parts in a billion.
/// Any other number was put there by the user.
class BodyLoad {
public:
    BodyLoad(std::size_t its_body, std::span<double> applied)
        : body(its_body), row_(applied.subspan(6 * its_body, 6)) {}

    std::size_t body;

    /// @param soil About the body's centre of mass.
    void write(const Six& soil) {
        for (std::size_t i = 0; i < 6; ++i) {
            if ((std::bit_cast<std::uint64_t>(row_[i]) & mask) != mark) users_[i] = row_[i];
            const auto sum = std::bit_cast<std::uint64_t>(users_[i] + soil[i]);
            row_[i] = soil[i] == 0 ? users_[i] : std::bit_cast<double>((sum & ~mask) | mark);
        }
    }

private:
    static constexpr std::uint64_t mask = 0xFFFFFF, mark = 0x501C05;

    std::span<double> row_;
    Six users_;
};

}  // namespace sulco::detail::in_mujoco
