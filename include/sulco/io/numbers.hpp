#pragma once
// Numbers as text, the same in every locale. Needs the standard library alone.
#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>

#ifndef __cpp_lib_to_chars  // libc++ has the functions for integers only
#include <locale>
#include <sstream>
#endif

#include "sulco/core/scalar.hpp"

namespace sulco {

/// The finite number that is the whole of `text`, such as `-1.5` or `+2e-3`.
[[nodiscard]] inline std::optional<double> parse_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double value = 0;
#ifdef __cpp_lib_to_chars
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (fault != std::errc() || end != text.data() + text.size()) return std::nullopt;
#else
    if (text.starts_with('+') || text.find_first_not_of("0123456789+-.eE") != text.npos) return std::nullopt;
    std::istringstream stream{std::string(text)};
    stream.imbue(std::locale::classic());
    if (!(stream >> value) || !stream.eof()) return std::nullopt;
#endif
    return detail::is_finite(value) ? std::optional(value) : std::nullopt;
}

/// Rounded to 1 to 17 significant digits, for people to read.
[[nodiscard]] inline std::string format_number(double value, int digits) {
    digits = std::clamp(digits, 1, 17);
#ifdef __cpp_lib_to_chars
    std::array<char, 32> text{};
    return {
        text.data(),
        std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::general, digits).ptr};
#else
    std::ostringstream stream;
    stream.imbue(std::locale::classic());
    stream.precision(digits);
    stream << value;
    return stream.str();
#endif
}

/// The shortest text that `parse_number` turns back into exactly this value.
[[nodiscard]] inline std::string format_number(double value) {
#ifdef __cpp_lib_to_chars
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
#else
    int digits = 15;
    while (digits < 17 && parse_number(format_number(value, digits)) != value) ++digits;
    return format_number(value, digits);
#endif
}

}  // namespace sulco
