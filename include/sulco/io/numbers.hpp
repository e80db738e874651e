#pragma once
/// @file
/// Numbers as text, the same in every locale. Needs the standard library alone.

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>

#include "sulco/core/scalar.hpp"

namespace sulco {

/// The finite number that is the whole of `text`, such as `-1.5` or `+2e-3`.
[[nodiscard]] inline std::optional<double> parse_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double value = 0;
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (fault != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return detail::is_finite(value) ? std::optional(value) : std::nullopt;
}

/// Rounded to 1 to 17 significant digits, for people to read.
[[nodiscard]] inline std::string format_number(double value, int digits) {
    digits = std::clamp(digits, 1, 17);
    std::array<char, 32> text{};
    return {
        text.data(),
        std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::general, digits).ptr};
}

/// The shortest text that `parse_number` turns back into exactly this value.
[[nodiscard]] inline std::string format_number(double value) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

}  // namespace sulco
