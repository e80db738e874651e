#include "binding/convert.hpp"

#include <bit>

namespace sulco::python {
namespace {

/// Clears a `TypeError`, which the caller will put into better words, and passes any other error on.
void forgive_type_error() {
    if (PyErr_ExceptionMatches(PyExc_TypeError) == 0) throw nb::python_error();
    PyErr_Clear();
}

template <class Vector>
nb::object write_rows(const std::vector<Vector>& rows) {
    std::vector<double> numbers;
    for (const Vector& row : rows) numbers.insert(numbers.end(), &row.x, &row.x + Vector::length());
    return new_array(numbers.data(), {rows.size(), Vector::length()});
}

template <class Vector>
std::vector<Vector> read_rows(nb::handle value, const Path& path) {
    const Array array = read_array<double>(value, path, {any_length, Vector::length()});
    std::vector<Vector> rows(array.shape[0]);
    for (std::size_t i = 0; i < rows.size(); ++i)
        std::copy_n(&array.numbers[i * Vector::length()], Vector::length(), &rows[i].x);
    return rows;
}

}  // namespace

nb::object Convert<bool>::write(const bool& value) { return nb::bool_(value); }
bool Convert<bool>::read(nb::handle value, const Path& path) {
    if (value.equal(nb::bool_(true))) return true;
    if (!value.equal(nb::bool_(false))) path.wrong_type(value, "True or False");
    return false;
}

nb::object Convert<double>::write(const double& value) { return nb::float_(value); }
double Convert<double>::read(nb::handle value, const Path& path) {
    const double number = PyFloat_AsDouble(value.ptr());
    if (number != -1 || !PyErr_Occurred()) return number;
    forgive_type_error();
    path.wrong_type(value, "a number");
}

std::int64_t read_integer(nb::handle value, const Path& path, std::int64_t least, std::int64_t most) {
    // A row of a table holds its integers as floats.
    const bool is_whole = PyFloat_Check(value.ptr()) && value.attr("is_integer")().is(nb::bool_(true));
    const nb::object integer = nb::steal(is_whole ? PyNumber_Long(value.ptr()) : PyNumber_Index(value.ptr()));
    if (!integer.is_valid()) {
        forgive_type_error();
        path.wrong_type(value, "a whole number");
    }
    if (integer < nb::int_(least) || integer > nb::int_(most))
        path.wrong_value(value, "from " + std::to_string(least) + " to " + std::to_string(most));
    return nb::cast<std::int64_t>(integer);
}

// A name from a file need not be UTF-8, so bytes that are not pass through as Python's file names do.
nb::object Convert<std::string>::write(const std::string& value) {
    return nb::bytes(value.data(), value.size()).attr("decode")("utf-8", "surrogateescape");
}
std::string Convert<std::string>::read(nb::handle value, const Path& path) {
    if (!nb::isinstance<nb::str>(value)) path.wrong_type(value, "text");
    const nb::bytes text(value.attr("encode")("utf-8", "surrogateescape"));
    return {text.c_str(), text.size()};
}

nb::object Convert<std::filesystem::path>::write(const std::filesystem::path& value) {
    const std::u8string text = value.u8string();
    return support("Path")(to_python(std::string(text.begin(), text.end())));
}
std::filesystem::path Convert<std::filesystem::path>::read(nb::handle value, const Path& path) {
    const auto text = from_python<std::string>(support("fsdecode")(value), path);
    return std::u8string(text.begin(), text.end());
}

nb::object Convert<Bytes>::write(const Bytes& value) { return nb::bytes(value.data(), value.size()); }
Bytes Convert<Bytes>::read(nb::handle value, const Path& path) { return read_bytes(value, path); }

nb::object Convert<Flags>::write(const Flags& value) {
    if (!value.any()) return nb::tuple();
    nb::list names;
    for (const std::string_view flag : value.names()) names.append(nb::str(flag.data(), flag.size()));
    return nb::tuple(names);
}
Flags Convert<Flags>::read(nb::handle value, const Path& path) {
    Flags flags;
    for (const std::string& given : from_python<std::vector<std::string>>(value, path)) {
        std::uint32_t bit = 0;
        while (bit < 32 && Flags(Flag{bit}).names() != std::vector<std::string_view>{given}) ++bit;
        if (bit == 32) path.wrong_value(value, "names of flags");
        flags |= Flag{bit};
    }
    return flags;
}

nb::object Convert<Vec2>::write(const Vec2& value) { return new_array(&value.x, {2}); }
Vec2 Convert<Vec2>::read(nb::handle value, const Path& path) {
    const std::vector xy = read_array<double>(value, path, {2}).numbers;
    return {xy[0], xy[1]};
}

nb::object Convert<Vec3>::write(const Vec3& value) { return new_array(&value.x, {3}); }
Vec3 Convert<Vec3>::read(nb::handle value, const Path& path) {
    const std::vector xyz = read_array<double>(value, path, {3}).numbers;
    return {xyz[0], xyz[1], xyz[2]};
}

nb::object Convert<Quat>::write(const Quat& value) {
    return new_array(std::array{value.w, value.x, value.y, value.z}.data(), {4});
}
Quat Convert<Quat>::read(nb::handle value, const Path& path) {
    const std::vector wxyz = read_array<double>(value, path, {4}).numbers;
    return quat_wxyz(wxyz[0], wxyz[1], wxyz[2], wxyz[3]);
}

// glm keeps columns, and NumPy rows.
nb::object Convert<Mat3>::write(const Mat3& value) {
    const Mat3 rows = glm::transpose(value);
    return write_rows<Vec3>({rows[0], rows[1], rows[2]});
}
Mat3 Convert<Mat3>::read(nb::handle value, const Path& path) {
    const Array given = read_array<double>(value, path);
    if (given.shape == std::vector<std::size_t>{3})
        return {Vec3(given.numbers[0], 0, 0), Vec3(0, given.numbers[1], 0), Vec3(0, 0, given.numbers[2])};
    const std::vector all = read_array<double>(value, path, {3, 3}).numbers;
    return {Vec3(all[0], all[3], all[6]), Vec3(all[1], all[4], all[7]), Vec3(all[2], all[5], all[8])};
}

nb::object Convert<Mat6>::write(const Mat6& value) {
    return new_array(std::bit_cast<std::array<double, 36>>(value).data(), {6, 6});
}
Mat6 Convert<Mat6>::read(nb::handle value, const Path& path) {
    std::array<double, 36> numbers{};
    std::ranges::copy(read_array<double>(value, path, {6, 6}).numbers, numbers.begin());
    return std::bit_cast<Mat6>(numbers);
}

nb::object Convert<std::vector<double>>::write(const std::vector<double>& value) {
    return new_array(value.data(), {value.size()});
}
std::vector<double> Convert<std::vector<double>>::read(nb::handle value, const Path& path) {
    return read_array<double>(value, path, {any_length}).numbers;
}

using Rows = std::vector<std::vector<double>>;

nb::object Convert<Rows>::write(const Rows& value) {
    const std::size_t columns = value.empty() ? 0 : value[0].size();
    std::vector<double> numbers;
    for (const auto& row : value) numbers.insert(numbers.end(), row.begin(), row.end());
    return new_array(numbers.data(), {value.size(), columns});
}
Rows Convert<Rows>::read(nb::handle value, const Path& path) {
    const auto [numbers, shape] = read_array<double>(value, path, {any_length, any_length});
    Rows rows;
    for (std::size_t i = 0; i < shape[0]; ++i)
        rows.emplace_back(numbers.data() + i * shape[1], numbers.data() + (i + 1) * shape[1]);
    return rows;
}

nb::object Convert<std::vector<Vec2>>::write(const std::vector<Vec2>& value) { return write_rows(value); }
std::vector<Vec2> Convert<std::vector<Vec2>>::read(nb::handle value, const Path& path) {
    return read_rows<Vec2>(value, path);
}

nb::object Convert<std::vector<Vec3>>::write(const std::vector<Vec3>& value) { return write_rows(value); }
std::vector<Vec3> Convert<std::vector<Vec3>>::read(nb::handle value, const Path& path) {
    return read_rows<Vec3>(value, path);
}

nb::object Convert<Triangles>::write(const Triangles& value) {
    std::vector<std::int64_t> corners;
    for (const auto& triangle : value) corners.insert(corners.end(), triangle.begin(), triangle.end());
    return new_array(corners.data(), {value.size(), 3});
}
Triangles Convert<Triangles>::read(nb::handle value, const Path& path) {
    const std::vector corners = read_array<std::int64_t>(value, path, {any_length, 3}).numbers;
    Triangles triangles(corners.size() / 3);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        if (!std::in_range<std::uint32_t>(corners[i])) path.wrong_value(value, "indices of vertices");
        triangles[i / 3][i % 3] = static_cast<std::uint32_t>(corners[i]);
    }
    return triangles;
}

nb::object write_choice(std::size_t index, std::span<const char* const> choices) {
    if (index >= choices.size()) throw std::logic_error("the binding lacks a value of an enum");
    return nb::str(choices[index]);
}

std::size_t read_choice(nb::handle value, const Path& path, std::span<const char* const> choices) {
    const auto found = std::ranges::find(choices, from_python<std::string>(value, path));
    if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
    std::string allowed;
    for (const char* choice : choices) allowed.append(allowed.empty() ? "one of " : ", ").append(choice);
    path.wrong_value(value, allowed);
}

nb::tuple read_items(nb::handle value, const Path& path) {
    const nb::object items = support("as_items")(value);
    if (items.is_none()) path.wrong_type(value, "a list");
    return nb::borrow<nb::tuple>(items);
}

void refuse_type(nb::handle value, const Path& path, const char* annotation) {
    path.wrong_type(value, nb::str(support("in_words")(annotation)).c_str());
}

}  // namespace sulco::python
