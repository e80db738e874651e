#include "binding/record.hpp"

namespace sulco::python {
namespace {

struct GravityByName : Convert<double> {
    static constexpr auto name = io_name("float | str", "float");

    static double read(nb::handle value, const Path& path) {
        if (!nb::isinstance<nb::str>(value)) return Convert<double>::read(value, path);
        constexpr std::array places{"earth", "moon", "mars"};
        return std::array{gravity::earth, gravity::moon, gravity::mars}[read_choice(value, path, places)];
    }
};

void read_field(const Field& field, nb::handle value, const Path& path, void* to) {
    field.converter->read(value, {field.name, &path}, static_cast<char*>(to) + field.offset);
}

nb::object write_field(const Field& field, const void* from) {
    return field.converter->write(static_cast<const char*>(from) + field.offset);
}

}  // namespace

constexpr Converter gravity_by_name = converter_of<double, GravityByName>;

void RecordType::define(nb::module_& module, const char* name, const char* doc, std::vector<Field> fields,
                        const void* defaults, int unlisted, void (*normalise)(nb::handle)) {
    name_ = name[0] == '_' ? name + 1 : name;
    fields_ = std::move(fields);
    nb::list rows;
    for (Field& field : fields_) {
        field.key = PyUnicode_InternFromString(field.name);
        rows.append(
            nb::make_tuple(field.key, field.converter->annotation, write_field(field, defaults), field.doc));
    }
    type_ = support("define_record")(name, doc, rows, unlisted, nb::cpp_function(normalise)).release();
    module.attr(name) = type_;
}

bool RecordType::is_type_of(nb::handle value) const {
    if (!type_) throw std::logic_error("the binding lacks the table of a struct");
    return PyObject_TypeCheck(value.ptr(), reinterpret_cast<PyTypeObject*>(type_.ptr())) != 0;
}

nb::object RecordType::write(const void* from) const {
    if (!type_) throw std::logic_error("the binding lacks the table of a struct, or gives it too late");
    nb::object instance = nb::steal(PyType_GenericAlloc(reinterpret_cast<PyTypeObject*>(type_.ptr()), 0));
    if (!instance.is_valid()) throw nb::python_error();
    write_into(instance, from);
    return instance;
}

void RecordType::write_into(nb::handle instance, const void* from) const {
    for (const Field& field : fields_) nb::setattr(instance, field.key, write_field(field, from));
}

void RecordType::read(nb::handle value, const Path& path, void* to) const {
    const Path here = path.name || path.parent ? path : Path{name_};
    if (is_type_of(value)) {
        for (const Field& field : fields_) read_field(field, nb::getattr(value, field.key), here, to);
    } else if (nb::isinstance<nb::dict>(value)) {
        read_by_name(nb::borrow<nb::dict>(value.attr("copy")()), 0, here, to);
    } else if (const nb::object items = support("as_items")(value); !items.is_none()) {
        if (nb::len(items) != fields_.size())
            here.wrong_type(value, std::string("a ") + name_ + ", or all its " +
                                       std::to_string(fields_.size()) + " fields");
        read_in_order(nb::borrow<nb::tuple>(items), here, to);
    } else {
        path.wrong_type(value, std::string("a ") + name_);
    }
}

void RecordType::read(const nb::args& args, const nb::kwargs& kwargs, void* to) const {
    const Path path{name_};
    const bool is_whole = args.size() == 1 && is_type_of(args[0]);
    is_whole ? read(args[0], path, to) : read_in_order(args, path, to);
    read_by_name(kwargs, is_whole ? 0 : args.size(), path, to);
}

void RecordType::read_in_order(const nb::tuple& values, const Path& path, void* to) const {
    if (values.size() > fields_.size())
        path.wrong_type(values, "at most " + std::to_string(fields_.size()) + " values");
    for (std::size_t i = 0; i < values.size(); ++i) read_field(fields_[i], values[i], path, to);
}

void RecordType::read_by_name(const nb::dict& values, std::size_t given_in_order, const Path& path,
                              void* to) const {
    for (const auto [key, value] : values) {
        const auto field =
            std::ranges::find_if(fields_, [key = key](const Field& f) { return key.equal(f.key); });
        if (field == fields_.end()) support("refuse_field")(type_, path.text(), key);
        if (field < fields_.begin() + static_cast<std::ptrdiff_t>(given_in_order))
            throw nb::type_error((path.text() + "." + field->name + " is given twice").c_str());
        read_field(*field, value, path, to);
    }
}

std::vector<const char*> RecordType::field_names() const {
    std::vector<const char*> names(fields_.size());
    std::ranges::transform(fields_, names.begin(), &Field::name);
    return names;
}

void RecordType::take(nb::kwargs& kwargs, void* to) const {
    for (const Field& field : fields_) {
        if (kwargs.contains(field.key)) read_field(field, kwargs.attr("pop")(field.key), {name_}, to);
    }
}

void define_choices(nb::module_& module, const char* name, std::span<const char* const> names) {
    nb::list values;
    for (const char* value : names) values.append(value);
    module.attr(name) = support("Literal")[nb::tuple(values)];
}

}  // namespace sulco::python
