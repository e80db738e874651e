#pragma once
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <valarray>
#include <variant>
#include <vector>

namespace bench {

/// One value for each lap. Arithmetic goes lap by lap, so a ratio is always of two laps that ran side by
/// side.
using Samples = std::valarray<double>;

/// The value below which a share of the samples lie.
inline double quantile(Samples samples, double share) {
    std::sort(std::begin(samples), std::end(samples));
    return samples[static_cast<std::size_t>(std::lround(share * static_cast<double>(samples.size() - 1)))];
}
inline double median(const Samples& samples) { return quantile(samples, 0.5); }

struct Figure {
    std::string label;
    Samples samples;
    std::string unit;
};

/// Results that are not timings with a spread.
struct Table {
    using Cell = std::variant<double, std::string>;
    std::vector<std::string> columns;
    std::vector<std::vector<Cell>> rows{};

    void remove_column(std::ptrdiff_t index) {
        columns.erase(columns.begin() + index);
        for (std::vector<Cell>& row : rows) row.erase(row.begin() + index);
    }
};

/// What one benchmark found.
struct Section {
    std::string name;
    std::string title;
    std::string method{};  ///< What a reader needs to know to judge the figures.
    std::vector<Figure> figures{};
    std::vector<Table> tables{};
    std::vector<std::string> notes{};

    void add(const std::string& label, const Samples& samples, const std::string& unit = "") {
        figures.push_back({label, samples, unit});
    }
};

}  // namespace bench
