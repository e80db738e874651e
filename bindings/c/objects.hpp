#pragma once
#include <concepts>
#include <memory>
#include <mutex>
#include <utility>

#include "boundary.hpp"
#include "sulco/core/bytes.hpp"

// What handles name. A handle is a slot and a generation in one registry, and never an address.
namespace sulco::c {

/// It stands alone, or is part of an owner: a terrain or a world. An owner and its parts share one lock.
class Object {
public:
    static constexpr const char* wanted = "an object";

    explicit Object(std::shared_ptr<Object> owner = {}) : owner_(std::move(owner)) {}
    virtual ~Object() = default;

    /// For messages: "a world".
    [[nodiscard]] virtual const char* kind() const = 0;
    /// Takes a part out of its owner.
    virtual void leave() {}

    [[nodiscard]] Object* owner() const { return owner_.get(); }
    [[nodiscard]] std::mutex& lock() { return owner_ ? owner_->mutex_ : mutex_; }

    sulco_handle handle = 0;  ///< 0 once it has been destroyed. Its lock guards it.

private:
    std::shared_ptr<Object> owner_;
    std::mutex mutex_;
};

/// An object that has snapshots.
class Saveable {
public:
    static constexpr const char* wanted = "a world, a terrain or sprung wheels";

    virtual void save(Bytes& snapshot) const = 0;
    virtual Result<> load(std::span<const std::byte> snapshot) = 0;

    Bytes scratch;  ///< Keeps its memory from one snapshot to the next.

protected:
    ~Saveable() = default;
};

/// Gives an object its handle. For a part, hold its owner.
sulco_handle enrol(const std::shared_ptr<Object>& object);

/// Makes the handles of an object and of its parts stale, and takes it out of its owner. Hold it.
void destroy(Object& object);

/// Refuses a null or stale handle.
std::shared_ptr<Object> find(sulco_handle handle, const char* name);

[[noreturn]] void refuse_handle(const char* name, const std::string& fault);

/// Refuses an object of another kind.
template <class Kind>
Kind& as(Object& object, const char* name) {
    auto* found = dynamic_cast<Kind*>(&object);
    if (!found) refuse_handle(name, std::string(object.kind()) + ", but must be " + Kind::wanted);
    return *found;
}

/// An object for the length of a call. No other thread can use it or destroy it meanwhile.
template <class Kind>
class Held {
public:
    Held(sulco_handle handle, const char* name)
        : object_(find(handle, name)), kind_(as<Kind>(*object_, name)), turn_(object_->lock()) {
        if (object_->handle != handle) refuse_handle(name, "stale: another thread has destroyed its object");
    }

    Kind* operator->() const { return &kind_; }
    Kind& operator*() const { return kind_; }

    /// Makes a part of it.
    template <std::derived_from<Object> Part>
    sulco_handle add(auto&&... arguments) const {
        return enrol(std::make_shared<Part>(std::shared_ptr<Kind>(object_, &kind_),
                                            std::forward<decltype(arguments)>(arguments)...));
    }

private:
    std::shared_ptr<Object> object_;
    Kind& kind_;
    std::scoped_lock<std::mutex> turn_;
};

}  // namespace sulco::c
