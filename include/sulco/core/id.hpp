#pragma once
#include <atomic>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

namespace sulco {

/// Names something that was added to an owner. `{}` is null. An id is invalid for any other owner, and after
/// removal even when its slot is used again. It can be the key of any map. `Tag` only keeps ids of different
/// kinds apart.
template <class Tag>
struct Id {
    std::uint32_t index = 0;       ///< Its slot in the owner.
    std::uint32_t generation = 0;  ///< Tells it from others that have had that slot. 0 is null.

    /// False for the null id. Only its owner knows whether it is still valid.
    explicit constexpr operator bool() const noexcept { return generation != 0; }
    // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 that an ordering is compared with.
    /// Orders by slot, then generation. It also has a `std::hash`.
    friend constexpr auto operator<=>(Id, Id) = default;
};

namespace detail {

/// Counts through the whole program, so that no two owners give out the same id. It is never 0, and no result
/// depends on it.
[[nodiscard]] inline std::uint32_t next_generation() {
    static std::atomic<std::uint32_t> count{0};
    const std::uint32_t generation = ++count;
    return generation != 0 ? generation : ++count;
}

/// Values under generational ids. The lowest free slot is always taken, so the order is reproducible.
template <class Tag, class Value>
class Slots {
public:
    Id<Tag> add(Value value) {
        while (first_free_ < size() && slots_[first_free_].value) ++first_free_;
        if (first_free_ == size()) slots_.emplace_back();
        Slot& slot = slots_[first_free_];
        slot.value.emplace(std::move(value));
        slot.generation = next_generation();
        return {first_free_, slot.generation};
    }

    bool remove(Id<Tag> id) {
        if (!find(id)) return false;
        slots_[id.index].value.reset();
        if (id.index < first_free_) first_free_ = id.index;
        return true;
    }

    /// Removes a value and returns it. The id must be current.
    Value extract(Id<Tag> id) {
        Value value = std::move(*find(id));
        remove(id);
        return value;
    }

    /// Undoes `extract`. The slot must be free.
    void put_back(Id<Tag> id, Value value) {
        slots_[id.index].value.emplace(std::move(value));
        slots_[id.index].generation = id.generation;
    }

    /// Null for a stale id.
    [[nodiscard]] Value* find(Id<Tag> id) { return is_current(id) ? at(id.index) : nullptr; }
    [[nodiscard]] const Value* find(Id<Tag> id) const { return is_current(id) ? at(id.index) : nullptr; }

    /// The number of slots, empty ones included.
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(slots_.size()); }

    /// Null for an empty slot.
    [[nodiscard]] Value* at(std::uint32_t index) { return value_in(slots_[index]); }
    [[nodiscard]] const Value* at(std::uint32_t index) const { return value_in(slots_[index]); }
    [[nodiscard]] Id<Tag> id_at(std::uint32_t index) const { return {index, slots_[index].generation}; }

    /// In slot order.
    [[nodiscard]] std::vector<Id<Tag>> ids() const {
        std::vector<Id<Tag>> all;
        for (std::uint32_t index = 0; index < size(); ++index) {
            if (at(index)) all.push_back(id_at(index));
        }
        return all;
    }

    /// Calls `visit(value)` on each value, in slot order.
    void for_each(auto&& visit) {
        for (Slot& slot : slots_) {
            if (slot.value) visit(*slot.value);
        }
    }
    void for_each(auto&& visit) const {
        for (const Slot& slot : slots_) {
            if (slot.value) visit(*slot.value);
        }
    }

private:
    struct Slot {
        std::optional<Value> value;
        std::uint32_t generation = 0;
    };

    static auto* value_in(auto& slot) { return slot.value ? &*slot.value : nullptr; }
    [[nodiscard]] bool is_current(Id<Tag> id) const {
        return id.index < size() && slots_[id.index].generation == id.generation;
    }

    std::vector<Slot> slots_;
    std::uint32_t first_free_ = 0;  ///< No slot before this one is free.
};

}  // namespace detail
}  // namespace sulco

template <class Tag>
struct std::hash<sulco::Id<Tag>> {
    std::size_t operator()(sulco::Id<Tag> id) const noexcept {
        return std::hash<std::uint64_t>()(std::uint64_t{id.generation} << 32 | id.index);
    }
};
