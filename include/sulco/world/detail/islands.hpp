#pragma once
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "sulco/collision/detail/contact_solver.hpp"
#include "sulco/world/detail/contacts.hpp"

namespace sulco::detail {

/// Rovers that touch or are linked, and so are solved together. It may be one rover and some obstacles.
struct Island {
    std::vector<std::uint32_t> rovers;  ///< Their slots, in order.
    std::vector<Touch*> touches;        ///< In the world's order, like the links.
    std::vector<WorldLink*> links;

    /// A rover's ports and treads are runs in the lists below.
    struct Member {
        std::size_t first_port = 0, ports = 0;
        std::size_t first_tread = 0, treads = 0;
    };

    // The memory of `IslandStep`.
    std::vector<Member> members;
    ContactSolver solver;
    /// Sorted. The solver's port `i + 1` is at `i`, here and in `port_loads`.
    std::vector<ShapeKey> port_keys;
    std::vector<StiffLoad> port_loads;
    std::vector<ColliderState> treads;  ///< Of wheels on obstacles.
    std::vector<NewtonScratch> tread_scratch;
    std::vector<Touch*> tread_touches;
    std::vector<StiffLoad> loads;

    /// With room for a few rovers that touch.
    Island() {
        constexpr std::size_t usual = 24;
        const auto reserve = [](auto&... lists) { (lists.reserve(usual), ...); };
        reserve(rovers, touches, links, members, port_loads, treads, tread_scratch, tread_touches, loads);
        port_keys.reserve(2 * usual);
        solver.reserve(usual);
    }
};

/// Sorts the rovers that are awake into islands, by union-find. The order of everything follows from the
/// slots.
class Islands {
public:
    /// @param count Of the islands that need no allocation when they first form.
    void reserve(std::size_t slots, std::size_t count) {
        if (islands_.size() < count) islands_.resize(count);
        leaders_.resize(slots);
        islands_of_.resize(slots, none);
    }

    /// No sleeper touches a rover that is awake, or is linked to one.
    template <Scalar Real>
    void form(Contacts& contacts, const Vehicles<Real>& vehicles) {
        std::ranges::fill(islands_of_, none);
        count_ = 0;
        if (contacts.touches.empty() && contacts.links.empty()) return;
        const auto for_each_tie = [&](const auto& visit) {
            for (Touch& touch : contacts.touches)
                visit(touch.shapes[0].rover, touch.shapes[1].rover, &touch, &Island::touches);
            for (WorldLink& link : contacts.links) {
                const auto [first, second] = std::minmax(link.ends[0].rover, link.ends[1].rover);
                if (!link.law.broken) visit(first, second, &link, &Island::links);
            }
        };
        for (std::uint32_t slot = 0; slot < leaders_.size(); ++slot) leaders_[slot] = slot;
        for_each_tie([&](std::uint32_t first, std::uint32_t second, auto* /*tie*/, auto /*list*/) {
            if (second != no_rover) join(first, second);
        });
        for_each_tie([&](std::uint32_t first, std::uint32_t /*second*/, auto* tie, auto list) {
            if (!vehicles.at(first)->asleep()) (island_led_by(leader_of(first)).*list).push_back(tie);
        });
        for (std::uint32_t slot = 0; slot < leaders_.size(); ++slot) {
            islands_of_[slot] = islands_of_[leader_of(slot)];
            if (Island* island = of(slot)) island->rovers.push_back(slot);
        }
    }

    [[nodiscard]] std::span<const Island> formed() const { return std::span(islands_).first(count_); }

    /// Null for a rover that is alone, or asleep.
    [[nodiscard]] Island* of(std::uint32_t slot) {
        return islands_of_[slot] == none ? nullptr : &islands_[islands_of_[slot]];
    }

private:
    static constexpr std::uint32_t none = no_rover;

    std::uint32_t leader_of(std::uint32_t slot) {
        while (leaders_[slot] != slot) slot = leaders_[slot] = leaders_[leaders_[slot]];
        return slot;
    }

    void join(std::uint32_t first, std::uint32_t second) {
        const std::uint32_t a = leader_of(first), b = leader_of(second);
        leaders_[std::max(a, b)] = std::min(a, b);
    }

    Island& island_led_by(std::uint32_t leader) {
        if (Island* known = of(leader)) return *known;
        if (count_ == islands_.size()) islands_.emplace_back();
        islands_of_[leader] = count_;
        Island& island = islands_[count_++];
        island.rovers.clear();
        island.touches.clear();
        island.links.clear();
        return island;
    }

    std::vector<std::uint32_t> leaders_;
    std::vector<std::uint32_t> islands_of_;
    std::vector<Island> islands_;  ///< Those past `count_` keep their memory.
    std::uint32_t count_ = 0;
};

}  // namespace sulco::detail
