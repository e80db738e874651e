#pragma once
#include <algorithm>
#include <concepts>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "sulco/core/assert.hpp"
#include "sulco/core/bytes.hpp"
#include "sulco/core/checkpoint.hpp"
#include "sulco/core/detail/require.hpp"

namespace sulco::detail {

inline Error lost_checkpoint() {
    return {
        "the checkpoint has left the ring: newer ones or a rollback have pushed it out, the ring has been "
        "emptied, or it is another's"};
}

/// What has been added to some `Slots` and removed from them since a checkpoint.
template <class Tag, class Value>
class SlotChanges {
public:
    void added(Id<Tag> id) { changes_.push_back({id}); }

    /// A value that was also added since the checkpoint needs no undoing, so both changes are dropped.
    void removed(Id<Tag> id, Value value) {
        if (std::erase_if(changes_, [id](const Change& change) { return change.id == id; }) == 0)
            changes_.push_back({id, std::move(value)});
    }

    /// Latest first. It is then empty.
    void undo(const std::invocable<Id<Tag>> auto& take_out,
              const std::invocable<Id<Tag>, Value> auto& put_back) {
        for (; !changes_.empty(); changes_.pop_back()) {
            auto& [id, removed] = changes_.back();
            if (removed) {
                put_back(id, std::move(*removed));
            } else {
                take_out(id);
            }
        }
    }

    void clear() { changes_.clear(); }

private:
    struct Change {
        Id<Tag> id;
        std::optional<Value> removed{};
    };
    std::vector<Change> changes_;
};

/// An owner's latest checkpoints. A new one takes over the memory of the oldest.
template <class Checkpoint>
requires requires(Checkpoint checkpoint) {
    { checkpoint.bytes } -> std::same_as<Bytes&>;
}
class CheckpointRing {
public:
    /// It is then empty, and holds no memory.
    Result<> resize(std::size_t count) {
        Result<> valid =
            Require().within("the number of checkpoints", static_cast<double>(count), 1, 1e5).result();
        if (!valid) return valid;
        capacity_ = count;
        clear();
        return {};
    }

    void clear() {
        entries_ = std::vector<Entry>();
        first_ = count_ = reserved_bytes_ = 0;
    }

    /// @param fill Is given an earlier checkpoint to write over, with its `bytes` emptied.
    void push(CheckpointId id, const std::invocable<Checkpoint&> auto& fill) {
        entries_.resize(capacity_);
        if (count_ < capacity_) {
            ++count_;
        } else {
            first_ = (first_ + 1) % capacity_;
        }
        Entry& entry = at(count_ - 1);
        entry.id = id;
        Bytes& bytes = entry.checkpoint.bytes;
        bytes.clear();
        bytes.reserve(reserved_bytes_);
        fill(entry.checkpoint);
        // Sizes vary from step to step. With one capacity for all, each entry allocates once and then no
        // more.
        if (bytes.size() > reserved_bytes_) reserved_bytes_ = 2 * bytes.size();
    }

    // Both are null while the ring is empty.
    [[nodiscard]] Checkpoint* latest() { return count_ > 0 ? &at(count_ - 1).checkpoint : nullptr; }
    [[nodiscard]] Checkpoint* oldest() { return count_ > 0 ? &at(0).checkpoint : nullptr; }

    /// Null for one that it does not hold.
    [[nodiscard]] Checkpoint* find(CheckpointId id) {
        for (std::size_t i = count_; i-- > 0;) {
            if (at(i).id == id) return &at(i).checkpoint;
        }
        return nullptr;
    }

    /// Calls `undo` on each from the latest back to this one, which it holds, and drops those after it.
    void unwind(CheckpointId id, const std::invocable<Checkpoint&> auto& undo) {
        SULCO_ASSERT(find(id), "the checkpoint is in the ring");
        for (;; --count_) {
            undo(at(count_ - 1).checkpoint);
            if (at(count_ - 1).id == id) return;
        }
    }

private:
    struct Entry {
        CheckpointId id{};
        Checkpoint checkpoint{};
    };

    /// Counting from the oldest.
    Entry& at(std::size_t index) { return entries_[(first_ + index) % capacity_]; }

    std::vector<Entry> entries_;
    std::size_t capacity_ = usual_checkpoints;
    std::size_t first_ = 0, count_ = 0;
    std::size_t reserved_bytes_ = 0;  ///< In each entry.
};

}  // namespace sulco::detail
