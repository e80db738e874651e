#pragma once
#include "sulco/terrain/detail/contact/kernel_choice.hpp"
#include "sulco/terrain/detail/contact/rise_above.hpp"
#include "sulco/terrain/detail/contact/road_finder.hpp"
#include "sulco/terrain/detail/grid/queries.hpp"

namespace sulco::detail {

/// Moves a share of the way from one contact's wrench, derivative and depths to another's.
inline void blend_into(Contact& contact, const Contact& other, double share) {
    contact.force += (other.force - contact.force) * share;
    contact.torque += (other.torque - contact.torque) * share;
    for (std::size_t i = 0; i < 36; ++i) {
        double& slope = contact.derivative[i / 6][i % 6];
        slope += (other.derivative[i / 6][i % 6] - slope) * share;
    }
    for (const auto measure : {&Contact::area, &Contact::sinkage, &Contact::deflection})
        contact.*measure += (other.*measure - contact.*measure) * share;
}

/// A shape's contact through a step, in the terrain's frame, by the cheapest way that is right: none for a
/// shape that stays clear of the ground, a few points for a fast wheel on a road, and else the grid.
template <Scalar Real>
Contact contact_through_step(ContactFunction<Real> kernel, const Ground<Real>& ground,
                             const ContactShape<Real>& shape, const Pose& start, const Twist& twist,
                             double dt, const ContactOutputs<Real>& outputs) {
    const Geometry& geometry = shape.geometry;
    const ContactHistory& history = shape.history_at(start.position);
    const BaseCacheAccess caches = outputs.caches_of(shape);
    const auto on_grid = [&] {
        return kernel(ground, shape, {geometry, history, start, twist, dt, ground.cell}, outputs);
    };

    const Wheel* wheel = std::get_if<Wheel>(&geometry.form);
    if (!wheel && history.patch.area == 0 &&
        stays_clear(ground, geometry.bounds, start, twist, dt, caches.upper_bounds))
        return {.normal = {0, 0, 1}};
    const double share =
        wheel && !wheel->belt ? road_share(history.patch, Vec2(twist.linear) * dt, ground.cell) : 0;
    if (share == 0) return on_grid();
    const SoilIndex soil = soil_at(ground, Vec2(start.position));
    if (!ground.material(soil).rock) return on_grid();

    Sweep sweep(geometry, history, start, twist, dt, ground.cell, Sweep::SubStepping::none);
    sweep.road = RoadFinder<Real>(ground, caches).find(*wheel, sweep, soil);
    if (!sweep.road) return on_grid();
    if (share == 1) return kernel(ground, shape, sweep, outputs);
    Contact contact = on_grid();
    blend_into(contact, kernel(ground, shape, sweep, {.derivative = outputs.derivative}), share);
    return contact;
}

}  // namespace sulco::detail
