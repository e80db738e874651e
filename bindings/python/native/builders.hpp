#pragma once
#include "binding/record.hpp"
#include "sulco/rover/description.hpp"

namespace sulco::python {

/// Adds a builder, whose arguments are the fields of its definition.
template <Record Def>
void builder(nb::module_& module, const std::string& name, Result<RoverDef> (*build)(const Def&),
             const char* doc) {
    module.def(
        name.c_str(),
        [build](const nb::args& args, const nb::kwargs& kwargs) {
            return take(build(from_arguments<Def>(args, kwargs)));
        },
        nb::sig(signature<Def>(("def " + name + "(").c_str(), ") -> sulco._core.RoverDef").c_str()),
        with_fields<Def>(doc).c_str());
}

}  // namespace sulco::python
