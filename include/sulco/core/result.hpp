#pragma once
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>
#include <utility>

namespace sulco {

/// Why a call was refused. The call changed nothing.
struct Error {
    std::string message;  ///< One line for people: the field, its value and what is allowed.
};

/// A value, or the error that stands in its place. Test it like a pointer. `Result<>` holds no value.
template <class Value = void>
class [[nodiscard]] Result {
public:
    /// A success.
    Result(Value value) : value_(std::move(value)) {}
    /// A failure.
    Result(Error error) : error_(std::move(error)) {}

    /// Whether it holds a value.
    explicit operator bool() const noexcept { return value_.has_value(); }
    /// Why it failed. The message is empty after a success.
    [[nodiscard]] const Error& error() const noexcept { return error_; }

    /// Taking the value of a failed result prints its error and aborts, in every build type.
    Value& operator*() & { return value_of(*this); }
    /// The value, to read.
    const Value& operator*() const& { return value_of(*this); }
    /// The value, moved out of a temporary.
    Value operator*() && { return std::move(value_of(*this)); }
    /// A member of the value. Like `*`, it aborts on a failure.
    Value* operator->() { return &value_of(*this); }
    /// A member of the value, to read.
    const Value* operator->() const { return &value_of(*this); }

private:
    static auto& value_of(auto& result) {
        if (!result.value_) {
            std::fprintf(stderr, "sulco: a failed result was used: %s\n", result.error_.message.c_str());
            std::abort();
        }
        return *result.value_;
    }

    std::optional<Value> value_;
    Error error_;
};

/// Success, written `return {};`, or an error.
template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    /// A failure.
    Result(Error error) : error_(std::move(error)), failed_(true) {}

    /// Whether the call succeeded.
    explicit operator bool() const noexcept { return !failed_; }
    /// Why it failed. The message is empty after a success.
    [[nodiscard]] const Error& error() const noexcept { return error_; }

private:
    Error error_;
    bool failed_ = false;
};

}  // namespace sulco
