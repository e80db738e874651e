#pragma once
#include <string>

#include "sulco/core/result.hpp"

namespace bridge {

using AnyFunction = void (*)();

/// A function of the shared library `lib<library>` that lies beside this one. That stays loaded.
sulco::Result<AnyFunction> neighbour_function(const std::string& library, const char* function);

}  // namespace bridge
