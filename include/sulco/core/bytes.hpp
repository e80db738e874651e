#pragma once
#include <cstddef>
#include <vector>

namespace sulco {

/// A snapshot, or the content of a file.
using Bytes = std::vector<std::byte>;

}  // namespace sulco
