#pragma once
#include "sulco/engines/jolt/detail/car_wheels.hpp"
#include "sulco/engines/jolt/detail/coupling.hpp"
#include "sulco/engines/jolt/detail/strut.hpp"

#include <algorithm>
#include <vector>

namespace sulco::detail::jolt {

/// Tells a `VehicleConstraint` where its wheels meet the ground: as deep in the soil as their springs press
/// them, or on whatever the car's own tester finds above that.
template <Scalar Real>
class WheelTester final : public JPH::VehicleCollisionTester {
public:
    WheelTester(Coupling<Real>& coupling, JPH::Body& its_ground, std::vector<CarWheel>& its_wheels)
        : ground(its_ground), wheels(its_wheels), coupling_(coupling) {}

    JPH::RefConst<JPH::VehicleCollisionTester> users_tester;
    JPH::Body& ground;  ///< Stands for the soil, since Jolt's tyres grip only a body that has an id.
    std::vector<CarWheel>& wheels;  ///< Jolt asks about one car on one thread.
    double dt = 0;                  ///< Of the step [s]; 0 until the car's pre-step callback has told it.

    bool Collide(JPH::PhysicsSystem& system, const JPH::VehicleConstraint& car, JPH::uint index,
                 JPH::RVec3Arg origin, JPH::Vec3Arg direction, const JPH::BodyID& chassis, JPH::Body*& body,
                 JPH::SubShapeID& part, JPH::RVec3& point, JPH::Vec3& normal, float& length) const override {
        const JPH::WheelSettings& wheel = *car.GetWheel(index)->GetSettings();
        CarWheel& state = wheels[index];
        const bool hit = users_tester &&
                         users_tester->Collide(system, car, index, origin, direction, chassis, body, part,
                                               point, normal, length) &&
                         !coupling_.is_field(body->GetID());
        if (!hit) {
            body = nullptr;
            length = wheel.mSuspensionMaxLength;
        }
        Terrain<Real>* terrain = coupling_.terrain();
        if (terrain && dt > 0 && car.GetVehicleBody()->IsActive()) {
            sink(*terrain, car, index, from_jolt(origin), from_jolt(direction), length);
        } else if (terrain) {
            terrain->hold(state.collider.shape);
        }
        state.on_soil = terrain && state.collider.contact.area > 0 && state.length < length;
        if (!state.on_soil) return hit;
        body = &ground;
        normal = to_jolt(state.collider.contact.normal);
        point = origin + direction * static_cast<float>(state.length) - wheel.mRadius * normal;
        length = static_cast<float>(state.length);
        return true;
    }

    void PredictContactProperties(JPH::PhysicsSystem& system, const JPH::VehicleConstraint& car,
                                  JPH::uint index, JPH::RVec3Arg origin, JPH::Vec3Arg direction,
                                  const JPH::BodyID& chassis, JPH::Body*& body, JPH::SubShapeID& part,
                                  JPH::RVec3& point, JPH::Vec3& normal, float& length) const override {
        Collide(system, car, index, origin, direction, chassis, body, part, point, normal, length);
    }

private:
    /// The share of the car that one wheel carries [kg].
    [[nodiscard]] double mass_share(const JPH::VehicleConstraint& car) const {
        const double inverse_mass = car.GetVehicleBody()->GetMotionProperties()->GetInverseMass();
        return 1 / (inverse_mass * static_cast<double>(wheels.size()));
    }

    /// Finds how deep the soil carries a wheel's spring, if the car goes on along the ground as it is going.
    void sink(Terrain<Real>& terrain, const JPH::VehicleConstraint& car, JPH::uint index, const Vec3& origin,
              const Vec3& down, double longest) const {
        const JPH::WheelSettings& wheel = *car.GetWheel(index)->GetSettings();
        CarWheel& state = wheels[index];
        if (glm::distance(state.hub, origin + down * state.length) > wheel.mRadius) {
            // It is new, or was teleported.
            const auto hit = terrain.cast_ray(origin, down, longest + wheel.mRadius);
            state.length = hit ? std::max(hit->distance - wheel.mRadius, 0.0) : longest;
            state.hub = origin + down * state.length;
            state.collider.contact = {.normal = -down};
        }
        const Quat axes = from_jolt(
            car.GetWheelWorldTransform(index, JPH::Vec3::sAxisY(), JPH::Vec3::sAxisX()).GetQuaternion());
        state.collider.pose = {state.hub, axes};
        state.left = axes * Vec3(0, -1, 0);
        state.normal = state.collider.contact.normal;

        const Twist mount = twist_at(*car.GetVehicleBody(), state.hub);
        const Vec3 spin = mount.angular + state.left * double{car.GetWheel(index)->GetAngularVelocity()};
        state.foreseen = state.along_ground({mount.linear, spin});
        const StrutLaw law(car, wheel, -glm::dot(mount.linear, state.normal));
        const Vec3 top = origin + state.foreseen.linear * dt;
        Strut<Real> strut{
            terrain, state.collider, law, top, down, spin, longest, dt, std::min(state.length, longest)};
        coupling_.raise(strut.balance(mass_share(car)));
        state.length = strut.length;
        state.hub = strut.hub();
    }

    Coupling<Real>& coupling_;
};

}  // namespace sulco::detail::jolt
