#pragma once
// Where a glTF file keeps its buffers.
#include <algorithm>
#include <charconv>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "sulco/io/detail/text/paths.hpp"
#include "sulco/io/detail/text/text.hpp"

namespace sulco::detail {

/// With its escapes, such as `%20`, decoded.
[[nodiscard]] inline std::filesystem::path path_of_uri(std::string_view uri) {
    std::string plain;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        unsigned char code = 0;
        const char* digits = uri.data() + i + 1;
        const bool escaped = uri[i] == '%' && i + 2 < uri.size() &&
                             std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
        plain += escaped ? char(code) : uri[i];
        if (escaped) i += 2;
    }
    return path_of(plain);
}

/// A buffer's URI as a path below its glTF's folder. Nothing if it leads elsewhere, or is not a `.bin`.
[[nodiscard]] inline std::optional<std::filesystem::path> buffer_path(std::string_view uri) {
    const std::filesystem::path written = path_of_uri(uri);
    const std::string name = name_of(written);
    std::filesystem::path path = written.lexically_normal();
    if (!is_one_of(extension_of(name), {"bin", "glbin", "glbuf"}) || path.has_root_path() ||
        *path.begin() == ".." || std::ranges::any_of(name, is_control))
        return std::nullopt;
    return path;
}

}  // namespace sulco::detail
