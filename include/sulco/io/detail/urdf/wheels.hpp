#pragma once
// Finds a rover's wheels from its geometry.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>
#include <vector>

#include "sulco/io/detail/urdf/merge.hpp"
#include "sulco/io/detail/urdf/meshes.hpp"
#include "sulco/scene/tessellate.hpp"

namespace sulco::detail::urdf {

/// The corners of a body's collision shapes in its own frame, or of its visual ones if it has no others.
inline Result<std::vector<Vec3>> vertices_of(const Body& body, MeshLibrary& meshes, const Report& report) {
    std::optional<Error> missing;
    for (const auto kind : {&Link::collisions, &Link::visuals}) {
        std::vector<Vec3> points;
        for (const Link& link : body.links) {
            for (const Part& part : link.*kind) {
                if (part.fault) return *part.fault;
                const auto solid = meshes.solid(part.visual);
                if (solid) {
                    for (const Vec3& vertex : tessellate(*solid).vertices)
                        points.push_back(part.visual.pose * vertex);
                } else if (!missing) {
                    missing = report.error(part.line, link.source.title() + ": " + solid.error().message);
                }
            }
        }
        if (missing && meshes.is_fatal()) break;
        if (!points.empty()) return points;
    }
    if (missing) return *missing;
    return std::vector<Vec3>();
}

struct WheelFit {
    WheelDef wheel{};
    /// Its least reach from the axle over its greatest: 1 for a disc, 0.71 for a square.
    double roundness = 0;
};

/// The cylinder about a joint's axis that holds the points. Its width leaves out a long shaft.
[[nodiscard]] inline WheelFit fit_wheel(const std::vector<Vec3>& points, const JointDef& joint) {
    const auto from_axle = [&](const Vec3& point) { return glm::length(glm::cross(point, joint.axis)); };
    double radius = 0;
    for (const Vec3& point : points) radius = std::max(radius, from_axle(point));
    if (radius < 1e-6) return {};

    const auto ends_beyond = [&](double distance) {
        Vec2 ends(1e300, -1e300);
        for (const Vec3& point : points) {
            const double along = glm::dot(point, joint.axis);
            if (from_axle(point) >= distance) ends = {std::min(ends.x, along), std::max(ends.y, along)};
        }
        return ends;
    };
    const Vec2 whole = ends_beyond(0), tread = ends_beyond(0.7 * radius);
    const Vec2 ends = whole.y - whole.x > 1.25 * (tread.y - tread.x) ? tread : whole;
    const Vec3 aside = std::abs(joint.axis.x) < 0.5 ? Vec3(1, 0, 0) : Vec3(0, 1, 0);
    double least = radius;
    for (int turn = 0; turn < 24; ++turn) {
        const Vec3 outward =
            rotation_by(joint.axis * degrees(15 * turn)) * glm::normalize(glm::cross(joint.axis, aside));
        double reach = 0;
        for (const Vec3& point : points) reach = std::max(reach, glm::dot(point, outward));
        least = std::min(least, reach);
    }
    const double width = std::max(ends.y - ends.x, radius / 20);
    return {{joint.name, {radius, width}, joint.axis * (ends.x + ends.y) / 2.0}, least / radius};
}

/// Whether a joint can go right round, on an axle within 30 degrees of the rover's y.
[[nodiscard]] inline bool can_be_axle(const Body& body) {
    const auto& range = body.joint.def.limits;
    return body.turns() && std::abs(body.axis().y) > 0.866 && (!range || range->upper - range->lower > 6.2);
}

/// A winch or a flywheel is round too, but it is clear of the ground by more than a wheel's radius.
inline void drop_raised_wheels(Bodies& bodies) {
    double ground = 1e300, largest = 0;
    for (const Body& body : bodies) {
        if (!body.wheel) continue;
        ground = std::min(ground, body.hub().z - body.wheel->shape.radius);
        largest = std::max(largest, body.wheel->shape.radius);
    }
    for (Body& body : bodies)
        if (body.wheel && body.hub().z - body.wheel->shape.radius > ground + largest) body.wheel.reset();
}

[[nodiscard]] inline bool has_collisions(const Body& body) {
    return std::any_of(body.links.begin(), body.links.end(),
                       [](const Link& link) { return !link.collisions.empty(); });
}

/// Works from the leaves up, since a joint that carries a wheel is a rocker however round it is.
inline Result<> detect_wheels(Bodies& bodies, MeshLibrary& meshes, Report& report) {
    std::vector<bool> carries_wheel(bodies.size());
    std::optional<Error> unseen;
    for (std::size_t i = bodies.size(); i-- > 1;) {
        Body& body = bodies[i];
        if (!carries_wheel[i] && can_be_axle(body)) {
            if (const auto outline = vertices_of(body, meshes, report)) {
                WheelFit fit = fit_wheel(*outline, body.joint.def);
                if (fit.roundness > 0.85) body.wheel = std::move(fit.wheel);
            } else {
                unseen = Error{outline.error().message + " (it may be a wheel)"};
                if (has_collisions(body) || meshes.is_fatal()) return *unseen;
                report.warn(outline.error(), "so it is not taken for a wheel");
            }
        }
        if (carries_wheel[i] || body.wheel) carries_wheel[body.parent] = true;
    }
    if (unseen && !carries_wheel[0]) return *unseen;
    drop_raised_wheels(bodies);
    return {};
}

/// The body on a joint that the user has named as a wheel's or as steering.
inline Result<std::size_t> body_on(const Bodies& bodies, const std::string& joint, const Report& report) {
    for (std::size_t i = 1; i < bodies.size(); ++i)
        if (bodies[i].joint.def.name == joint && bodies[i].turns()) return i;
    return report.error("has no revolute or continuous joint " + in_quotes(joint));
}

inline Result<> name_wheels(Bodies& bodies, const std::vector<std::string>& joints, MeshLibrary& meshes,
                            const Report& report) {
    for (const std::string& joint : joints) {
        const auto index = body_on(bodies, joint, report);
        if (!index) return index.error();
        Body& body = bodies[*index];
        const auto outline = vertices_of(body, meshes, report);
        if (!outline) return outline.error();
        body.wheel = fit_wheel(*outline, body.joint.def).wheel;
        if (body.wheel->joint.empty())
            return report.error(body.joint.source, "carries no shape to give a wheel its size");
    }
    return {};
}

/// Sets `wheel` and `wheels_below` on the bodies.
inline Result<> find_wheels(Bodies& bodies, const Source& robot, const UrdfOptions& options,
                            MeshLibrary& meshes, Report& report) {
    auto found = options.wheels ? name_wheels(bodies, *options.wheels, meshes, report)
                                : detect_wheels(bodies, meshes, report);
    if (!found) return found;
    for (std::size_t i = 1; i < bodies.size(); ++i) {
        if (!bodies[i].wheel) continue;
        bodies[i].joint.def.limits.reset();
        for (std::size_t above = i; above != 0;)
            bodies[above = bodies[above].parent].wheels_below.push_back(i);
    }
    if (!bodies[0].wheels_below.empty() || options.wheels) return {};
    return report.error(robot,
                        "has no wheels: no round link turns freely about an axle along y; name their joints, "
                        "which may be fixed ones, "
                        "or the axes that are forward and up");
}

}  // namespace sulco::detail::urdf
