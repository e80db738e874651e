#pragma once
/// @file
/// Tables as spreadsheets save them. Needs the C and C++ libraries alone.

#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sulco/io/files.hpp"

namespace sulco {
namespace detail {
class TableCells;
}

inline constexpr std::size_t max_table_rows = 1'000'000;  ///< The most rows that a table may have.
inline constexpr std::size_t max_table_columns = 1'000;   ///< The most columns that a table may have.
/// The largest table's file: 128 MiB.
inline constexpr std::size_t max_table_bytes = std::size_t{128} << 20;

class Table;

/// Reads CSV and its kin, with at least one row under the header. `name` is what messages call the file.
Result<Table> parse_table(std::span<const std::byte> bytes, std::string_view name);

/// Reads a table as a spreadsheet saves it.
/// - Text may be UTF-8, UTF-16 or Windows-1252, with any line ends. No other encoding is guessed, since
///   guesses on short files are mostly wrong.
/// - The separator is found from the content: commas, semicolons, tabs, bars or runs of blanks, or Excel's
///   `sep=` line. Cells may be quoted.
/// - A title or notes above the header, empty rows, `# ` comments and a last row named `Total` are left out.
/// - Units may stand in the header, or in a row under it. Common metric and US units are converted.
/// - Numbers may be written as `0,5`, `1.200,5`, `1,200.5` or `1 200,5`. An empty cell, `n/a`, `NaN` and `-`
///   are not given, which is never 0.
///
/// What is ambiguous is an error: `1,234` in a file whose other numbers do not show its decimal mark, a bare
/// `sinkage` where `sinkage_m` is asked for, or a row with more or fewer cells than the header.
Result<Table> read_table(const std::filesystem::path& path);

/// Rows under a header, counted from 0. Columns are asked for by name, and found whatever their order, letter
/// case and punctuation: `rim_speed_m_s` finds "Rim speed (m/s)". Numbers come in the unit that is asked for,
/// so it finds "Rim speed (km/h)" too. A name without a unit asks for SI, or for a plain ratio.
class Table {
public:
    /// How many there are under the header.
    [[nodiscard]] std::size_t rows() const;

    /// The names as the file spells them.
    [[nodiscard]] const std::vector<std::string>& columns() const;

    /// Whether there is such a column, in any unit.
    [[nodiscard]] bool has(std::string_view column) const;

    /// Names the first of these columns that is missing, doubled or in a unit that cannot be converted.
    Result<> require(std::initializer_list<std::string_view> columns) const;

    /// The columns that are none of these. One with numbers whose name is a near miss of a column that the
    /// table lacks, such as `curvture` or `grouser_count` for `grousers`, is an error.
    Result<std::vector<std::string>> other_columns(std::span<const std::string_view> known) const;

    /// The line of the file on which a row starts, from 1.
    [[nodiscard]] std::size_t line(std::size_t row) const;

    /// `file:line`, to begin a message about a row.
    [[nodiscard]] std::string where(std::size_t row) const;

    /// The cell as it is written. Empty where `require` would refuse the column.
    [[nodiscard]] std::string_view text(std::size_t row, std::string_view column) const;

    /// Nothing where it is not given: an empty cell, `n/a`, or no such column.
    Result<std::optional<double>> optional_number(std::size_t row, std::string_view column) const;

    /// A number that must be given.
    Result<double> number(std::size_t row, std::string_view column) const;

    /// A whole column, of which every number must be given.
    Result<std::vector<double>> numbers(std::string_view column) const;

private:
    friend Result<Table> parse_table(std::span<const std::byte>, std::string_view);
    explicit Table(std::shared_ptr<const detail::TableCells> cells) : cells_(std::move(cells)) {}

    std::shared_ptr<const detail::TableCells> cells_;
};

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/io/impl/table.hpp"
#endif
