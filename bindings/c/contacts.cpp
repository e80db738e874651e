// Obstacles and links.
#include "world.hpp"

namespace sulco::c {
namespace {

struct ObstacleObject final : Object {
    ObstacleObject(const std::shared_ptr<WorldObject>& home, ObstacleDef def)
        : Object(home), world(*home), id(take(world.change().add_obstacle(std::move(def)))) {
        world.obstacles[id] = this;
    }

    [[nodiscard]] const char* kind() const override { return "an obstacle"; }
    void leave() override {
        if (world.obstacles.erase(id) == 0) return;  // A rollback has taken it out.
        world.drop_checkpoints();
        take(world.change().remove_obstacle(id));
    }

    WorldObject& world;
    const ObstacleId id;
};

struct LinkObject final : Object {
    static constexpr const char* wanted = "a link";

    LinkObject(const std::shared_ptr<WorldObject>& home, LinkId link) : Object(home), world(*home), id(link) {
        world.links[id] = this;
    }

    [[nodiscard]] const char* kind() const override { return wanted; }
    void leave() override {
        if (world.read().reading(id)) take(world.change().unlink(id));
        world.links.erase(id);
    }

    WorldObject& world;
    const LinkId id;
};

Shape shape_of(const sulco_obstacle_def& given) {
    Box box;
    Capsule round;
    set_if_given(box.size, given.box);
    set_if_given(round.radius, given.radius);
    set_if_given(round.length, given.length);
    below(given.shape, SULCO_SHAPE_CYLINDER + 1, "shape");
    if (given.shape == SULCO_SHAPE_SPHERE) return Sphere{round.radius};
    if (given.shape == SULCO_SHAPE_CAPSULE) return round;
    if (given.shape == SULCO_SHAPE_CYLINDER) return Wheel{round.radius, round.length};
    return box;
}

template <class Kind>
Kind linkage_as(const sulco_link_def& given) {
    Kind link;
    set_if_given(link.breaking_force, given.breaking_force);
    if constexpr (!std::same_as<Kind, Hitch>) {
        set_if_given(link.length, given.length);
        set_if_given(link.stiffness, given.stiffness);
    }
    if constexpr (std::same_as<Kind, Winch>) {
        set_if_given(link.capacity, given.capacity);
        set_if_given(link.pull, given.pull);
    }
    return link;
}

Linkage linkage_of(const sulco_link_def& given) {
    below(given.linkage, SULCO_LINKAGE_HITCH + 1, "linkage");
    if (given.linkage == SULCO_LINKAGE_HITCH) return linkage_as<Hitch>(given);
    if (given.linkage == SULCO_LINKAGE_WINCH) return linkage_as<Winch>(given);
    return linkage_as<Rope>(given);
}

/// The world is held, and with it its vehicles.
Attachment attachment_on(const WorldObject& world, sulco_vehicle vehicle, const char* name, uint32_t body,
                         const sulco_vec3& point) {
    const std::shared_ptr<Object> object = find(vehicle, name);
    const RoverObject& rover = as<RoverObject>(*object, name);
    if (&rover.world != &world) refuse_handle(name, "a vehicle of another world");
    return {rover.id, rover.body_name(body), from_c(point)};
}

}  // namespace

void WorldObject::forget_lost_links() {
    for (auto next = links.begin(); next != links.end();) {
        const auto [link, object] = *next++;
        if (!world_.reading(link)) destroy(*object);
    }
}

}  // namespace sulco::c

using namespace sulco;
using namespace sulco::c;

sulco_status sulco_world_obstacle(sulco_world world, const sulco_obstacle_def* def,
                                  sulco_obstacle* obstacle) {
    return guarded([&] {
        const Held<WorldObject> held(world, "world");
        sulco_handle& out = needed(obstacle, "obstacle");
        const sulco_obstacle_def given = or_defaults(def, "def");
        ObstacleDef solid{.shape = shape_of(given), .pose = from_c(given.pose)};
        set_if_given(solid.collision.friction, given.friction);
        out = held.add<ObstacleObject>(std::move(solid));
    });
}

sulco_status sulco_world_link(sulco_world world, sulco_vehicle from, sulco_vehicle to,
                              const sulco_link_def* def, sulco_link* link) {
    return guarded([&] {
        const Held<WorldObject> held(world, "world");
        sulco_handle& out = needed(link, "link");
        const sulco_link_def given = or_defaults(def, "def");
        const Attachment first = attachment_on(*held, from, "from", given.from_body, given.from_point);
        const Attachment second = to == 0 ? Attachment{.point = from_c(given.to_point)}
                                          : attachment_on(*held, to, "to", given.to_body, given.to_point);
        out = held.add<LinkObject>(take(held->change().link(first, second, linkage_of(given))));
    });
}

sulco_status sulco_world_links(sulco_world world, sulco_link links[], size_t capacity, size_t* count) {
    return guarded([&] {
        const Held<WorldObject> held(world, "world");
        Listing(links, capacity, count).set(held->read().links(), [&](LinkId id) {
            return held->links.contains(id) ? held->links[id]->handle : held.add<LinkObject>(id);
        });
    });
}

sulco_status sulco_link_read(sulco_link link, sulco_link_reading* reading) {
    return guarded([&] {
        const Held<LinkObject> held(link, "link");
        const LinkReading found = take(held->world.read().reading(held->id));
        needed(reading, "reading") = {.size = sizeof *reading,
                                      .broken = found.broken,
                                      .from = to_c(found.from),
                                      .to = to_c(found.to),
                                      .tension = found.tension,
                                      .length = found.length};
    });
}

sulco_status sulco_link_reel(sulco_link link, double speed) {
    return guarded([&] {
        const Held<LinkObject> held(link, "link");
        take(held->world.change().reel(held->id, speed));
    });
}
