#pragma once
#include "sulco/engines/jolt/detail/car_locks.hpp"
#include "sulco/engines/jolt/detail/soil_constraint.hpp"

#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

namespace sulco::detail::jolt {

/// A wheel of a `VehicleConstraint`, as the soil knows it. Jolt's spring carries it. All else that the soil
/// does to it is solved as for a body: one that moves along the ground with the chassis, and spins.
struct CarWheel {
    ColliderState collider;
    Vec3 hub{1e30};     ///< At the end of the latest step: at first, nowhere near.
    double length = 0;  ///< Of its suspension [m].
    bool on_soil = false;

    Vec3 left{0.0};    ///< Its axle, in the world.
    Vec3 normal{0.0};  ///< Of the ground, as the step began.
    Six foreseen{};    ///< The twist along the ground from which `collider.twist` was found.

    CarShaft shaft{};
    SoilBalance balance{};
    double brake_impulse = 0;  ///< [N m s]
    /// Jolt's load on it over the soil's, in the last step. An anti-roll bar or a bump stop makes them
    /// differ.
    double load_ratio = 1;

    /// A twist or a wrench without its part along the normal.
    [[nodiscard]] Six along_ground(const Six& whole) const {
        return {whole.linear - normal * glm::dot(whole.linear, normal), whole.angular};
    }
    /// The collider's twist if the wheel moves along the ground with this one.
    [[nodiscard]] Twist twist_with(const Six& twist) const {
        return (six(collider.twist) + twist - foreseen).twist();
    }
};

/// The soil's traction, drag and side force on a car's wheels, and the brakes and locks that hold those
/// against it. It keeps them in the system's saved state.
template <Scalar Real>
class CarWheels final : public Constraint {
public:
    CarWheels(JPH::VehicleConstraint& car, int iterations) : car_(car), locks_(locks_of(car)) {
        SetConstraintPriority(std::numeric_limits<JPH::uint32>::max() - 1);
        SetNumVelocityStepsOverride(static_cast<JPH::uint>(iterations));
        SetNumPositionStepsOverride(2);
    }

    std::vector<CarWheel> wheels;
    Terrain<Real>* terrain = nullptr;  ///< Set before each step.
    Locks locked = Locks::none;

    [[nodiscard]] bool has_locks() const { return !locks_.empty(); }

    bool IsActive() const override {
        const bool has_work = locked != Locks::none || std::ranges::any_of(wheels, &CarWheel::on_soil);
        return terrain && has_work && car_.IsActive() && chassis().IsActive();
    }
    void BuildIslands(JPH::uint32 index, JPH::IslandBuilder& islands, JPH::BodyManager& /*bodies*/) override {
        link_to_island(islands, index, chassis());
    }

    void SetupVelocityConstraint(float dt) override {
        dt_ = dt;
        imprinted_ = false;
        centre_ = from_jolt(chassis().GetCenterOfMassPosition());
        mobility_ = mobility_of(chassis());
        for (JPH::uint i = 0; i < wheels.size(); ++i) {
            CarWheel& wheel = wheels[i];
            wheel.shaft = {car_, i};
            if (wheel.on_soil) wheel.shaft.report(0, 0);
            if (!wheel.on_soil) reset(wheel);
        }
    }

    void ResetWarmStart() override {
        std::ranges::for_each(wheels, reset);
        for (CarLock& lock : locks_) lock.impulse = 0;
    }

    void WarmStartVelocityConstraint(float ratio) override {
        const SolverStep step{dt_, glm::length(terrain->gravity()), int(GetNumVelocityStepsOverride())};
        for (CarWheel& wheel : wheels) {
            if (!wheel.on_soil) continue;
            wheel.balance.twist = wheel.foreseen;
            wheel.balance.begin(sample_of(wheel, wheel.foreseen, wheel.collider.contact), mobility_at(wheel),
                                wheel.collider.reach, step);
            wheel.balance.impulse = wheel.along_ground(wheel.balance.impulse * ratio);
            apply(wheel, wheel.balance.impulse);
            set_brake(wheel, std::exchange(wheel.brake_impulse, 0) * ratio);
        }
        for (CarLock& lock : locks_)
            lock.push(std::exchange(lock.impulse, 0) * (locked >= lock.needs ? ratio : 0), shafts());
    }

    bool SolveVelocityConstraint(float /*dt*/) override {
        bool wants_more = false;
        for (CarLock& lock : locks_) {
            if (locked >= lock.needs) wants_more |= std::abs(lock.solve(shafts())) > 1e-4;
        }
        for (CarWheel& wheel : wheels) {
            if (!wheel.on_soil) continue;
            if (wheel.shaft.brake > 0)
                set_brake(wheel, wheel.brake_impulse - wheel.shaft.speed() / wheel.shaft.mobility);
            const Six twist = twist_of(wheel);
            if (wheel.balance.skip(twist)) continue;
            apply(wheel, wheel.balance.iterate(twist, [&](const Six& at) {
                const ColliderState& collider = wheel.collider;
                return sample_of(wheel, at,
                                 terrain->evaluate(collider.shape, collider.pose, wheel.twist_with(at), dt_));
            }));
            wants_more |= wheel.balance.wants_more(twist);
        }
        return wants_more;
    }

    /// The first call says that the velocities are final.
    bool SolvePositionConstraint(float /*dt*/, float /*baumgarte*/) override {
        if (std::exchange(imprinted_, true)) return false;
        for (JPH::uint i = 0; i < wheels.size(); ++i) {
            if (wheels[i].on_soil) imprint(wheels[i], *car_.GetWheel(i));
        }
        return false;
    }

    void SaveState(JPH::StateRecorder& stream) const override {
        Constraint::SaveState(stream);
        for_each_saved(*this, [&](const auto& value) { stream.Write(value); });
    }
    void RestoreState(JPH::StateRecorder& stream) override {
        Constraint::RestoreState(stream);
        for_each_saved(*this, [&](auto& value) { stream.Read(value); });
    }

private:
    static void for_each_saved(auto& self, const auto& visit) {
        visit(self.locked);
        for (auto& lock : self.locks_) visit(lock.impulse);
        for (auto& wheel : self.wheels) {
            visit(wheel.hub);
            visit(wheel.length);
            visit(wheel.balance.impulse);
            visit(wheel.brake_impulse);
            visit(wheel.load_ratio);
            visit(wheel.collider.contact.normal);
            visit(wheel.collider.contact.area);
        }
    }

    static void reset(CarWheel& wheel) {
        wheel.balance.impulse = {};
        wheel.brake_impulse = 0;
        wheel.load_ratio = 1;
    }

    static void set_brake(CarWheel& wheel, double impulse) {
        const double held = std::clamp(impulse, -wheel.shaft.brake, wheel.shaft.brake);
        wheel.shaft.push(held - std::exchange(wheel.brake_impulse, held));
    }

    [[nodiscard]] auto shafts() {
        return [this](std::size_t wheel) -> CarShaft& { return wheels[wheel].shaft; };
    }
    [[nodiscard]] JPH::Body& chassis() const { return *car_.GetVehicleBody(); }
    [[nodiscard]] Vec3 arm_to(const CarWheel& wheel) const { return wheel.collider.pose.position - centre_; }

    /// From the chassis's twist and the shaft's speed.
    [[nodiscard]] Six twist_of(const CarWheel& wheel, const Six& of_chassis, double spin) const {
        return wheel.along_ground(of_chassis.at(arm_to(wheel))) + Six{Vec3(0.0), wheel.left * spin};
    }
    [[nodiscard]] Six twist_of(const CarWheel& wheel) const {
        return twist_of(wheel,
                        {from_jolt(chassis().GetLinearVelocity()), from_jolt(chassis().GetAngularVelocity())},
                        wheel.shaft.speed());
    }

    /// The chassis takes the torque about the axle too, as it does from the engine that works against it.
    [[nodiscard]] Six chassis_response(const CarWheel& wheel, const Six& impulse) const {
        return mobility_ * wheel.along_ground(impulse).about(-arm_to(wheel));
    }

    [[nodiscard]] Mat6 mobility_at(const CarWheel& wheel) const {
        Mat6 mobility;
        for (std::size_t row = 0; row < 6; ++row) {
            Six unit;
            unit[row] = 1;
            const double spin = wheel.shaft.mobility * glm::dot(unit.angular, wheel.left);
            mobility[row] = twist_of(wheel, chassis_response(wheel, unit), spin).numbers();
        }
        return mobility;
    }

    void apply(CarWheel& wheel, const Six& impulse) {
        const Six change = chassis_response(wheel, impulse);
        chassis().GetMotionProperties()->AddLinearVelocityStep(to_jolt(change.linear));
        chassis().GetMotionProperties()->AddAngularVelocityStep(to_jolt(change.angular));
        wheel.shaft.push(glm::dot(impulse.angular, wheel.left));
    }

    [[nodiscard]] SoilSample sample_of(const CarWheel& wheel, const Six& twist,
                                       const Contact& contact) const {
        const double scale = wheel.load_ratio * dt_;
        Mat6 jacobian{};
        for (std::size_t row = 0; row < 6; ++row) {
            Six unit;
            unit[row] = 1;
            add_outer_product(jacobian, scale, wheel.along_ground(unit),
                              wheel.along_ground(six(contact.derivative[row])));
        }
        return {twist, wheel.along_ground(wrench_of(contact)) * scale,
                dissipative(jacobian, wheel.collider.reach)};
    }

    void imprint(CarWheel& wheel, const JPH::Wheel& in_jolt) {
        ColliderState& collider = wheel.collider;
        collider.twist = wheel.twist_with(wheel.balance.twist);
        collider.contact = terrain->move(collider.shape, collider.pose, collider.twist, dt_);
        wheel.hub = collider.pose.position + collider.twist.linear * dt_;

        const double load = glm::dot(collider.contact.force, wheel.normal) * dt_;
        wheel.load_ratio = load > 0 ? std::min(in_jolt.GetSuspensionLambda() / load, 3.0) : 1;
        const Six& impulse = wheel.balance.impulse;
        wheel.shaft.report(-glm::dot(impulse.angular, wheel.left) / in_jolt.GetSettings()->mRadius,
                           glm::dot(impulse.linear, from_jolt(in_jolt.GetContactLateral())));
    }

    JPH::VehicleConstraint& car_;
    std::vector<CarLock> locks_;
    double dt_ = 0;
    Vec3 centre_{0.0};  ///< The chassis's centre of mass, as the step began.
    Mat6 mobility_{};   ///< The chassis's.
    bool imprinted_ = true;
};

}  // namespace sulco::detail::jolt
