#include <algorithm>
#include <cmath>
#include <iomanip>
#include <sstream>
#include <utility>

#include "driver/output.hpp"

namespace bench {
namespace {

std::string text_of(const Table::Cell& cell) {
    const double* number = std::get_if<double>(&cell);
    return number ? rounded(*number) : std::get<std::string>(cell);
}

std::size_t letters_in(const std::string& utf8) {
    return static_cast<std::size_t>(
        std::ranges::count_if(utf8, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

std::string text_of(const Table& table) {
    std::vector<std::size_t> widths(table.columns.size());
    std::ranges::transform(table.columns, widths.begin(), letters_in);
    for (const auto& row : table.rows) {
        for (std::size_t i = 0; i < row.size(); ++i)
            widths[i] = std::max(widths[i], letters_in(text_of(row[i])));
    }
    const auto line = [&widths](const std::vector<Table::Cell>& cells, char padding = ' ') {
        std::string text = "|";
        for (std::size_t i = 0; i < widths.size(); ++i) {
            const std::string cell = i < cells.size() ? text_of(cells[i]) : "";
            text += ' ' + cell + std::string(widths[i] - letters_in(cell), padding) + " |";
        }
        return text + '\n';
    };
    std::string text = line({table.columns.begin(), table.columns.end()}) + line({}, '-');
    for (const auto& row : table.rows) text += line(row);
    return text;
}

/// Half the distance between the quartiles.
std::string spread_of(const Samples& samples) {
    const double range = quantile(samples, 0.75) - quantile(samples, 0.25);
    const double percent = std::round(50 * range / std::abs(median(samples)));
    return std::isfinite(percent) && percent > 0 ? " ±" + rounded(percent) + '%' : "";
}

Table table_of(const std::vector<Figure>& figures) {
    Table table{{"Measure", "Median"}};
    for (const auto& [label, samples, unit] : figures) {
        const bool is_symbol = unit.empty() || unit == "×" || unit == "%";
        table.rows.push_back(
            {label, rounded(median(samples)) + (is_symbol ? "" : " ") + unit + spread_of(samples)});
    }
    return table;
}

std::string wrapped(const std::string& paragraph) {
    constexpr std::size_t width = 110;
    std::istringstream words(paragraph);
    std::string text, line;
    for (std::string word; words >> word; line += (line.empty() ? "" : " ") + word) {
        if (letters_in(line + word) >= width) text += std::exchange(line, "") + '\n';
    }
    return text + line + '\n';
}

}  // namespace

std::string rounded(double value) {
    const bool is_whole = !std::isfinite(value) || value == std::round(value);
    const int decimals = is_whole ? 0 : 2 - static_cast<int>(std::floor(std::log10(std::abs(value))));
    std::ostringstream text;
    text << std::fixed << std::setprecision(std::clamp(decimals, 0, 4)) << value;
    return text.str();
}

std::string as_text(const Machine& machine) {
    return machine.processor + ", " + std::to_string(machine.threads) + " threads; " + machine.compiler +
           ".\n";
}

std::string as_text(const Section& section) {
    std::string text = "\n### " + section.name + ": " + section.title + '\n';
    if (!section.method.empty()) text += '\n' + wrapped(section.method);
    if (!section.figures.empty()) text += '\n' + text_of(table_of(section.figures));
    for (const Table& table : section.tables) text += '\n' + text_of(table);
    for (const std::string& note : section.notes) text += '\n' + note + '\n';
    return text;
}

}  // namespace bench
