#pragma once
// NumPy's arrays. They are always copied, so none points into a simulation.
#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

#include "binding/errors.hpp"

namespace sulco::python {

/// Numbers in row-major order.
template <class Number>
struct Array {
    std::vector<Number> numbers;
    std::vector<std::size_t> shape;
};

/// In a shape that is asked for, an axis of any length.
inline constexpr std::size_t any_length = SIZE_MAX;

/// Reads `double` or `std::int64_t`. With no `shape`, any will do. A masked value is NaN.
template <class Number>
Array<Number> read_array(nb::handle value, const Path& path, std::initializer_list<std::size_t> shape = {});

/// Writes `double` or `std::int64_t`, of which there must be as many as `shape` holds.
template <class Number>
nb::object new_array(const Number* numbers, std::span<const std::size_t> shape);

template <class Number>
nb::object new_array(const Number* numbers, std::initializer_list<std::size_t> shape) {
    return new_array(numbers, std::span(shape));
}

/// The content of `bytes`, or of anything like it.
std::vector<std::byte> read_bytes(nb::handle value, const Path& path);

}  // namespace sulco::python
