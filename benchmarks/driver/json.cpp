#include <nlohmann/json.hpp>

#include "driver/output.hpp"

namespace bench {
namespace {

using Json = nlohmann::ordered_json;

Json json_of(const Figure& figure) {
    return {{"measure", figure.label},
            {"unit", figure.unit},
            {"median", median(figure.samples)},
            {"quartiles", {quantile(figure.samples, 0.25), quantile(figure.samples, 0.75)}},
            {"samples", figure.samples}};
}

Json json_of(const Table& table) {
    Json rows = Json::array();
    for (const auto& cells : table.rows) {
        Json& row = rows.emplace_back();
        for (std::size_t i = 0; i < cells.size(); ++i) {
            std::visit([&](const auto& cell) { row[table.columns[i]] = cell; }, cells[i]);
        }
    }
    return rows;
}

Json json_of(const Section& section) {
    Json json{{"title", section.title},
              {"method", section.method},
              {"figures", Json::array()},
              {"tables", Json::array()},
              {"notes", section.notes}};
    for (const Figure& figure : section.figures) json["figures"].push_back(json_of(figure));
    for (const Table& table : section.tables) json["tables"].push_back(json_of(table));
    return json;
}

}  // namespace

std::string as_json(const Machine& machine, const std::vector<Section>& sections) {
    Json json{{"processor", machine.processor}, {"threads", machine.threads}, {"compiler", machine.compiler}};
    for (const Section& section : sections) json["benchmarks"][section.name] = json_of(section);
    return json.dump() + '\n';
}

}  // namespace bench
