#pragma once
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace sulco {

/// Trouble during a step. The step goes on and the terrain stays whole; the host decides what to do.
enum class Flag : std::uint32_t {
    not_finite,     ///< A pose, twist, force or step was not usable. That body was left as it was.
    stale_id,       ///< An id named something that has been removed.
    step_too_long,  ///< A shape moved too far in one step, or a plain force would be unstable.
    not_converged,  ///< The solver stopped before its forces balanced.
    off_map,        ///< A shape is past the map's edge, or over a hole in its data, on made-up ground.
    buried,         ///< A wheel sank past its axle, where the soil laws no longer hold.
    memory_full,    ///< The terrain's memory budget is spent: ruts were forgotten, or not made.
};

/// A set of flags.
class Flags {
public:
    constexpr Flags() = default;
    /// The set of that flag alone.
    constexpr Flags(Flag flag) : bits_(1U << static_cast<std::uint32_t>(flag)) {}

    /// Whether any flag is raised.
    [[nodiscard]] constexpr bool any() const noexcept { return bits_ != 0; }
    /// Whether that flag is raised.
    [[nodiscard]] constexpr bool has(Flag flag) const noexcept { return (bits_ & Flags(flag).bits_) != 0; }

    /// Raises the other set's flags too.
    constexpr Flags& operator|=(Flags other) noexcept {
        bits_ |= other.bits_;
        return *this;
    }
    /// Whether the same flags are raised.
    friend constexpr bool operator==(Flags, Flags) = default;

    /// The raised flags, spelled as in `Flag`.
    [[nodiscard]] std::vector<std::string_view> names() const {
        constexpr std::array all{"not_finite", "stale_id", "step_too_long", "not_converged",
                                 "off_map",    "buried",   "memory_full"};
        std::vector<std::string_view> raised;
        for (std::uint32_t bit = 0; bit < all.size(); ++bit) {
            if (has(static_cast<Flag>(bit))) raised.emplace_back(all[bit]);
        }
        return raised;
    }

private:
    std::uint32_t bits_ = 0;
};

/// The union of two sets.
[[nodiscard]] constexpr Flags operator|(Flags a, Flags b) noexcept { return a |= b; }
/// The set of both flags.
[[nodiscard]] constexpr Flags operator|(Flag a, Flag b) noexcept { return Flags(a) | Flags(b); }

}  // namespace sulco
