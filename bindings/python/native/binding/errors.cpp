#include "binding/errors.hpp"

namespace sulco::python {
namespace {

std::string complaint(const Path& path, nb::handle value, std::string_view allowed) {
    const nb::str shown(support("brief")(value));
    return path.text() + " is " + shown.c_str() + ", but must be " + std::string(allowed);
}

}  // namespace

std::string Path::text() const {
    if (!parent) return name ? name : "an argument";
    return parent->text() + (name ? std::string(".") + name : "[" + std::to_string(index) + "]");
}

void Path::wrong_type(nb::handle value, std::string_view allowed) const {
    throw nb::type_error(complaint(*this, value, allowed).c_str());
}

void Path::wrong_value(nb::handle value, std::string_view allowed) const {
    throw Refusal(complaint(*this, value, allowed));
}

nb::object support(const char* name) {
    // First called while the module is imported, so never by two threads at once.
    static const nb::handle module = nb::module_::import_("sulco._support").release();
    return module.attr(name);
}

}  // namespace sulco::python
