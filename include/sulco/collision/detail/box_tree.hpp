#pragma once
#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "sulco/terrain/detail/shape/triangle_tree.hpp"

namespace sulco::detail {

[[nodiscard]] inline bool intersect(const Bounds& a, const Bounds& b) {
    const Vec3 excess = glm::abs(a.centre - b.centre) - a.half - b.half;
    return excess.x <= 0 && excess.y <= 0 && excess.z <= 0;
}

[[nodiscard]] inline Bounds merged(const Bounds& a, const Bounds& b) {
    return Bounds::between(glm::min(a.lowest(), b.lowest()), glm::max(a.highest(), b.highest()));
}

/// All that a box covers along `travel`, and `margin` more [m].
[[nodiscard]] inline Bounds swept(const Bounds& bounds, const Vec3& travel, double margin) {
    return {bounds.centre + travel / 2.0, bounds.half + glm::abs(travel) / 2.0 + margin};
}

/// The broad phase: a tree of boxes, each of which halves those under it. Branches that hold no layer that is
/// asked for are passed over, so a fleet that ignores itself may stand in one place.
class BoxTree {
public:
    struct Leaf {
        Bounds bounds;
        std::uint32_t layers = 0;
        std::uint32_t index = 0;  ///< The caller's.
    };

    void reserve(std::size_t leaves) {
        if (leaves_.capacity() >= leaves) return;
        leaves_.reserve(2 * leaves);
        branches_.reserve(2 * leaves);
    }

    void clear() { leaves_.clear(); }
    void add(const Leaf& leaf) { leaves_.push_back(leaf); }

    /// After the last `add`.
    void build() {
        branches_.resize(leaves_.size());
        split(0, leaves_.size());
    }

    /// Calls `visit(index)` for each leaf that overlaps the bounds and has one of these layers, in no fixed
    /// order.
    void query(const Bounds& bounds, std::uint32_t layers,
               const std::invocable<std::uint32_t> auto& visit) const {
        descend(0, leaves_.size(), bounds, layers, visit);
    }

private:
    /// The branch over a run of two leaves or more is stored at the run's middle, which no other run shares.
    [[nodiscard]] const Leaf& node(std::size_t begin, std::size_t end) const {
        return end - begin == 1 ? leaves_[begin] : branches_[(begin + end) / 2];
    }

    void split(std::size_t begin, std::size_t end) {
        if (end - begin < 2) return;
        const std::span run = std::span(leaves_).subspan(begin, end - begin);
        Vec3 lowest = run.front().bounds.centre, highest = lowest;
        for (const Leaf& leaf : run) {
            lowest = glm::min(lowest, leaf.bounds.centre);
            highest = glm::max(highest, leaf.bounds.centre);
        }
        const Vec3 spread = highest - lowest;
        const int axis = spread.x >= std::max(spread.y, spread.z) ? 0 : spread.y >= spread.z ? 1 : 2;
        const std::size_t middle = (begin + end) / 2;
        std::nth_element(
            run.begin(), run.begin() + static_cast<std::ptrdiff_t>(middle - begin), run.end(),
            [axis](const Leaf& a, const Leaf& b) { return a.bounds.centre[axis] < b.bounds.centre[axis]; });
        split(begin, middle);
        split(middle, end);
        const Leaf &left = node(begin, middle), &right = node(middle, end);
        branches_[middle] = {merged(left.bounds, right.bounds), left.layers | right.layers};
    }

    void descend(std::size_t begin, std::size_t end, const Bounds& bounds, std::uint32_t layers,
                 const auto& visit) const {
        if (begin == end) return;
        const Leaf& here = node(begin, end);
        if ((here.layers & layers) == 0 || !intersect(here.bounds, bounds)) return;
        if (end - begin == 1) return visit(here.index);
        descend(begin, (begin + end) / 2, bounds, layers, visit);
        descend((begin + end) / 2, end, bounds, layers, visit);
    }

    std::vector<Leaf> leaves_;
    std::vector<Leaf> branches_;
};

}  // namespace sulco::detail
