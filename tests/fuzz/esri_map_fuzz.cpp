#include "sulco/io/esri_map.hpp"
#include "sulco/io/files.hpp"

#include "fuzz.hpp"
#include "sulco/core/detail/hash.hpp"

void fuzz(std::span<const std::byte> input) {
    const auto map = sulco::parse_esri_map(input, "input", options_for(input));
    expect_sound(map);
    if (!map) return;
    const auto again =
        sulco::parse_esri_map(sulco::bytes_of(*sulco::format_esri_map(*map)), "input", {.size = map->size});
    expect(again && sulco::detail::hash_of(std::as_bytes(std::span(again->heights))) ==
                        sulco::detail::hash_of(std::as_bytes(std::span(map->heights))),
           "what is written reads back");
}
