#pragma once
/// @file
/// Whole files, in and out. Needs the standard library alone.

#include <filesystem>
#include <span>
#include <string_view>

#include "sulco/core/bytes.hpp"
#include "sulco/core/result.hpp"

namespace sulco {

/// The largest file that is read into memory: 1 GiB.
inline constexpr std::size_t max_file_bytes = std::size_t{1} << 30;

/// Text as the bytes that the readers take. It refers to the text, and does not copy it.
[[nodiscard]] inline std::span<const std::byte> bytes_of(std::string_view text) {
    return std::as_bytes(std::span(text.data(), text.size()));
}

/// All of a file, or of a pipe. One longer than `most_bytes` is refused.
Result<Bytes> read_file(const std::filesystem::path& path, std::size_t most_bytes = max_file_bytes);

/// Writes a file whole or not at all: after a failure or a signal, an earlier file of that name is as it was.
/// A link is written through. A stream is appended to.
Result<> write_file(const std::filesystem::path& path, std::span<const std::byte> bytes);

/// Writes text in the same way, as the bytes that it holds.
inline Result<> write_file(const std::filesystem::path& path, std::string_view text) {
    return write_file(path, bytes_of(text));
}

/// Whether a path is a pipe, a device or an open descriptor such as `/dev/stdout`, which writing cannot
/// erase.
[[nodiscard]] bool is_stream(const std::filesystem::path& path);

/// Whether two paths lead to one file, by any links. The file need not exist yet.
[[nodiscard]] bool is_same_file(const std::filesystem::path& first, const std::filesystem::path& second);

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/io/impl/files.hpp"
#endif
