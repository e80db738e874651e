#pragma once
/// @file
/// Writes CSV. Needs the standard library alone.

#include <string>
#include <string_view>

#include "sulco/io/detail/text/text.hpp"
#include "sulco/io/numbers.hpp"

namespace sulco {

/// Builds the text of a CSV file cell by cell, for `write_file`.
class CsvWriter {
public:
    /// Adds text, quoted as needed. What a spreadsheet would run as a formula gets an apostrophe before it.
    CsvWriter& cell(std::string_view text) {
        const bool formula = detail::trimmed(text).find_first_of("=+-@") == 0;
        std::string written = (formula ? "'" : "") + std::string(text);
        if (formula || text.starts_with('#') || text.find_first_of(",;|\"\t\r\n") != text.npos) {
            detail::replace_all(written, "\"", "\"\"");
            written = '"' + written + '"';
        }
        return append(written);
    }

    /// Adds a number, with the digits that read back exactly. One that is not finite leaves the cell empty.
    CsvWriter& cell(double value) { return append(detail::is_finite(value) ? format_number(value) : ""); }

    /// The next cell starts a new row.
    CsvWriter& end_row() {
        text_ += '\n';
        in_row_ = false;
        return *this;
    }

    /// All that has been written, in UTF-8.
    [[nodiscard]] const std::string& text() const { return text_; }

private:
    CsvWriter& append(std::string_view written) {
        if (in_row_) text_ += ',';
        text_ += written;
        in_row_ = true;
        return *this;
    }

    std::string text_;
    bool in_row_ = false;
};

}  // namespace sulco
