#pragma once
#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "sulco/world/detail/contact_state.hpp"

// A world's collisions and links as bytes. Rovers and obstacles are named by their place in the order of
// their kind, since the world that loads them may hold them in other slots.
namespace sulco::detail {

/// The slots that are in use, in order.
[[nodiscard]] std::vector<std::uint32_t> slots_in_use(const auto& slots) {
    std::vector<std::uint32_t> used;
    for (std::uint32_t slot = 0; slot < slots.size(); ++slot) {
        if (slots.at(slot)) used.push_back(slot);
    }
    return used;
}

/// By which a snapshot knows an obstacle.
[[nodiscard]] inline std::array<double, 8> pose_and_size_of(const Obstacle& obstacle) {
    const auto [position, rotation] = obstacle.pose;
    return {position.x, position.y, position.z, rotation.w,
            rotation.x, rotation.y, rotation.z, obstacle.convex.size()};
}

/// What the warm start and the reports need of a touch.
void visit_touch_numbers(auto& touch, const auto& visit) {
    const auto visit_point = [&](auto& point) {
        visit_vectors(visit, point.arm, point.force);
        visit(point.gap);
    };
    visit_vectors(visit, touch.origin, touch.normal);
    for (auto& point : touch.points()) visit_point(point);
    if (!touch.tread) return;
    visit_point(*touch.tread);
    visit_vectors(visit, touch.tread->shear);
    visit(touch.tread->overlap.depth);
    visit(touch.tread->overlap.speed);
}

template <Scalar Real>
void write_contacts(ByteWriter& writer, const Contacts& contacts, const Vehicles<Real>& vehicles) {
    const auto write_number = [&](double number) { writer.write(number); };
    const auto write_count = [&](std::size_t count) { writer.write(static_cast<std::uint32_t>(count)); };
    for (std::uint32_t slot = 0; slot < vehicles.size(); ++slot) {
        if (!vehicles.at(slot)) continue;
        const RoverShapes& rover = contacts.rovers[slot];
        writer.write(rover.def.layers);
        writer.write(rover.def.meets);
        writer.write(rover.def.friction);
        writer.write(static_cast<std::uint8_t>(rover.arrived));
    }
    const std::vector<std::uint32_t> obstacles = slots_in_use(contacts.obstacles.slots());
    write_count(obstacles.size());
    for (const std::uint32_t slot : obstacles)
        std::ranges::for_each(pose_and_size_of(contacts.obstacles.at(slot)), write_number);

    const bool any_tied = !contacts.passing.empty() || !contacts.touches.empty() || !contacts.links.empty();
    const std::vector<std::uint32_t> rovers =
        any_tied ? slots_in_use(vehicles) : std::vector<std::uint32_t>();
    const auto write_place = [&](const std::vector<std::uint32_t>& slots, std::uint32_t slot) {
        writer.write(slot == no_rover
                         ? slot
                         : static_cast<std::uint32_t>(std::ranges::lower_bound(slots, slot) - slots.begin()));
    };
    write_count(contacts.passing.size());
    for (const RoverPair& pair : contacts.passing) {
        for (const std::uint32_t slot : pair) write_place(rovers, slot);
    }
    write_count(contacts.touches.size());
    for (const Touch& touch : contacts.touches) {
        for (const ShapeKey& shape : touch.shapes) {
            write_place(rovers, shape.rover);
            shape.is_obstacle() ? write_place(obstacles, shape.index) : writer.write(shape.index);
        }
        writer.write(static_cast<std::uint8_t>(touch.count));
        writer.write(static_cast<std::uint8_t>(touch.tread.has_value()));
        visit_touch_numbers(touch, write_number);
    }
    write_count(contacts.links.size());
    for (const WorldLink& link : contacts.links) {
        for (const LinkEnd& end : link.ends) {
            write_place(rovers, end.rover);
            writer.write(end.body);
            visit_vectors(write_number, end.point);
        }
        writer.write(static_cast<std::uint8_t>(link.law.kind));
        writer.write(static_cast<std::uint8_t>(link.law.broken));
        writer.write(static_cast<std::uint8_t>(link.moved));
        visit_link_numbers(link.law, write_number);
    }
}

/// Reads into a copy, which `restore` then puts in place.
template <Scalar Real>
class SavedContacts {
public:
    SavedContacts(ByteReader& reader, Contacts& contacts, Vehicles<Real>& vehicles)
        : reader_(reader),
          contacts_(contacts),
          vehicles_(vehicles),
          rovers_(slots_in_use(vehicles)),
          obstacles_(slots_in_use(contacts.obstacles.slots())) {}

    /// Version 1 has none of this: its rovers count as just put down, and have no links.
    Result<> read(std::uint32_t version) {
        for (const std::uint32_t slot : rovers_) {
            if (version == 1) {
                state_.defs.emplace_back(contacts_.rovers[slot].def, true);
                continue;
            }
            const CollisionDef def{reader_.read<std::uint32_t>(), reader_.read<std::uint32_t>(),
                                   read_number()};
            state_.defs.emplace_back(def, reader_.read<std::uint8_t>() != 0);
            require_.also(validate(def));
        }
        if (version == 1) return {};
        check_obstacles();
        read_list([&] { state_.passing.push_back({read_slot(rovers_), read_slot(rovers_)}); });
        read_list([&] { read_touch(); });
        read_list([&] { read_link(); });
        if (reader_.failed()) return Error{"the snapshot's contacts are cut short"};
        return require_.result();
    }

    /// After the rovers. A link that is in both the world and the snapshot keeps its id.
    void restore() {
        for (WorldLink& link : state_.links) {
            const auto same = std::ranges::find_if(contacts_.links, [&](const WorldLink& present) {
                return present.id && present.ends == link.ends && present.law.kind == link.law.kind;
            });
            link.id = same == contacts_.links.end() ? new_link_id() : std::exchange(same->id, {});
        }
        std::ranges::sort(state_.passing);
        std::ranges::sort(state_.touches, {}, &Touch::shapes);
        state_.restore(contacts_, vehicles_);
        if (!contacts_.enabled) contacts_.drop_touches(vehicles_, [](const Touch&) { return true; });
    }

private:
    double read_number() {
        const auto number = reader_.read<double>();
        require_.within("a number of the snapshot's contacts", number, -1e30, 1e30);
        return number;
    }

    void read_list(const std::invocable auto& read_item) {
        for (auto left = reader_.read<std::uint32_t>(); left > 0 && !reader_.failed() && require_.result();
             --left)
            read_item();
    }

    /// 0 for one that is out of range.
    std::uint32_t checked(std::uint32_t index, std::size_t count) {
        require_.that(index < count, "an index in the snapshot's contacts", index,
                      "that of a part of the world");
        return index < count ? index : 0;
    }

    std::uint32_t read_slot(const std::vector<std::uint32_t>& slots, bool may_be_none = false) {
        const auto place = reader_.read<std::uint32_t>();
        if (may_be_none && place == no_rover) return no_rover;
        return checked(place, slots.size()) == place && !slots.empty() ? slots[place] : no_rover;
    }

    void check_obstacles() {
        const auto count = reader_.read<std::uint32_t>();
        require_.that(count == obstacles_.size(), "the snapshot's number of obstacles", count, "the world's");
        for (std::size_t i = 0; count == obstacles_.size() && i < count; ++i) {
            for (const double expected : pose_and_size_of(contacts_.obstacles.at(obstacles_[i]))) {
                if (std::abs(read_number() - expected) > 1e-6)
                    require_.also(Error{"the snapshot's obstacle " + std::to_string(i + 1) +
                                        " has another pose or size than the world's"});
            }
        }
    }

    void read_touch() {
        Touch& touch = state_.touches.emplace_back();
        for (ShapeKey& shape : touch.shapes) {
            shape.rover = read_slot(rovers_, &shape == &touch.shapes[1]);
            shape.index = shape.is_obstacle() ? read_slot(obstacles_)
                                              : checked(reader_.read<std::uint32_t>(),
                                                        contacts_.rovers[shape.rover].parts.size());
        }
        touch.count = 1 + checked(reader_.read<std::uint8_t>() - 1U, touch.rigid.size());
        if (reader_.read<std::uint8_t>() != 0) touch.tread.emplace();
        visit_touch_numbers(touch, [&](double& number) { number = read_number(); });
    }

    void read_link() {
        WorldLink& link = state_.links.emplace_back();
        for (LinkEnd& end : link.ends) {
            end.rover = read_slot(rovers_, true);
            end.body = checked(
                reader_.read<std::uint32_t>(),
                end.rover == no_rover ? 1 : vehicles_.at(end.rover)->model.def().multibody.bodies.size());
            end.point = Vec3{read_number(), read_number(), read_number()};
        }
        if (link.ends[0].rover == link.ends[1].rover)
            require_.also(Error{"a link in the snapshot joins a rover to itself"});
        link.law.kind = static_cast<LinkLaw::Kind>(reader_.read<std::uint8_t>());
        link.law.broken = reader_.read<std::uint8_t>() != 0;
        link.moved = reader_.read<std::uint8_t>() != 0;
        visit_link_numbers(link.law, [&](double& number) { number = read_number(); });
        require_.also(link.law.validate());
    }

    ByteReader& reader_;
    Contacts& contacts_;
    Vehicles<Real>& vehicles_;
    std::vector<std::uint32_t> rovers_, obstacles_;  ///< Their slots.
    Require require_;
    ContactState state_;
};

}  // namespace sulco::detail
