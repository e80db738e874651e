#pragma once
// Damages a real snapshot behind its checksum, where the checks of its content are.
#include <cstring>

#include "fuzz.hpp"
#include "sulco/core/detail/snapshot.hpp"

/// Reads the input as edits of 11 bytes each: where, how many bytes to overwrite, and with what. A count of 0
/// cuts the content there. So no seed goes stale when the format grows.
inline sulco::Bytes edited(sulco::detail::SnapshotKind kind, const sulco::Bytes& snapshot,
                           std::span<const std::byte> input) {
    const auto original = sulco::detail::unseal(kind, snapshot)->payload;
    sulco::Bytes payload(original.begin(), original.end());
    for (; input.size() >= 11 && !payload.empty(); input = input.subspan(11)) {
        sulco::detail::ByteReader edit(input);
        const std::size_t at = edit.read<std::uint16_t>() % payload.size();
        const std::size_t count = edit.read<std::uint8_t>() % 9;
        std::memcpy(&payload[at], &input[3], std::min(count, payload.size() - at));
        if (count == 0) payload.resize(at);
    }
    sulco::Bytes sealed;
    sulco::detail::seal(kind, sealed, [&](sulco::detail::ByteWriter& out) {
        for (const std::byte byte : payload) out.write(std::to_integer<std::uint8_t>(byte));
    });
    return sealed;
}

/// Restores `original` in a terrain or a world, then offers it an edited copy. A refusal must change nothing.
template <class Owner>
requires requires(Owner owner) { owner.load(owner.save()); }
bool loads_edited(Owner& owner, sulco::detail::SnapshotKind kind, const sulco::Bytes& original,
                  std::span<const std::byte> input) {
    expect(original.size() <= 0x10000, "a snapshot that edits can reach all of");
    expect(static_cast<bool>(owner.load(original)), "a whole snapshot loads");
    if (owner.load(edited(kind, original, input))) return true;
    expect(owner.save() == original, "a refused snapshot changes nothing");
    return false;
}
