#pragma once
// How values cross between C++ and Python. All are copied, so Python holds no pointer that could dangle.
#include <algorithm>
#include <concepts>
#include <filesystem>
#include <limits>
#include <optional>
#include <tuple>
#include <variant>

#include "binding/arrays.hpp"
#include "sulco/core/bytes.hpp"
#include "sulco/core/flags.hpp"
#include "sulco/core/pose.hpp"

namespace sulco::python {

using nb::detail::const_name;
using nb::detail::io_name;

/// Each specialisation has the `name` of its annotation, `write(value)` and `read(object, path)`. One that
/// can be an alternative of a variant also has `matches(object)`.
template <class Value>
struct Convert;

template <class Value>
nb::object to_python(const Value& value) {
    return Convert<Value>::write(value);
}

template <class Value>
Value from_python(nb::handle value, const Path& path) {
    return Convert<Value>::read(value, path);
}

/// A C++ type's name without its namespaces, which is also its name in Python.
template <class Type>
constexpr auto name_of_type() {
    constexpr std::string_view signature = __PRETTY_FUNCTION__;
    constexpr std::string_view qualified = signature.substr(0, signature.rfind(']'));
    constexpr std::string_view bare = qualified.substr(qualified.find_last_of(": ") + 1);
    nb::detail::descr<bare.size()> name;
    std::ranges::copy(bare, name.text);
    return name;
}

template <class Type>
inline constexpr auto python_name = const_name("sulco._core.") + name_of_type<Type>();

inline constexpr auto array_name = io_name("numpy.typing.ArrayLike", "numpy.typing.NDArray[numpy.float64]");
inline constexpr auto indices_name = io_name("numpy.typing.ArrayLike", "numpy.typing.NDArray[numpy.int64]");

/// Declares a conversion that convert.cpp defines.
#define SULCO_CONVERT(Value, annotation)                       \
    template <>                                                \
    struct Convert<Value> {                                    \
        static constexpr auto name = annotation;               \
        static nb::object write(const Value& value);           \
        static Value read(nb::handle value, const Path& path); \
    }

using Triangles = std::vector<std::array<std::uint32_t, 3>>;

SULCO_CONVERT(bool, const_name("bool"));
SULCO_CONVERT(double, const_name("float"));
SULCO_CONVERT(std::string, const_name("str"));
SULCO_CONVERT(std::filesystem::path, io_name("str | os.PathLike[str]", "pathlib.Path"));
SULCO_CONVERT(Bytes, const_name("bytes"));
SULCO_CONVERT(Flags, const_name("tuple[str, ...]"));
SULCO_CONVERT(Vec2, array_name);
SULCO_CONVERT(Vec3, array_name);
SULCO_CONVERT(Quat, array_name);
SULCO_CONVERT(Mat3, array_name);
SULCO_CONVERT(Mat6, array_name);
SULCO_CONVERT(std::vector<double>, array_name);
SULCO_CONVERT(std::vector<std::vector<double>>, array_name);
SULCO_CONVERT(std::vector<Vec2>, array_name);
SULCO_CONVERT(std::vector<Vec3>, array_name);
SULCO_CONVERT(Triangles, indices_name);

#undef SULCO_CONVERT

std::int64_t read_integer(nb::handle value, const Path& path, std::int64_t least, std::int64_t most);

template <std::integral Integer>
struct Convert<Integer> {
    static constexpr auto name = const_name("int");

    static bool matches(nb::handle value) { return PyIndex_Check(value.ptr()) != 0; }
    static nb::object write(Integer value) { return nb::int_(value); }
    static Integer read(nb::handle value, const Path& path) {
        constexpr auto most = std::min<std::uint64_t>(std::numeric_limits<Integer>::max(), INT64_MAX);
        return static_cast<Integer>(read_integer(value, path, std::numeric_limits<Integer>::min(), most));
    }
};

/// The names of an enum's values, in their order. In Python each value is its name.
template <class Enum>
inline std::vector<const char*> choices_of;

nb::object write_choice(std::size_t index, std::span<const char* const> choices);
std::size_t read_choice(nb::handle value, const Path& path, std::span<const char* const> choices);

template <class Enum>
requires std::is_enum_v<Enum>
struct Convert<Enum> {
    static constexpr auto name = python_name<Enum>;

    static nb::object write(Enum value) {
        return write_choice(static_cast<std::size_t>(value), choices_of<Enum>);
    }
    static Enum read(nb::handle value, const Path& path) {
        return static_cast<Enum>(read_choice(value, path, choices_of<Enum>));
    }
};

template <class Value>
struct Convert<std::optional<Value>> {
    static constexpr auto name = Convert<Value>::name + const_name(" | None");

    static nb::object write(const std::optional<Value>& value) {
        if (!value) return nb::none();
        return to_python(*value);
    }
    static std::optional<Value> read(nb::handle value, const Path& path) {
        if (value.is_none()) return std::nullopt;
        return from_python<Value>(value, path);
    }
};

/// The items of a list, or the rows of a table. They are a copy, which no callback can shorten.
nb::tuple read_items(nb::handle value, const Path& path);

template <class Value>
struct Convert<std::vector<Value>> {
    static constexpr auto name = io_name("collections.abc.Sequence", "list") + const_name("[") +
                                 Convert<Value>::name + const_name("]");

    static nb::object write(const std::vector<Value>& values) {
        nb::list list;
        for (const Value& value : values) list.append(to_python(value));
        return list;
    }
    static std::vector<Value> read(nb::handle list, const Path& path) {
        std::vector<Value> values;
        for (const nb::handle item : read_items(list, path))
            values.push_back(from_python<Value>(item, {nullptr, &path, values.size()}));
        return values;
    }
};

/// Raises `TypeError`, with an annotation as the words for what is allowed.
[[noreturn]] void refuse_type(nb::handle value, const Path& path, const char* annotation);

template <class... Kinds>
struct Convert<std::variant<Kinds...>> {
    using Variant = std::variant<Kinds...>;
    static constexpr auto name = nb::detail::union_name(Convert<Kinds>::name...);

    static bool matches(nb::handle value) { return (Convert<Kinds>::matches(value) || ...); }
    static nb::object write(const Variant& value) {
        return std::visit([](const auto& held) { return to_python(held); }, value);
    }
    static Variant read(nb::handle value, const Path& path) {
        Variant variant;
        const bool matched =
            ((Convert<Kinds>::matches(value) && (variant = from_python<Kinds>(value, path), true)) || ...);
        if (!matched) refuse_type(value, path, name.text);
        return variant;
    }
};

/// What nanobind has no conversion of its own for. Include none of its `stl/` headers beside this one.
template <class Value>
concept Converted = std::is_class_v<Value> && requires {
    Convert<Value>::name;
};

}  // namespace sulco::python

/// Converts an argument as it is passed, and not while overloads are tried, so that an error can say which
/// field is wrong. A function with such an argument therefore has no overloads.
template <sulco::python::Converted Value>
struct nanobind::detail::type_caster<Value> {
    static constexpr auto Name = sulco::python::Convert<Value>::name;
    template <class>
    using Cast = Value;
    template <class>
    static constexpr bool can_cast() {
        return true;
    }

    handle source;

    bool from_python(handle given, std::uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
        source = given;
        return true;
    }
    explicit operator Value() const { return sulco::python::from_python<Value>(source, {}); }

    static handle from_cpp(const Value& value, rv_policy /*policy*/, cleanup_list* /*cleanup*/) {
        return sulco::python::to_python(value).release();
    }
};

template <class Value>
struct nanobind::detail::has_arg_defaults<std::optional<Value>> : std::true_type {};
