#pragma once
#include <optional>
#include <string>
#include <string_view>

#include "sulco/core/detail/require.hpp"

namespace sulco {
namespace detail {

/// A refusal not yet put into words: "`field` is `value`, but must be `allowed` `limit`: `reason`".
struct Fault {
    std::string_view field{};
    double value = 0;
    std::string_view allowed{};
    std::optional<double> limit{};
    std::string_view reason{};
};

[[nodiscard]] constexpr std::optional<Fault> unless_positive(std::string_view field, double value) {
    if (is_finite(value) && value > 0) return std::nullopt;
    return Fault{field, value, "finite and above 0"};
}

[[nodiscard]] constexpr std::optional<Fault> if_negative(std::string_view field, double value) {
    if (is_finite(value) && value >= 0) return std::nullopt;
    return Fault{field, value, "finite and 0 or more"};
}

}  // namespace detail

/// A `Result` that can be a constant. Taking the value of a failed one does not compile in a constant
/// expression; anywhere else it prints the error and aborts.
template <class Value>
class [[nodiscard]] Checked {
public:
    /// A success.
    constexpr Checked(Value value) : value_(value) {}
    /// A failure. Only sulco's own functions make one.
    constexpr Checked(const detail::Fault& fault) : fault_(fault), failed_(true) {}

    /// Whether it holds a value.
    explicit constexpr operator bool() const noexcept { return !failed_; }
    /// The value.
    constexpr Value operator*() const { return failed_ ? *Result<Value>(error()) : value_; }
    /// The value, or `otherwise` after a failure.
    [[nodiscard]] constexpr Value value_or(Value otherwise) const { return failed_ ? otherwise : value_; }

    /// Why it failed. The message is empty after a success.
    [[nodiscard]] Error error() const {
        if (!failed_) return {};
        std::string allowed(fault_.allowed);
        if (fault_.limit) allowed.append(" ").append(detail::to_text(*fault_.limit));
        if (!fault_.reason.empty()) allowed.append(": ").append(fault_.reason);
        return detail::Require().that(false, fault_.field, fault_.value, allowed).result().error();
    }

private:
    Value value_{};
    detail::Fault fault_;
    bool failed_ = false;
};

}  // namespace sulco
