#pragma once
#include <array>
#include <cstddef>
#include <cstdint>

#include "sulco/collision/detail/link_law.hpp"
#include "sulco/collision/detail/touch.hpp"
#include "sulco/world/detail/vehicle.hpp"
#include "sulco/world/ids.hpp"

namespace sulco::detail {

template <Scalar Real>
using Vehicles = Slots<RoverTag, Vehicle<Real>>;

inline Error stale_rover() { return {"the rover's id is stale: it was removed, or is not of this world"}; }

/// In place of a rover's slot.
inline constexpr std::uint32_t no_rover = ShapeKey::of_obstacle;

struct LinkEnd {
    std::uint32_t rover = no_rover;  ///< Its slot.
    std::uint32_t body = 0;
    Vec3 point{0.0};  ///< In the body's frame, or else in the world [m].

    template <Scalar Real>
    [[nodiscard]] Vec3 position(const Vehicles<Real>& vehicles) const {
        return rover == no_rover ? point : vehicles.at(rover)->pose(body) * point;
    }

    friend bool operator==(const LinkEnd&, const LinkEnd&) = default;
};

/// A link in a world. Its ends are on two rovers, or on one and the world.
struct WorldLink {
    LinkId id{};
    std::array<LinkEnd, 2> ends{};
    LinkLaw law{};
    bool moved = false;  ///< An end has been put somewhere else since the last step.

    [[nodiscard]] bool involves(std::uint32_t rover) const {
        return ends[0].rover == rover || ends[1].rover == rover;
    }

    /// From its first end to its second.
    template <Scalar Real>
    [[nodiscard]] Vec3 span(const Vehicles<Real>& vehicles) const {
        return ends[1].position(vehicles) - ends[0].position(vehicles);
    }

    template <Scalar Real>
    void wake(Vehicles<Real>& vehicles) const {
        for (const LinkEnd& end : ends) {
            if (end.rover != no_rover) vehicles.at(end.rover)->wake();
        }
    }
};

[[nodiscard]] inline LinkId new_link_id() {
    const std::uint32_t generation = next_generation();
    return {generation, generation};
}

template <Scalar Real>
Result<LinkEnd> find_end(const Vehicles<Real>& vehicles, const Attachment& attachment) {
    if (Result<> valid = validate_link_point(attachment.point); !valid) return valid.error();
    if (!attachment.rover) {
        if (attachment.body.empty()) return LinkEnd{.point = attachment.point};
        return Error{"a link's end names the body \"" + attachment.body + "\", but no rover"};
    }
    const Vehicle<Real>* vehicle = vehicles.find(attachment.rover);
    if (!vehicle) return stale_rover();
    const auto body =
        attachment.body.empty() ? vehicle->chassis() : vehicle->model.find_body(attachment.body);
    if (!body) return body.error();
    return LinkEnd{attachment.rover.index, static_cast<std::uint32_t>(*body), attachment.point};
}

template <Scalar Real>
Result<WorldLink> make_link(const Vehicles<Real>& vehicles, const Attachment& from, const Attachment& to,
                            const Linkage& linkage) {
    const auto first = find_end(vehicles, from), second = find_end(vehicles, to);
    if (!first || !second) return (first ? second : first).error();
    if (first->rover == second->rover) return Error{"a link must join two rovers, or a rover and the world"};
    WorldLink link{new_link_id(), {*first, *second}};
    const auto law = LinkLaw::make(linkage, glm::length(link.span(vehicles)));
    if (!law) return law.error();
    link.law = *law;
    return link;
}

}  // namespace sulco::detail
