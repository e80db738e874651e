#pragma once
#include <algorithm>
#include <concepts>
#include <cstdint>
#include <exception>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "sulco/core/result.hpp"
#include "sulco/drag/checked.hpp"
#include "sulco/sulco.h"

// What every call does at the edge of the library: check its pointers, and turn a refusal into a status.
namespace sulco::c {

/// Thrown anywhere in a call, and caught by `guarded`.
struct Refusal {
    sulco_status status;
    std::string message;
};

[[noreturn]] inline void refuse(std::string message) {
    throw Refusal{SULCO_BAD_ARGUMENT, std::move(message)};
}

/// Keeps the message for `sulco_error`.
sulco_status fail(sulco_status status, std::string_view message) noexcept;

sulco_status guarded(const std::invocable auto& call) noexcept {
    try {
        call();
        return SULCO_OK;
    } catch (const Refusal& refusal) {
        return fail(refusal.status, refusal.message);
    } catch (const std::exception&) {
        return fail(SULCO_EXHAUSTED, "the system has no memory or thread left for this");
    }
}

template <class Value>
Value take(Result<Value> result) {
    if (!result) refuse(result.error().message);
    if constexpr (!std::is_void_v<Value>) return *std::move(result);
}

inline double take(const Checked<double>& result) {
    if (!result) refuse(result.error().message);
    return *result;
}

/// `value` must be from 0 to below `count`: an index, or one of an enum.
inline std::size_t below(std::int64_t value, std::size_t count, const char* name) {
    if (!std::cmp_less(value, count) || value < 0) {
        refuse(std::string(name) + " is " + std::to_string(value) + ", but must be 0 or more and below " +
               std::to_string(count));
    }
    return static_cast<std::size_t>(value);
}

template <class Struct>
concept Sized = requires(Struct value) {
    value.size;
};

/// What a pointer that must not be null points to, with the size that this release knows.
template <class Value>
Value& needed(Value* pointer, const char* name) {
    if (!pointer) refuse(std::string(name) + " is null");
    if constexpr (Sized<Value>) {
        if (pointer->size != sizeof(Value)) {
            refuse(std::string(name) + ".size is " + std::to_string(pointer->size) + ", but must be " +
                   std::to_string(sizeof(Value)) +
                   ": set it to the struct's sizeof, in this release's header");
        }
    }
    return *pointer;
}

template <Sized Def>
Def or_defaults(const Def* def, const char* name) {
    return def ? needed(def, name) : Def{};
}

/// An output that the caller may do without.
template <class Value>
class Optional {
public:
    Optional(Value* pointer, const char* name) : target_(pointer ? &needed(pointer, name) : nullptr) {}

    void set(const Value& value) const {
        if (target_) *target_ = value;
    }

private:
    Value* target_;
};

inline std::string_view text_of(const char* text, const char* name) { return &needed(text, name); }

template <class Item>
std::span<const Item> items_of(const Item* items, std::size_t count, std::size_t most, const char* name) {
    if (count > most) {
        refuse("there are " + std::to_string(count) + " " + name + ", but there must be at most " +
               std::to_string(most));
    }
    if (count > 0) needed(items, name);
    return {items, count};
}

inline void require_room(std::size_t capacity, std::size_t count) {
    if (capacity < count) {
        throw Refusal{SULCO_SMALL_BUFFER, "capacity is " + std::to_string(capacity) +
                                              ", but must be at least " + std::to_string(count)};
    }
}

/// The caller's buffer for a list.
template <class Item>
class Listing {
public:
    Listing(Item* buffer, std::size_t capacity, std::size_t* count)
        : buffer_(capacity > 0 ? &needed(buffer, "the buffer") : buffer),
          capacity_(capacity),
          count_(needed(count, "count")) {}

    void set(const auto& items, const auto& convert) const {
        count_ = std::size(items);
        if (!buffer_) return;
        require_room(capacity_, count_);
        std::transform(std::begin(items), std::end(items), buffer_, convert);
    }

private:
    Item* buffer_;
    std::size_t capacity_;
    std::size_t& count_;
};

}  // namespace sulco::c
