#include "binding/arrays.hpp"

#include <algorithm>
#include <cstring>

namespace sulco::python {
namespace {

/// An object's memory, for as long as this lasts.
class Buffer {
public:
    explicit Buffer(nb::handle owner, int flags = PyBUF_C_CONTIGUOUS) {
        if (PyObject_GetBuffer(owner.ptr(), &view_, flags) != 0) throw nb::python_error();
    }
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;
    ~Buffer() { PyBuffer_Release(&view_); }

    template <class Number>
    [[nodiscard]] std::span<Number> as() const {
        return {static_cast<Number*>(view_.buf), static_cast<std::size_t>(view_.len) / sizeof(Number)};
    }
    [[nodiscard]] std::vector<std::size_t> shape() const { return {view_.shape, view_.shape + view_.ndim}; }

private:
    Py_buffer view_{};
};

std::string text_of(std::span<const std::size_t> shape) {
    std::string text;
    for (const std::size_t length : shape)
        text += (text.empty() ? "" : ", ") + (length == any_length ? "n" : std::to_string(length));
    return "(" + text + (shape.size() == 1 ? ",)" : ")");
}

template <class Number>
constexpr const char* dtype = std::is_integral_v<Number> ? "int64" : "float64";

}  // namespace

template <class Number>
Array<Number> read_array(nb::handle value, const Path& path, std::initializer_list<std::size_t> shape) {
    const nb::object array = support("as_array")(value, dtype<Number>);
    if (array.is_none())
        path.wrong_type(value, std::is_integral_v<Number> ? "an array of integers" : "an array of numbers");
    const Buffer buffer(array);
    const std::span numbers = buffer.as<Number>();
    Array<Number> result{{numbers.begin(), numbers.end()}, buffer.shape()};
    if (shape.size() == 0) return result;
    if (numbers.empty() && *shape.begin() == any_length) return {{}, std::vector<std::size_t>(shape.size())};

    const auto fits = [](std::size_t found, std::size_t asked) {
        return asked == any_length || found == asked;
    };
    if (!std::ranges::equal(result.shape, shape, fits)) {
        throw Refusal(path.text() + " has the shape " + text_of(result.shape) + ", but must have " +
                      text_of(shape));
    }
    return result;
}

template <class Number>
nb::object new_array(const Number* numbers, std::span<const std::size_t> shape) {
    nb::list lengths;
    for (const std::size_t length : shape) lengths.append(length);
    nb::object array = support("empty")(lengths, dtype<Number>);
    const Buffer buffer(array, PyBUF_C_CONTIGUOUS | PyBUF_WRITABLE);
    std::copy_n(numbers, buffer.as<Number>().size(), buffer.as<Number>().begin());
    return array;
}

template Array<double> read_array(nb::handle, const Path&, std::initializer_list<std::size_t>);
template Array<std::int64_t> read_array(nb::handle, const Path&, std::initializer_list<std::size_t>);
template nb::object new_array(const double*, std::span<const std::size_t>);
template nb::object new_array(const std::int64_t*, std::span<const std::size_t>);

std::vector<std::byte> read_bytes(nb::handle value, const Path& path) {
    if (PyObject_CheckBuffer(value.ptr()) == 0) path.wrong_type(value, "bytes");
    const Buffer buffer(value);
    return {buffer.as<std::byte>().begin(), buffer.as<std::byte>().end()};
}

}  // namespace sulco::python
