#pragma once
#include <algorithm>
#include <concepts>
#include <vector>

namespace sulco::detail {

/// Sorts like `std::sort`, with less code for every user to compile.
template <std::movable Item, std::predicate<const Item&, const Item&> Less>
void heap_sort(std::vector<Item>& items, const Less& less) {
    std::make_heap(items.begin(), items.end(), less);
    std::sort_heap(items.begin(), items.end(), less);
}

}  // namespace sulco::detail
