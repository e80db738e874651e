#pragma once
#include <array>
#include <memory>
#include <utility>

#include "sulco/engines/chrono/detail/mechanism.hpp"
#include "sulco/engines/chrono/detail/owned_items.hpp"
#include "sulco/engines/chrono/detail/soil_load.hpp"
#include "sulco/engines/detail/trip_log.hpp"
#include "sulco/rover/detail/inflation.hpp"
#include "sulco/rover/put_down.hpp"

namespace sulco::detail::in_chrono {

/// The highest of the collision families that the fewest bodies have. Family 0 is every body's by default.
[[nodiscard]] inline int rarest_family(const chrono::ChSystem& system) {
    std::array<int, 16> members{};
    for (const auto& body : system.GetBodies()) {
        if (const auto& model = body->GetCollisionModel())
            ++members[static_cast<std::size_t>(model->GetFamily())];
    }
    std::size_t rarest = 14;
    for (std::size_t family = 13; family > 0; --family) {
        if (members[family] < members[rarest]) rarest = family;
    }
    return static_cast<int>(rarest);
}

/// A rover's bodies and links in a system, which it takes out again when it goes. A `RoverHost`.
template <Scalar Real>
class RoverBodies {
public:
    /// Builds them where the rover was placed, and takes its colliders over.
    RoverBodies(std::shared_ptr<SoilLoad<Real>> its_soil, RoverModel<Real> its_model,
                const PlacedRover& placed, double least_share, double friction, int collision_family)
        : soil(std::move(its_soil)), model(std::move(its_model)) {
        chrono::ChSystem& system = *soil->GetSystem();
        const MultibodyDef& def = model.def().multibody;
        const auto forces = std::make_shared<BodyForces>();
        for (std::size_t i = 0; i < def.bodies.size(); ++i) {
            forces->bodies.push_back(chrono_types::make_shared<Body>(
                def.bodies[i], solver_mass(def, model.layout(), i, least_share), placed.poses[i]));
        }
        bodies.assign(forces->bodies.begin(), forces->bodies.end());
        bodies[model.layout().chassis]->SetFixed(def.anchored);

        const auto material = chrono::ChContactMaterial::DefaultMaterial(system.GetContactMethod());
        material->SetFriction(static_cast<float>(friction));
        for (const Collider& collider : model.colliders()) {
            Body& body = *forces->bodies[collider.body];
            body.add_shape(collider, material);
            body.GetCollisionModel()->SetFamily(collision_family);
            body.GetCollisionModel()->DisallowCollisionsWith(collision_family);
        }
        for (const ColliderState& collider : placed.colliders) soil->add(bodies[collider.body], collider);

        rows = std::make_shared<JointRows>(def, bodies, placed.positions, car_of(model.def(), model.layout()),
                                           system.GetNumSteps());
        rows->before_step = [this](double dt) {
            log_ = {trip(), dt};
            if (rows->car)
                rows->car->begin_step(*this, from_chrono(soil->GetSystem()->GetGravitationalAcceleration()),
                                      dt);
        };
        owned_.items = {forces, rows};
        for (const auto& link : LinkBuilder(def, bodies).links()) owned_.items.push_back(link);
        owned_.items.insert(owned_.items.end(), bodies.begin(), bodies.end());
        for (const auto& item : owned_.items) system.Add(item);
        // Chrono finds new collision shapes by itself only before its first step.
        if (const auto collisions = system.GetCollisionSystem(); collisions && collisions->IsInitialized()) {
            for (const auto& body : bodies) collisions->BindItem(body);
        }
    }

    ~RoverBodies() {
        soil->remove_if(
            [&](const SoilBody& entry) { return std::ranges::count(bodies, entry.body.lock()) > 0; });
    }

    const std::shared_ptr<SoilLoad<Real>> soil;
    const RoverModel<Real> model;
    Bodies bodies;  ///< As the description lists them.
    std::shared_ptr<JointRows> rows;

    [[nodiscard]] Pose pose(std::size_t body) const { return pose_of(*bodies[body]); }
    [[nodiscard]] Twist twist(std::size_t body, const Vec3& point) const {
        return twist_at(*bodies[body], pose(body) * point);
    }
    [[nodiscard]] JointReading joint(std::size_t index) const { return rows->reading(index); }
    [[nodiscard]] Contact contact(std::size_t wheel) const {
        return soil->first_contact(bodies[model.layout().wheels[wheel].body].get());
    }
    Result<> command(std::size_t joint, const MotorCommand& command) {
        return rows->joints[joint].set_command(command);
    }

    Result<> inflate(double inflation, std::optional<std::size_t> wheel) {
        std::vector<ColliderState> wheels;
        for (const WheelMount& mount : model.layout().wheels) {
            const SoilBody* entry = soil->find(bodies[mount.body].get());
            wheels.push_back(entry ? entry->colliders.front() : ColliderState{});
        }
        return inflate_tyres<Real>(*soil->terrain(), wheels, inflation, wheel);
    }

    [[nodiscard]] Trip trip() const { return log_.whole(*this, model, rows->joints, rows->car); }

private:
    OwnedItems owned_;
    TripLog log_;
};

}  // namespace sulco::detail::in_chrono
