#pragma once
#include "sulco/io/detail/text/paths.hpp"

// The program's text is UTF-8. On Windows, a path that is made straight from a string takes it for another
// code.
namespace cli {

using sulco::detail::name_of;
using sulco::detail::path_of;

}  // namespace cli
