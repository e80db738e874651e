#pragma once
#include <concepts>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace sulco::detail {

/// Keeps objects that are no longer needed, so that a long drive stops allocating them. When it has none, it
/// makes a `Batch`.
template <std::default_initializable Object, std::size_t Batch = 1>
class Pool {
public:
    [[nodiscard]] std::unique_ptr<Object> take() {
        if (spare_.empty()) {
            made_ += Batch;
            if (made_ > spare_.capacity()) spare_.reserve(2 * made_);  // Giving back then never allocates.
            for (std::size_t i = 0; i < Batch; ++i) spare_.push_back(std::make_unique<Object>());
        }
        auto object = std::move(spare_.back());
        spare_.pop_back();
        return object;
    }
    void give(std::unique_ptr<Object>& object) {
        if (object) spare_.push_back(std::move(object));
    }
    [[nodiscard]] std::size_t made() const { return made_; }
    [[nodiscard]] std::size_t bytes() const {
        return made_ * sizeof(Object) + spare_.capacity() * sizeof(void*);
    }

private:
    std::vector<std::unique_ptr<Object>> spare_;
    std::size_t made_ = 0;
};

}  // namespace sulco::detail
