#pragma once
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

namespace sulco::detail {

/// The algorithm XXH64 with a seed of 0, so `xxhsum -H1` gives the same. It takes 32 bytes at a time, since a
/// game with rollback checksums every rut in every frame.
[[nodiscard]] inline std::uint64_t hash_of(std::span<const std::byte> bytes) {
    using Word = std::uint64_t;
    constexpr Word p1 = 0x9e37'79b1'85eb'ca87, p2 = 0xc2b2'ae3d'27d4'eb4f, p3 = 0x1656'67b1'9e37'79f9,
                   p4 = 0x85eb'ca77'c2b2'ae63, p5 = 0x27d4'eb2f'1656'67c5;
    const Word length = bytes.size();
    const auto take = [&bytes](std::size_t size) {
        Word word = 0;
        std::memcpy(&word, bytes.data(), size);
        bytes = bytes.subspan(size);
        return word;
    };
    const auto stir = [](Word lane, Word word) { return std::rotl(lane + word * p2, 31) * p1; };

    Word hash = p5;
    if (length >= 32) {
        std::array<Word, 4> lanes{p1 + p2, p2, 0, 0 - p1};
        while (bytes.size() >= 32) {
            lanes = {stir(lanes[0], take(8)), stir(lanes[1], take(8)), stir(lanes[2], take(8)),
                     stir(lanes[3], take(8))};
        }
        hash = std::rotl(lanes[0], 1) + std::rotl(lanes[1], 7) + std::rotl(lanes[2], 12) +
               std::rotl(lanes[3], 18);
        for (const Word lane : lanes) hash = (hash ^ stir(0, lane)) * p1 + p4;
    }
    hash += length;
    while (bytes.size() >= 8) hash = std::rotl(hash ^ stir(0, take(8)), 27) * p1 + p4;
    if (bytes.size() >= 4) hash = std::rotl(hash ^ take(4) * p1, 23) * p2 + p3;
    while (!bytes.empty()) hash = std::rotl(hash ^ take(1) * p5, 11) * p1;

    hash = (hash ^ hash >> 33) * p2;
    hash = (hash ^ hash >> 29) * p3;
    return hash ^ hash >> 32;
}

}  // namespace sulco::detail
