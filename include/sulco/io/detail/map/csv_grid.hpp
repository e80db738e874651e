#pragma once
// Finds the grid of heights among the records of a CSV file.
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sulco/io/detail/map/map_builder.hpp"
#include "sulco/io/detail/table/records.hpp"
#include "sulco/io/detail/text/encoding.hpp"

namespace sulco::detail {

/// Where the heights lie among a text's records.
struct GridExtent {
    std::size_t first_line = 0;
    std::size_t rows = 0;
    std::size_t first_column = max_map_side;  ///< Columns that are empty from top to bottom are left out.
    std::size_t end_column = 0;
    Decimals decimals{};
};

/// A title may hold a number and a row of heights a slip of the pen, so the majority decides. A draw goes to
/// the heights, where the text is then an error and no row is lost.
[[nodiscard]] inline bool is_row_of_heights(const Record& record) {
    const auto is_text = [](const std::string& cell) { return !is_not_given(cell) && !is_number(cell); };
    const auto texts =
        static_cast<std::size_t>(std::count_if(record.cells.begin(), record.cells.end(), is_text));
    return record.filled() > 0 && 2 * texts <= record.filled();
}

[[nodiscard]] inline bool names_coordinates(const Record& record) {
    return record.filled() == 3 && is_one_of(record.cells[0], {"x", "y", "lon", "lat", "longitude",
                                                               "latitude", "easting", "northing"});
}

/// An empty corner before evenly rising numbers is how pandas and people label a grid's columns.
[[nodiscard]] inline bool labels_columns(const Record& record) {
    if (record.filled() < 2 || !record.cells[0].empty()) return false;
    std::vector<double> labels;
    for (std::size_t i = 1; i <= record.filled(); ++i) {
        const auto label = Decimals().read(record.cells[i]);
        if (!label) return false;
        labels.push_back(*label);
    }
    const double step = labels[1] - labels[0];
    const auto uneven = [&](double before, double after) {
        return std::abs(after - before - step) > 1e-6 * step;
    };
    return step > 0 && std::adjacent_find(labels.begin(), labels.end(), uneven) == labels.end();
}

[[nodiscard]] inline bool is_count(const std::string& cell, std::size_t count) {
    return parse_with_mark(cell, '.') == double(count) || parse_with_mark(cell, ',') == double(count);
}

/// Whether the cells from `first` on are 0, 1, 2 and so on, as pandas numbers columns.
[[nodiscard]] inline bool counts_columns(const Record& record, std::size_t first) {
    const std::size_t labels = record.filled();
    for (std::size_t i = 0; i < labels; ++i)
        if (first + i >= record.cells.size() || !is_count(record.cells[first + i], i)) return false;
    return labels >= 2;
}

/// Moves to the next row that holds anything.
inline bool next_filled(RecordReader& reader, Record& record) {
    while (reader.next(record))
        if (!record.comment && record.filled() > 0) return true;
    return false;
}

/// A row of 0, 1, 2 is heights, of a ramp, only if the next two rows lead up to it and spell numbers as it
/// does.
[[nodiscard]] inline bool is_pandas_header(RecordReader reader, const Record& record) {
    Record second, third;
    if (!counts_columns(record, 0) || !next_filled(reader, second) || !next_filled(reader, third))
        return false;
    for (std::size_t i = 0; i < std::min({record.cells.size(), second.cells.size(), third.cells.size()});
         ++i) {
        const auto next_row = Decimals().read(second.cells[i]), row_after = Decimals().read(third.cells[i]);
        if (second.cells[i].ends_with(".0") && record.cells[i] == std::to_string(i)) return true;
        if (next_row && row_after && std::abs(2 * *next_row - *row_after - double(i)) > 0.25) return true;
    }
    return false;
}

/// Whether the first column numbers the rows from this one on, as pandas does from 0 and R from 1.
[[nodiscard]] inline bool counts_rows(RecordReader reader, Record record) {
    std::size_t index = is_count(record.cells[0], 1) ? 1 : 0;
    do {
        if (!is_count(record.cells[0], index++)) return false;
    } while (next_filled(reader, record));
    return true;
}

/// Without a header, such a column is labels only if there are four or more and most lie well off the slope
/// of the two heights beside them.
[[nodiscard]] inline bool is_apart_from_heights(RecordReader reader, Record record) {
    std::size_t rows = 0, apart = 0;
    do {
        if (record.cells.size() < 3) return false;
        const auto label = Decimals().read(record.cells[0]), first = Decimals().read(record.cells[1]),
                   second = Decimals().read(record.cells[2]);
        ++rows;
        if (label && first && second && std::abs(*label - *first) > 3 * std::abs(*second - *first) + 0.25)
            ++apart;
    } while (next_filled(reader, record));
    return rows >= 4 && 2 * apart > rows;
}

/// Whether two columns hold the x and y of a lattice, as GDAL exports one without a header: no pair comes
/// twice, and the pairs fill most of it. The first rows are enough to tell.
[[nodiscard]] inline bool lists_lattice(RecordReader reader, Record record, std::size_t x_column) {
    std::set<std::string> xs, ys;
    std::set<std::pair<std::string, std::string>> points;
    do {
        const std::string &x = record.cells[x_column], &y = record.cells[x_column + 1];
        if (!points.emplace(x, y).second) return false;
        xs.insert(x);
        ys.insert(y);
    } while (points.size() < 100'000 && next_filled(reader, record));
    const bool large_enough = points.size() >= 8 && xs.size() >= 3 && ys.size() >= 3;
    return large_enough && xs.size() * ys.size() / 2 < points.size();
}

[[nodiscard]] inline Error list_of_points(std::string_view name, std::size_t line) {
    return error_at(name, line, "begins a list of points, but a map must be a grid of heights");
}

/// Moves to the first row of heights, past any titles and header. Returns the number of columns of labels.
inline Result<std::size_t> find_grid(RecordReader& reader, Record& record, std::string_view name) {
    bool under_empty_corner = false;
    while (next_filled(reader, record)) {
        if (names_coordinates(record)) return list_of_points(name, record.line);
        const bool empty_corner = record.cells[0].empty() && !record.cells[1].empty();
        if (!is_row_of_heights(record) || is_pandas_header(reader, record)) {
            under_empty_corner = empty_corner;
            continue;
        }
        RecordReader below = reader;
        if (Record next; empty_corner && counts_columns(record, 1) && next_filled(below, next) &&
                         counts_rows(below, next)) {
            under_empty_corner = true;
            continue;
        }
        return std::size_t{counts_rows(reader, record) &&
                           (under_empty_corner || is_apart_from_heights(reader, record))};
    }
    if (const auto read = reader.status(name); !read) return read.error();
    return error_in(name, "has no rows of heights");
}

inline Result<GridExtent> measure_grid(RecordReader reader, std::string_view name) {
    Record record;
    const auto label_columns = find_grid(reader, record, name);
    if (!label_columns) return label_columns.error();
    const RecordReader below_first = reader;
    const Record first = record;
    const std::size_t cells = first.cells.size();
    GridExtent grid{.first_line = record.line, .decimals = Decimals(reader.separator() != ';')};
    std::size_t empty_line = 0;
    do {
        if (record.comment) continue;
        if (record.filled() == 0) {
            empty_line = record.line;
            continue;
        }
        if (empty_line != 0)
            return error_at(name, empty_line,
                            "is an empty row inside the grid; delete it, or write NaN for holes");
        if (record.cells.size() != cells) {
            return error_at(name, record.line,
                            "has " + std::to_string(record.cells.size()) + " cells, but line " +
                                std::to_string(grid.first_line) + " has " + std::to_string(cells));
        }
        for (std::size_t i = *label_columns; i < cells; ++i) {
            if (record.cells[i].empty()) continue;
            grid.decimals.learn(record.cells[i]);
            grid.first_column = std::min(grid.first_column, i);
            grid.end_column = std::max(grid.end_column, i + 1);
        }
        ++grid.rows;
    } while (reader.next(record));
    if (const auto read = reader.status(name); !read) return read.error();
    if (grid.end_column == 0) return error_in(name, "has no rows of heights");
    if (labels_columns(first) && grid.first_column == 0)
        return error_at(name, grid.first_line,
                        "seems to label the columns; delete the labels, or write NaN in the corner");
    if (grid.end_column - grid.first_column == 3 && lists_lattice(below_first, first, grid.first_column))
        return list_of_points(name, grid.first_line);
    return grid;
}

}  // namespace sulco::detail
