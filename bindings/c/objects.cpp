// The registry, and the calls that take any handle.
#include "objects.hpp"

#include <array>
#include <vector>

#include "sulco/core/detail/snapshot.hpp"
#include "sulco/core/id.hpp"
#include "sulco/core/version.hpp"

namespace sulco::c {
namespace {

/// Its mutex is taken after an object's, and nothing is called or destroyed under it.
struct Registry {
    std::mutex mutex;
    detail::Slots<Object, std::shared_ptr<Object>> slots;
};

/// Never destroyed, since a runtime's finalisers may call in while the process ends.
Registry& registry() {
    static auto* const one = new Registry;
    return *one;
}

Id<Object> id_of(sulco_handle handle) {
    return {static_cast<std::uint32_t>(handle), static_cast<std::uint32_t>(handle >> 32)};
}

/// The parts first.
std::vector<std::shared_ptr<Object>> family_of(const Object& object) {
    const std::scoped_lock lock(registry().mutex);
    std::vector<std::shared_ptr<Object>> family;
    if (!object.owner()) {
        registry().slots.for_each([&](const std::shared_ptr<Object>& other) {
            if (other->owner() == &object) family.push_back(other);
        });
    }
    family.push_back(*registry().slots.find(id_of(object.handle)));
    return family;
}

thread_local std::array<char, 512> latest_error{};

}  // namespace

sulco_status fail(sulco_status status, std::string_view message) noexcept {
    std::size_t length = std::min(message.size(), latest_error.size() - 1);
    while (length > 0 && length < message.size() && (message[length] & 0xC0) == 0x80) --length;  // UTF-8
    message.copy(latest_error.data(), length);
    latest_error[length] = '\0';
    return status;
}

void refuse_handle(const char* name, const std::string& fault) {
    throw Refusal{SULCO_BAD_HANDLE, std::string("the handle \"") + name + "\" is " + fault};
}

sulco_handle enrol(const std::shared_ptr<Object>& object) {
    const std::scoped_lock lock(registry().mutex);
    const Id<Object> id = registry().slots.add(object);
    return object->handle = sulco_handle{id.generation} << 32 | id.index;
}

void destroy(Object& object) {
    for (const std::shared_ptr<Object>& member : family_of(object)) {
        if (member->handle == 0) continue;  // It went with an earlier one.
        member->leave();
        const std::scoped_lock lock(registry().mutex);
        registry().slots.remove(id_of(std::exchange(member->handle, 0)));
    }
}

std::shared_ptr<Object> find(sulco_handle handle, const char* name) {
    const std::scoped_lock lock(registry().mutex);
    if (const auto* object = registry().slots.find(id_of(handle))) return *object;
    refuse_handle(name, handle == 0 ? "null" : "stale: its object has gone, or there never was one");
}

}  // namespace sulco::c

using namespace sulco;
using namespace sulco::c;

uint32_t sulco_version() {
    return 10000 * SULCO_VERSION_MAJOR + 100 * SULCO_VERSION_MINOR + SULCO_VERSION_PATCH;
}

const char* sulco_error() { return latest_error.data(); }

sulco_status sulco_destroy(sulco_handle object) {
    return guarded([&] { destroy(*Held<Object>(object, "object")); });
}

sulco_status sulco_save(sulco_handle object, uint8_t bytes[], size_t capacity, size_t* count) {
    return guarded([&] {
        const Held<Saveable> held(object, "object");
        const Listing out(bytes, capacity, count);
        held->save(held->scratch);
        out.set(held->scratch, [](std::byte byte) { return std::to_integer<uint8_t>(byte); });
    });
}

sulco_status sulco_load(sulco_handle object, const uint8_t bytes[], size_t count) {
    return guarded([&] {
        const Held<Saveable> held(object, "object");
        take(held->load(std::as_bytes(items_of(bytes, count, PTRDIFF_MAX, "bytes"))));
    });
}

sulco_status sulco_state_hash(sulco_handle object, uint64_t* hash) {
    return guarded([&] {
        const Held<Saveable> held(object, "object");
        held->save(held->scratch);
        needed(hash, "hash") = detail::checksum_of(held->scratch);
    });
}
