#pragma once
#include <string>

#include <nlohmann/json.hpp>

#include "frame/command.hpp"
#include "sulco/core/flags.hpp"

namespace cli {

/// Adds a remark to the key `notes`. People see it as it is, below the table; it may have several lines.
void note(Report& report, const std::string& text);

/// Sets the key `flags`, and adds a note on what each raised flag means.
void report_flags(Report& report, sulco::Flags flags);

/// The report as people read it. Units come from the keys' endings (`_m`, `_m_s`, `_nm`), and a list of
/// objects becomes a table with a row for each.
std::string as_table(const Report& report);

/// The report as one line of JSON. Bytes that are not UTF-8 are replaced.
std::string as_json(const Report& report);

/// The value times `scale`, or JSON's null.
inline Report or_null(const std::optional<double>& value, double scale = 1) {
    return value ? Report(scale * *value) : Report();
}

}  // namespace cli
