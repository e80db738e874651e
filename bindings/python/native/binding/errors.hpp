#pragma once
// Refusals as Python's exceptions.
#include <nanobind/nanobind.h>

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "sulco/core/result.hpp"

namespace sulco::python {

namespace nb = nanobind;

/// Becomes `sulco.Error`.
struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

inline void take(const Result<>& done) {
    if (!done) throw Refusal(done.error().message);
}

template <class Value>
Value take(Result<Value> result) {
    if (!result) throw Refusal(result.error().message);
    return *std::move(result);
}

/// Where a value stands in what the caller gave, such as `RoverDef.wheels[2].shape`.
struct Path {
    const char* name = nullptr;  ///< Null for an item of a list.
    const Path* parent = nullptr;
    std::size_t index = 0;

    [[nodiscard]] std::string text() const;
    /// Raises `TypeError`.
    [[noreturn]] void wrong_type(nb::handle value, std::string_view allowed) const;
    /// Raises `sulco.Error`.
    [[noreturn]] void wrong_value(nb::handle value, std::string_view allowed) const;
};

/// A function of `sulco._support`, the half of the binding that is easier to write in Python.
nb::object support(const char* name);

}  // namespace sulco::python
