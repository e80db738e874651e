#pragma once
#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "sulco/coupling/detail/depenetration.hpp"
#include "sulco/soil/detail/carcass.hpp"
#include "sulco/world/detail/contacts.hpp"

namespace sulco::detail {

/// Finds what may touch in a step, and wakes the sleepers that it reaches.
///
/// A rover that is woken or struck may go on to touch others. So the search is made in rounds, each of which
/// takes up again the rovers that the last one disturbed.
template <Scalar Real>
class ContactFinder {
public:
    /// What lasts between steps only so that they allocate nothing.
    struct Scratch {
        struct Rover {
            bool disturbed = false;
            bool placed = false;
            double impact_margin = 0;  ///< How far an impact may carry it beyond its own travel [m].
        };

        void reserve(std::size_t count) {
            rovers.resize(count);
            tree.reserve(count);
        }

        std::vector<Rover> rovers;
        BoxTree tree;
        std::vector<Touch> last_touches;
        std::vector<RoverPair> last_passing;
    };

    ContactFinder(Contacts& contacts, Vehicles<Real>& vehicles, Scratch& scratch, double gravity, double dt)
        : contacts_(contacts),
          vehicles_(vehicles),
          scratch_(scratch),
          gravity_(gravity),
          dt_(dt),
          margin_(2 * gravity * square(dt) + 2e-3) {}

    void run() {
        constexpr int impact_rounds = 4;
        for (std::uint32_t slot = 0; slot < vehicles_.size(); ++slot)
            scratch_.rovers[slot] = {.disturbed = vehicles_.at(slot) && !vehicles_.at(slot)->asleep()};
        scratch_.last_touches = contacts_.touches;
        scratch_.last_passing = contacts_.passing;
        for (int round = 1; std::ranges::any_of(scratch_.rovers, &Scratch::Rover::disturbed); ++round) {
            wake_along_links();
            if (contacts_.enabled) search();
            for (auto& rover : scratch_.rovers) rover.disturbed = false;
            for (const Touch& touch : contacts_.touches) propagate(touch, round < impact_rounds);
        }
        share_patches();
    }

private:
    [[nodiscard]] bool is_disturbed(std::uint32_t slot) const {
        return slot != no_rover && scratch_.rovers[slot].disturbed;
    }
    [[nodiscard]] double impact_margin_of(std::uint32_t slot) const {
        return slot == no_rover ? 0 : scratch_.rovers[slot].impact_margin;
    }

    /// Wakes one of two rovers if the other is awake. Returns whether it did.
    bool wake_either(std::uint32_t first, std::uint32_t second) {
        if (first == no_rover || second == no_rover) return false;
        if (vehicles_.at(first)->asleep() == vehicles_.at(second)->asleep()) return false;
        const std::uint32_t sleeper = vehicles_.at(first)->asleep() ? first : second;
        vehicles_.at(sleeper)->wake();
        scratch_.rovers[sleeper].disturbed = true;
        return true;
    }

    void wake_along_links() {
        for (bool woke = true; woke;) {
            woke = false;
            for (const WorldLink& link : contacts_.links)
                woke |= !link.law.broken && wake_either(link.ends[0].rover, link.ends[1].rover);
        }
    }

    /// Wakes the sleeper of a touch, and widens the margin of a rover that the touch may set moving.
    void propagate(const Touch& touch, bool with_impacts) {
        const std::array slots{touch.shapes[0].rover, touch.shapes[1].rover};
        wake_either(slots[0], slots[1]);
        if (!with_impacts || vehicles_.at(slots[0])->asleep()) return;
        const double gap = touch.final_gap();
        for (std::size_t i = 0; i < 2; ++i) {
            const double impact_margin =
                std::max(std::min(-gap, touch.closing), impact_margin_of(slots[1 - i]) - std::max(gap, 0.0));
            if (slots[i] == no_rover || impact_margin <= impact_margin_of(slots[i]) + margin_) continue;
            scratch_.rovers[slots[i]].impact_margin = impact_margin;
            scratch_.rovers[slots[i]].disturbed = true;
        }
    }

    [[nodiscard]] Bounds path_of(std::uint32_t slot) const {
        return contacts_.rovers[slot].path(dt_, margin_ + impact_margin_of(slot));
    }

    /// Replaces the touches of the rovers that are disturbed.
    void search() {
        std::erase_if(contacts_.touches, [&](const Touch& touch) {
            return is_disturbed(touch.shapes[0].rover) || is_disturbed(touch.shapes[1].rover);
        });
        std::erase_if(contacts_.passing,
                      [&](const RoverPair& pair) { return is_disturbed(pair[0]) || is_disturbed(pair[1]); });
        scratch_.tree.clear();
        for (std::uint32_t slot = 0; slot < vehicles_.size(); ++slot) {
            RoverShapes& rover = contacts_.rovers[slot];
            if (rover.parts.empty()) continue;
            if (!rover.measured) vehicles_.at(slot)->measure(rover);
            scratch_.tree.add({path_of(slot), rover.def.layers, slot});
        }
        scratch_.tree.build();
        for (std::uint32_t slot = 0; slot < vehicles_.size(); ++slot) {
            const RoverShapes& rover = contacts_.rovers[slot];
            if (!is_disturbed(slot) || rover.parts.empty()) continue;
            scratch_.tree.query(path_of(slot), rover.def.meets, [&](std::uint32_t other) {
                if ((other > slot || !is_disturbed(other)) && meet(rover.def, contacts_.rovers[other].def))
                    collide_rovers({std::min(slot, other), std::max(slot, other)});
            });
            contacts_.obstacles.query(path_of(slot), rover.def,
                                      [&](std::uint32_t obstacle) { collide_obstacle(slot, obstacle); });
        }
        std::ranges::sort(contacts_.touches, {}, &Touch::shapes);
        std::ranges::sort(contacts_.passing);
    }

    const RoverShapes& placed(std::uint32_t slot) {
        if (!std::exchange(scratch_.rovers[slot].placed, true))
            contacts_.rovers[slot].place(*vehicles_.at(slot), dt_);
        return contacts_.rovers[slot];
    }

    void collide_obstacle(std::uint32_t slot, std::uint32_t obstacle) {
        const MovingShape fixed{contacts_.obstacles.at(obstacle).placed()};
        const double margin = margin_ + impact_margin_of(slot);
        const Bounds around = swept(fixed.start.bounds(), Vec3(0.0), margin);
        const RoverShapes& rover = placed(slot);
        for (std::uint32_t i = 0; i < rover.parts.size(); ++i) {
            if (intersect(rover.parts[i].path, around))
                collide({ShapeKey{slot, i}, ShapeKey{no_rover, obstacle}}, rover.parts[i].moving, fixed,
                        margin);
        }
    }

    void collide_rovers(const RoverPair& pair) {
        const RoverShapes &first = placed(pair[0]), &second = placed(pair[1]);
        if (pass_through(pair)) return contacts_.passing.push_back(pair);
        const double margin = margin_ + impact_margin_of(pair[0]) + impact_margin_of(pair[1]);
        const WorldLink* hitch = hitch_between(pair);
        for (std::uint32_t i = 0; i < first.parts.size(); ++i) {
            const Bounds around = swept(first.parts[i].path, Vec3(0.0), margin);
            if (!intersect(around, second.path(dt_, 0))) continue;
            for (std::uint32_t j = 0; j < second.parts.size(); ++j) {
                const RoverShapes::Part &a = first.parts[i], &b = second.parts[j];
                if (!intersect(around, b.path)) continue;
                if (hitch && reaches(a, pair[0], *hitch) && reaches(b, pair[1], *hitch)) continue;
                if (has_tyre(b) && !has_tyre(a)) {
                    collide({ShapeKey{pair[1], j}, ShapeKey{pair[0], i}}, b.moving, a.moving, margin);
                } else {
                    collide({ShapeKey{pair[0], i}, ShapeKey{pair[1], j}}, a.moving, b.moving, margin);
                }
            }
        }
    }

    [[nodiscard]] static bool has_tyre(const RoverShapes::Part& part) {
        return part.wheel && part.wheel->tyre;
    }

    /// Rovers that are put deep into each other would lock together, and no push could part them.
    [[nodiscard]] bool pass_through(const RoverPair& pair) const {
        const RoverShapes &first = contacts_.rovers[pair[0]], &second = contacts_.rovers[pair[1]];
        if (std::ranges::binary_search(scratch_.last_passing, pair)) return first.overlaps(second, 0);
        const double size = std::max(glm::length(first.bounds.half), glm::length(second.bounds.half));
        return (first.arrived || second.arrived) && first.overlaps(second, std::min(0.05, size / 4));
    }

    /// Null unless a hitch joins the two.
    [[nodiscard]] const WorldLink* hitch_between(const RoverPair& pair) const {
        const auto found = std::ranges::find_if(contacts_.links, [&](const WorldLink& link) {
            return link.involves(pair[0]) && link.involves(pair[1]) &&
                   link.law.kind == LinkLaw::Kind::hitch && !link.law.broken;
        });
        return found == contacts_.links.end() ? nullptr : &*found;
    }

    /// A drawbar and a bumper that both reach to the ball would fight it, so they pass through each other.
    [[nodiscard]] bool reaches(const RoverShapes::Part& part, std::uint32_t slot,
                               const WorldLink& hitch) const {
        constexpr double beside = 0.1;  // [m]
        const Convex ball(Wheel{0, 0});
        const Vec3 end = hitch.ends[hitch.ends[0].rover == slot ? 0 : 1].position(vehicles_);
        return separation_of({ball, {end}}, part.moving.start, beside).distance < beside;
    }

    void collide(const std::array<ShapeKey, 2>& shapes, const MovingShape& first, const MovingShape& second,
                 double margin) {
        margin += first.turn + second.turn;
        const double reach = margin + glm::distance(first.travel, second.travel);
        const Separation start = separation_of(first.start, second.start, reach);
        if (start.distance > reach) return;

        const auto found = std::ranges::lower_bound(scratch_.last_touches, shapes, {}, &Touch::shapes);
        const Touch* last =
            found != scratch_.last_touches.end() && found->shapes == shapes ? &*found : nullptr;
        const RoverShapes::Part& part = contacts_.part(shapes[0]);
        const bool on_tread = std::abs(glm::dot(start.normal, first.start.axes[1])) < 0.7;
        const bool rolls = on_tread && (shapes[1].is_obstacle() ? part.wheel.has_value() : has_tyre(part));
        std::optional<Touch> touch =
            rolls ? narrow_phase::rolling_touch(first, second, start, margin, give_of(*part.wheel),
                                                overlap_after(last, start))
                  : narrow_phase::rigid_touch(first, second, start, margin);
        if (!touch) return;
        touch->shapes = shapes;
        if (last) touch->warm_start(*last);
        contacts_.touches.push_back(*touch);
    }

    /// How far a wheel may be pressed in before its rim is stopped [m].
    [[nodiscard]] static double give_of(const Wheel& wheel) {
        return wheel.tyre ? Carcass(wheel).travel : wheel.radius / 20;
    }

    /// A wheel that is inside a shape when it first meets it was put there. It comes out as it would from the
    /// soil.
    [[nodiscard]] Overlap overlap_after(const Touch* last, const Separation& start) const {
        Overlap overlap =
            last && last->tread ? last->tread->overlap : Overlap{.depth = std::max(-start.distance, 0.0)};
        reduce_overlap(overlap, gravity_, dt_);
        return overlap;
    }

    void share_patches() {
        std::vector<Touch>& touches = contacts_.touches;
        for (auto begin = touches.begin(); begin != touches.end();) {
            const auto end = std::find_if(begin, touches.end(), [&](const Touch& touch) {
                return touch.shapes[0] != begin->shapes[0];
            });
            if (!vehicles_.at(begin->shapes[0].rover)->asleep()) narrow_phase::share_patch({begin, end});
            begin = end;
        }
    }

    Contacts& contacts_;
    Vehicles<Real>& vehicles_;
    Scratch& scratch_;
    double gravity_;
    double dt_;
    double margin_;  ///< By which a change of speed may bring two shapes nearer [m].
};

}  // namespace sulco::detail
