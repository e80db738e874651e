#pragma once
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "sulco/coupling/detail/dissipative.hpp"
#include "sulco/coupling/detail/host_grip.hpp"
#include "sulco/world/detail/islands.hpp"

namespace sulco::detail {

/// How many of a list that is sorted by `rover_of` belong to one rover.
[[nodiscard]] std::size_t count_sorted(const std::ranges::random_access_range auto& list, std::uint32_t rover,
                                       const auto& rover_of) {
    return static_cast<std::size_t>(std::ranges::upper_bound(list, rover, {}, rover_of) -
                                    std::ranges::lower_bound(list, rover, {}, rover_of));
}

/// One step of an island, as a `NewtonProblem`.
///
/// The soil, and the wheels that roll on obstacles, are linearised and iterated on as they are for a lone
/// rover. Inside each of those solves, the `ContactSolver` finds the forces of the rigid contacts and of the
/// links.
template <Scalar Real, ContactSource Ground>
class IslandStep {
public:
    IslandStep(Island& island, const Contacts& contacts, Vehicles<Real>& vehicles, Terrain<Real>& terrain,
               const Ground& ground, double dt)
        : island_(island),
          contacts_(contacts),
          vehicles_(vehicles),
          terrain_(terrain),
          ground_(ground),
          dt_(dt) {}

    /// Adds its solves and its broken links to the report.
    void run(AppliedWrenches applied, StepReport& report) {
        lay_out();
        for (const std::uint32_t slot : island_.rovers) vehicles_.at(slot)->begin_step(terrain_, dt_);
        NewtonReport newton = iterate(report);
        const auto is_too_violent = [&](std::uint32_t slot) {
            return is_violent(vehicles_.at(slot)->multibody, vehicles_.at(slot)->active_colliders(), newton,
                              dt_);
        };
        for (int cuts = 0;
             cuts < Vehicle<Real>::max_cuts && std::ranges::any_of(island_.rovers, is_too_violent); ++cuts) {
            const double whole = dt_;
            for (const std::uint32_t slot : island_.rovers)
                dt_ = vehicles_.at(slot)->cut_step(terrain_, whole);
            newton = iterate(report);
        }
        for (const std::uint32_t slot : island_.rovers)
            vehicles_.at(slot)->end_step(terrain_, dt_, newton.flags, applied);
        if (newton.flags.has(Flag::not_finite)) return forget_forces();

        for (std::size_t i = 0; i < island_.treads.size(); ++i) {
            TreadContact& tread = *island_.tread_touches[i]->tread;
            tread.shear = roll(island_.treads[i], *island_.tread_touches[i]).shear;
            tread.force = island_.treads[i].contact.force;
        }
        for (Touch* to : island_.tread_touches) {
            for (const Touch* from : island_.tread_touches) narrow_phase::transfer_shear(*from, *to);
        }
        for (const Touch* touch : island_.touches) contacts_.report_supports(*touch, vehicles_);
        for (WorldLink* link : island_.links) report.broken_links += link->law.finish() ? 1 : 0;
    }

    /// A mechanism answers forces linearly only while the same motors, brakes and limits hold. So the forces
    /// are found again until it moves as they expected, and a line search keeps that from cycling.
    Flags solve() {
        constexpr int most_rounds = 16, most_probes = 16;
        ContactSolver& solver = island_.solver;
        Flags flags = solve_rovers(&Multibody<Real>::solve);
        if (solver.is_idle()) return flags;
        const auto shortfall_at = [&](double share) {
            solver.blend(share);
            flags = solve_rovers(&Multibody<Real>::solve_again);
            return solver.shortfall();
        };
        bool is_dissipative = false;
        for (int round = 0; round < most_rounds && !flags.has(Flag::not_finite); ++round) {
            for (std::size_t i = 0; i < island_.rovers.size(); ++i)
                vehicle(i).multibody.mobility(port_loads(i),
                                              solver.mobility(island_.members[i].first_port + 1));
            const std::optional<double> at_start = solver.solve();
            if (!at_start && std::exchange(is_dissipative, true)) break;
            if (!at_start) make_jacobians_dissipative();
            const double at_end = shortfall_at(1);
            if (!at_start) continue;
            if (moves_as_expected()) return flags;
            search_line({*at_start, at_end}, most_probes, shortfall_at);
        }
        return flags | Flag::not_converged;
    }

    double take_solution() {
        return sum([](auto& part) { return part.take_solution(); });
    }
    double probe(double share, Derivative derivative) {
        return sum([&](auto& part) { return part.probe(share, derivative); });
    }
    void refresh_stale_jacobians() {
        for_each_part([](auto& part) { part.refresh_stale_jacobians(); });
    }
    bool has_converged() {
        return all([](auto& part) { return part.has_converged(); });
    }
    bool is_below_rounding() {
        return all([](auto& part) { return part.has_converged() || part.is_below_rounding(); });
    }
    bool is_negligible(double share) {
        return all([&](auto& part) { return part.has_converged() || part.is_negligible(share); });
    }

private:
    /// A rover's wheels on obstacles, as a `CoupledSystem`. Its soil's system solves and blends for both.
    struct Treads {
        const IslandStep& step;
        const Multibody<Real>& multibody;

        Flags solve() { return {}; }
        void blend(double /*share*/) {}
        [[nodiscard]] Twist trial_twist(const ColliderState& wheel) const {
            return multibody.trial_twist(wheel.body, wheel.local.position);
        }
        Contact contact(const ColliderState& wheel, Derivative /*derivative*/) {
            const auto index = static_cast<std::size_t>(&wheel - step.island_.treads.data());
            return step.roll(wheel, *step.island_.tread_touches[index]).contact;
        }
    };

    struct Rolling {
        Contact contact;
        Vec3 shear;
    };

    /// The ports of links come after those of a rover's shapes.
    static constexpr std::uint32_t first_link_port = 1U << 24U;

    [[nodiscard]] Vehicle<Real>& vehicle(std::size_t member) const {
        return *vehicles_.at(island_.rovers[member]);
    }

    [[nodiscard]] std::span<StiffLoad> port_loads(std::size_t member) const {
        return std::span(island_.port_loads)
            .subspan(island_.members[member].first_port, island_.members[member].ports);
    }
    [[nodiscard]] auto treads_in(auto& list, std::size_t member) const {
        return std::span(list).subspan(island_.members[member].first_tread, island_.members[member].treads);
    }

    [[nodiscard]] ShapeKey key_of(std::size_t link, std::size_t end) const {
        return {island_.links[link]->ends[end].rover,
                first_link_port + static_cast<std::uint32_t>(2 * link + end)};
    }

    [[nodiscard]] std::size_t port_of(const ShapeKey& key) const {
        if (key.is_obstacle()) return 0;
        return 1 + static_cast<std::size_t>(std::ranges::lower_bound(island_.port_keys, key) -
                                            island_.port_keys.begin());
    }

    /// A port for each shape that touches, at its origin, and for each end of a link.
    void lay_out() {
        std::vector<ShapeKey>& keys = island_.port_keys;
        keys.clear();
        island_.tread_touches.clear();
        for (Touch* touch : island_.touches) {
            keys.insert(keys.end(), touch->shapes.begin(), touch->shapes.end());
            if (touch->tread && touch->shapes[1].is_obstacle()) island_.tread_touches.push_back(touch);
        }
        for (std::size_t i = 0; i < 2 * island_.links.size(); ++i) keys.push_back(key_of(i / 2, i % 2));
        std::erase_if(keys, [](const ShapeKey& key) { return key.is_obstacle(); });
        std::ranges::sort(keys);
        keys.erase(std::unique(keys.begin(), keys.end()), keys.end());

        island_.port_loads.clear();
        for (const ShapeKey& key : keys) {
            if (key.index < first_link_port) {
                island_.port_loads.push_back({contacts_.part(key).body, contacts_.part(key).local.position});
            } else {
                const LinkEnd& end = island_.links[(key.index - first_link_port) / 2]->ends[key.index % 2];
                island_.port_loads.push_back({end.body, end.point});
            }
        }

        island_.members.clear();
        island_.solver.clear();
        Island::Member member;
        for (const std::uint32_t slot : island_.rovers) {
            const auto rover_of = [](const Touch* touch) { return touch->shapes[0].rover; };
            member = {member.first_port + member.ports, count_sorted(keys, slot, &ShapeKey::rover),
                      member.first_tread + member.treads,
                      count_sorted(island_.tread_touches, slot, rover_of)};
            island_.members.push_back(member);
            island_.solver.add_mechanism(member.ports);
            mass_ += contacts_.rovers[slot].mass;
        }
    }

    NewtonReport iterate(StepReport& report) {
        start_treads();
        island_.solver.clear_rows();
        for (std::size_t i = 0; i < island_.links.size(); ++i) {
            WorldLink& link = *island_.links[i];
            link.law.prepare(link.span(vehicles_), dt_);
            island_.solver.add(link.law, {port_of(key_of(i, 0))}, {port_of(key_of(i, 1))});
        }
        for (Touch* touch : island_.touches) add_rows(*touch);
        const NewtonReport newton = run_newton(*this);
        report.solves += newton.solves * static_cast<int>(island_.rovers.size());
        return newton;
    }

    [[nodiscard]] double friction_of(const Touch& touch) const {
        return std::min(contacts_.def_of(touch.shapes[0]).friction,
                        contacts_.def_of(touch.shapes[1]).friction);
    }

    void add_rows(Touch& touch) {
        const auto [first, second] = touch.shapes;
        const std::size_t port = port_of(first), other_port = port_of(second);
        const double light = std::min(contacts_.rovers[first.rover].mass,
                                      second.is_obstacle() ? mass_ : contacts_.rovers[second.rover].mass);
        const auto add = [&](const PointContact& law, TouchPoint& point) {
            island_.solver.add(law, {port, point.arm}, {other_port, point.other_arm}, point.force);
        };
        for (TouchPoint& point : touch.points())
            add(PointContact::rigid(touch.normal, friction_of(touch), point.gap, light, mass_, dt_), point);
        if (!touch.tread || second.is_obstacle()) return;

        // On a body that moves, a tyre is a spring with the secant of its own law.
        const Carcass carcass(wheel_of(first));
        const double deflection = std::clamp(-touch.tread->gap, carcass.travel / 20, carcass.travel);
        const double stiffness = touch.tread->share * carcass.road_load(deflection).value / deflection;
        add(PointContact::elastic(touch.normal, friction_of(touch), touch.tread->gap, stiffness, dt_),
            *touch.tread);
    }

    /// Newton's method starts from each wheel's answer to a step in which no speed changes.
    void start_treads() {
        island_.treads.clear();
        for (const Touch* touch : island_.tread_touches) {
            const Multibody<Real>& multibody = vehicles_.at(touch->shapes[0].rover)->multibody;
            const RoverShapes::Part& part = contacts_.part(touch->shapes[0]);
            ColliderState& wheel = island_.treads.emplace_back(
                ColliderState{.body = part.body,
                              .local = part.local,
                              .reach = reach_of(*part.wheel),
                              .pose = multibody.pose(part.body) * part.local,
                              .twist = multibody.trial_twist(part.body, part.local.position)});
            wheel.contact = roll(wheel, *touch).contact;
        }
        island_.tread_scratch.assign(island_.treads.size(), {});
    }

    /// With its tyre as it is now inflated.
    [[nodiscard]] Wheel wheel_of(const ShapeKey& key) const {
        Wheel wheel = *contacts_.part(key).wheel;
        if (wheel.tyre)
            wheel.tyre =
                terrain_.tyre(vehicles_.at(key.rover)->colliders[key.index].shape).value_or(*wheel.tyre);
        return wheel;
    }

    /// A wheel's own law on an obstacle.
    [[nodiscard]] Rolling roll(const ColliderState& wheel, const Touch& touch) const {
        constexpr double rim_stiffness = 2500;  // [N/m/kg] Four rigid wheels give by 1 mm under their rover.
        const TreadContact& tread = *touch.tread;
        const HostContact plane{touch.origin + tread.arm - touch.normal * tread.gap, touch.normal,
                                friction_of(touch)};
        Contact contact;
        const HostGrip grip = HostGrip{.shear = tread.shear}.press(
            plane, wheel.pose, wheel.twist, dt_, wheel_of(touch.shapes[0]),
            rim_stiffness * contacts_.rovers[touch.shapes[0].rover].mass, contact);
        contact.force *= tread.share;
        contact.torque *= tread.share;
        for (auto& row : contact.derivative) row = (six(row) * tread.share).numbers();
        return {contact, grip.shear};
    }

    /// Under the solver's forces, and gives it the ports' twists.
    Flags solve_rovers(Flags (Multibody<Real>::*solve_under)(std::span<const StiffLoad>)) {
        Flags flags;
        for (std::size_t i = 0; i < island_.rovers.size(); ++i) {
            std::vector<StiffLoad>& loads = island_.loads;
            const std::span<const StiffLoad> of_soil = vehicle(i).system(ground_, dt_).gather();
            loads.assign(of_soil.begin(), of_soil.end());
            for (const ColliderState& wheel : treads_in(island_.treads, i)) {
                if (wheel.contact.force != Vec3(0.0)) loads.push_back(load_of(wheel));
            }
            std::size_t port = island_.members[i].first_port;
            for (StiffLoad& load : port_loads(i)) {
                load.wrench = island_.solver.port(++port).wrench.wrench();
                if (load.wrench.force != Vec3(0.0) || load.wrench.torque != Vec3(0.0)) loads.push_back(load);
            }
            Multibody<Real>& multibody = vehicle(i).multibody;
            flags |= (multibody.*solve_under)(loads);
            port = island_.members[i].first_port;
            for (const StiffLoad& load : port_loads(i))
                island_.solver.port(++port).twist = six(multibody.trial_twist(load.body, load.point));
        }
        return flags;
    }

    [[nodiscard]] bool moves_as_expected() const {
        constexpr double usual_arm = 0.3;  // [m]
        for (std::size_t i = 0; i < island_.rovers.size(); ++i) {
            std::size_t index = island_.members[i].first_port;
            for (const StiffLoad& load : port_loads(i)) {
                const ContactSolver::Port& port = island_.solver.port(++index);
                const Six change = port.twist - six(vehicle(i).multibody.twist(load.body, load.point));
                const double allowed =
                    1e-5 + 1e-5 * port.twist.norm(usual_arm) + 1e-3 * change.norm(usual_arm);
                if ((port.twist - port.expected).norm(usual_arm) > allowed) return false;
            }
        }
        return true;
    }

    /// Where a Jacobian is indefinite, a body may answer a push by coming nearer, and no force would be
    /// enough. Newton's method still converges with one that is not exact.
    void make_jacobians_dissipative() {
        const auto project = [](ColliderState& collider) {
            collider.contact.derivative = dissipative(collider.contact.derivative, collider.reach);
        };
        for (std::size_t i = 0; i < island_.rovers.size(); ++i)
            std::ranges::for_each(vehicle(i).active_colliders(), project);
        std::ranges::for_each(island_.treads, project);
    }

    /// Each rover's soil and treads have their own tolerance, so a crate is solved as well as the truck that
    /// pushes it.
    void for_each_part(const auto& visit) {
        for (std::size_t i = 0; i < island_.rovers.size(); ++i) {
            Vehicle<Real>& rover = vehicle(i);
            const Tolerance tolerance = rover.tolerance(terrain_);
            auto soil = rover.system(ground_, dt_);
            Newton on_soil(soil, rover.active_colliders(), rover.newton_scratch(), tolerance, dt_);
            visit(on_soil);
            Treads treads{*this, rover.multibody};
            Newton on_obstacles(treads, treads_in(island_.treads, i), treads_in(island_.tread_scratch, i),
                                tolerance, dt_);
            visit(on_obstacles);
        }
    }

    double sum(const auto& value_of) {
        double total = 0;
        for_each_part([&](auto& part) { total += value_of(part); });
        return total;
    }

    bool all(const auto& holds_for) {
        bool holds = true;
        for_each_part([&](auto& part) { holds = holds && holds_for(part); });
        return holds;
    }

    void forget_forces() {
        for (WorldLink* link : island_.links) link->law.force = Vec3(0.0);
        for (Touch* touch : island_.touches) {
            for (TouchPoint& point : touch->points()) point.force = Vec3(0.0);
            if (touch->tread) touch->tread->force = Vec3(0.0);
        }
    }

    Island& island_;
    const Contacts& contacts_;
    Vehicles<Real>& vehicles_;
    Terrain<Real>& terrain_;
    const Ground& ground_;
    double dt_;
    double mass_ = 0;  ///< Of all its rovers [kg].
};

}  // namespace sulco::detail
