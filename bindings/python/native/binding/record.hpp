#pragma once
// Plain structs as Python dataclasses. One table of a struct's fields gives its keywords, defaults, repr,
// equality, pickling, docstring and type stub:
//
//     record<Disc>(module, "A round part of the ground.",
//                  {{"centre", &Disc::centre, "[m]"}, {"radius", &Disc::radius, "[m]"}});
//
// The structs and enums of its fields must have been given first.
#include "binding/convert.hpp"

namespace sulco {
struct Soil;
struct RoverDef;
}  // namespace sulco

namespace sulco::python {

using namespace nb::literals;

/// A `Convert` without its type.
struct Converter {
    const char* annotation;
    nb::object (*write)(const void* member);
    void (*read)(nb::handle value, const Path& path, void* member);
};

template <class Value, class Conversion = Convert<Value>>
inline constexpr Converter converter_of{
    Conversion::name.text,
    [](const void* member) { return Conversion::write(*static_cast<const Value*>(member)); },
    [](nb::handle value, const Path& path, void* member) {
        *static_cast<Value*>(member) = Conversion::read(value, path);
    }};

/// For a `double` that may also be given as "earth", "moon" or "mars".
extern const Converter gravity_by_name;

struct Field {
    const char* name;
    const char* doc;  ///< With its unit.
    const Converter* converter;
    std::size_t offset = 0;
    nb::handle key{};  ///< Its name, interned.
};

template <class Struct>
inline const Struct defaults_of{};

/// A row of a struct's table.
template <class Struct>
struct FieldOf : Field {
    template <class Value>
    FieldOf(const char* called, Value Struct::*member, const char* meaning)
        : FieldOf(called, member, meaning, converter_of<Value>) {}

    template <class Value>
    FieldOf(const char* called, Value Struct::*member, const char* meaning, const Converter& conversion)
        : Field{called, meaning, &conversion,
                static_cast<std::size_t>(reinterpret_cast<const char*>(&(defaults_of<Struct>.*member)) -
                                         reinterpret_cast<const char*>(&defaults_of<Struct>))} {}

    /// One that stands for several members, so that its conversion is given the whole struct.
    FieldOf(const char* called, const Converter& conversion, const char* meaning)
        : Field{called, meaning, &conversion} {}
};

/// A struct's class and fields, without its type.
class RecordType {
public:
    /// @param unlisted Members less fields, which the tests expect to be 0.
    /// @param normalise Converts each field of an instance to C++ and back.
    void define(nb::module_& module, const char* name, const char* doc, std::vector<Field> fields,
                const void* defaults, int unlisted, void (*normalise)(nb::handle));

    [[nodiscard]] bool is_type_of(nb::handle value) const;
    [[nodiscard]] nb::object write(const void* from) const;
    void write_into(nb::handle instance, const void* from) const;
    /// From an instance, a dict of fields, or all fields in their order.
    void read(nb::handle value, const Path& path, void* to) const;
    /// From the fields as a call's arguments, of which the first may be an instance to start from.
    void read(const nb::args& args, const nb::kwargs& kwargs, void* to) const;

    /// From those keywords that are its fields, which it removes.
    void take(nb::kwargs& kwargs, void* to) const;

    [[nodiscard]] std::vector<const char*> field_names() const;
    [[nodiscard]] nb::handle type() const { return type_; }

private:
    void read_in_order(const nb::tuple& values, const Path& path, void* to) const;
    void read_by_name(const nb::dict& values, std::size_t given_in_order, const Path& path, void* to) const;

    const char* name_ = nullptr;
    nb::handle type_;  ///< Never released.
    std::vector<Field> fields_;
};

template <class Struct>
inline RecordType record_type;

template <class Struct>
concept Record = std::is_class_v<Struct> && std::is_aggregate_v<Struct>;

/// Such a struct may be given as the name of a preset.
template <class Struct>
concept HasPresets = std::same_as<Struct, Soil> || std::same_as<Struct, RoverDef>;

template <HasPresets Struct>
Struct preset(const std::string& name);
template <>
Soil preset(const std::string& name);
template <>
RoverDef preset(const std::string& name);

template <Record Struct>
struct Convert<Struct> {
    static constexpr auto name =
        python_name<Struct> + const_name<HasPresets<Struct>>(io_name(" | str", ""), const_name(""));

    static bool matches(nb::handle value) { return record_type<Struct>.is_type_of(value); }
    static nb::object write(const Struct& value) { return record_type<Struct>.write(&value); }
    static Struct read(nb::handle value, const Path& path) {
        if constexpr (HasPresets<Struct>) {
            if (nb::isinstance<nb::str>(value)) return preset<Struct>(from_python<std::string>(value, path));
        }
        Struct result{};
        record_type<Struct>.read(value, path, &result);
        return result;
    }
};

/// Initialises any member.
struct AnyMember {
    template <class Member>
    operator Member() const;
};

template <Record Struct, class... Members>
constexpr int count_members() {
    if constexpr (requires { Struct{Members()..., AnyMember()}; }) {
        return count_members<Struct, Members..., AnyMember>();
    } else {
        return sizeof...(Members);
    }
}

template <Record Struct>
void define_record(nb::module_& module, const char* name, const char* doc,
                   std::initializer_list<FieldOf<Struct>> fields, int left_out) {
    record_type<Struct>.define(module, name, doc, {fields.begin(), fields.end()}, &defaults_of<Struct>,
                               count_members<Struct>() - static_cast<int>(fields.size()) - left_out,
                               [](nb::handle instance) {
                                   const auto value = from_python<Struct>(instance, {});
                                   record_type<Struct>.write_into(instance, &value);
                               });
}

/// @param left_out How many members have no row of their own, on purpose.
template <Record Struct>
void record(nb::module_& module, const char* doc, std::initializer_list<FieldOf<Struct>> fields,
            int left_out = 0) {
    static constexpr auto name = name_of_type<Struct>();
    define_record(module, name.text, doc, fields, left_out);
}

/// The same for a struct that users know only as further keywords of a function. Its class is private.
template <Record Struct>
void keywords(nb::module_& module, std::initializer_list<FieldOf<Struct>> fields, int left_out) {
    static constexpr auto name = const_name("_") + name_of_type<Struct>();
    define_record(module, name.text, "", fields, left_out);
}

void define_choices(nb::module_& module, const char* name, std::span<const char* const> names);

/// @param names Of all its values, in their order.
template <class Enum>
void choices(nb::module_& module, std::vector<const char*> names) {
    choices_of<Enum> = std::move(names);
    define_choices(module, name_of_type<Enum>().text, choices_of<Enum>);
}

/// For a function that takes a struct's fields as its own arguments.
template <Record Struct>
Struct from_arguments(const nb::args& args, const nb::kwargs& kwargs) {
    Struct result{};
    record_type<Struct>.read(args, kwargs, &result);
    return result;
}

/// For one that also takes those of `keywords`. Call it first.
template <Record Struct>
Struct take_keywords(nb::kwargs& kwargs) {
    Struct result{};
    record_type<Struct>.take(kwargs, &result);
    return result;
}

/// The signature of such a function: `before`, the fields, and `after`.
template <Record... Structs>
std::string signature(const char* before, const char* after) {
    return before + from_python<std::string>(support("signature")(record_type<Structs>.type()...), {}) +
           after;
}

/// A docstring that goes on to list the fields.
template <Record... Structs>
std::string with_fields(const char* doc) {
    return from_python<std::string>(support("with_fields")(doc, record_type<Structs>.type().attr("_rows")...),
                                    {});
}

}  // namespace sulco::python
