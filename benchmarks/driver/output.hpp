#pragma once
#include <string>
#include <vector>

#include "driver/section.hpp"

namespace bench {

/// What the figures were measured on.
struct Machine {
    std::string processor;
    unsigned threads;
    std::string compiler;
};
Machine this_machine();

/// Three significant figures, or more before the point.
std::string rounded(double value);

/// Tables that line up on a terminal, and are Markdown too.
std::string as_text(const Machine& machine);
std::string as_text(const Section& section);

std::string as_json(const Machine& machine, const std::vector<Section>& sections);

}  // namespace bench
