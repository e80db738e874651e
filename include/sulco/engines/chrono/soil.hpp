#pragma once
#include <chrono/physics/ChSystemNSC.h>
#include <chrono/physics/ChSystemSMC.h>

#include <memory>
#include <utility>
#include <vector>

#include "sulco/engines/chrono/build.hpp"
#include "sulco/engines/chrono/detail/shapes.hpp"
#include "sulco/engines/chrono/detail/soil_load.hpp"

namespace sulco {

template <Scalar Real>
class ChronoRover;
template <Scalar Real>
class ChronoViper;

/// Puts bodies of a Chrono system, NSC or SMC, on a terrain, and commits that terrain in each step. The load
/// is explicit, as SCM's is, so it suits every solver and needs steps of about a millisecond. The system, the
/// terrain, the bodies and this may be destroyed in any order.
template <Scalar Real>
class ChronoSoil {
public:
    /// Adds the soil to a system, whose gravity must point down the terrain's z. It refuses a
    /// `ChSystemMulticore`.
    static Result<ChronoSoil> make(chrono::ChSystem& system, Terrain<Real>& terrain) {
        if (auto valid = verify_chrono_build(); !valid) return valid.error();
        // The others step by code of their own, which never asks a physics item for its forces.
        if (!dynamic_cast<chrono::ChSystemNSC*>(&system) && !dynamic_cast<chrono::ChSystemSMC*>(&system))
            return Error{
                "the system must be a ChSystemNSC or a ChSystemSMC; a ChSystemMulticore would feel no soil"};
        const Vec3 gravity = from_chrono(system.GetGravitationalAcceleration());
        if (glm::dot(gravity, terrain.frame().rotation * Vec3(0, 0, -1)) < 0.5 * glm::length(gravity)) {
            return Error{
                "the system's gravity does not point down the terrain's z; if y is up, give the "
                "terrain .frame = sulco::y_up()"};
        }
        for (const auto& item : system.GetOtherPhysicsItems()) {
            const auto* other = dynamic_cast<const Load*>(item.get());
            if (other && other->terrain() == &terrain) return Error{"the terrain is in this system already"};
        }
        auto load = std::make_shared<Load>(terrain, system.GetNumSteps());
        system.AddOtherPhysicsItem(load);
        // The system shares the load, so the last of our own holders has to take it out.
        return ChronoSoil(std::shared_ptr<Load>(load.get(), [load](Load*) {
            load->remove_if([](const auto&) { return true; });
            if (load->GetSystem()) load->GetSystem()->RemoveOtherPhysicsItem(load);
        }));
    }

    /// Takes over the other's bodies and its place in the system.
    ChronoSoil(ChronoSoil&&) noexcept = default;
    /// Gives up its own soil for the other's.
    ChronoSoil& operator=(ChronoSoil&&) noexcept = default;

    /// Lets a body meet the soil with its collision shapes or, if sulco cannot use those, its visual ones.
    /// A fixed body presses the soil too. One that is destroyed later is forgotten.
    Result<> add(const std::shared_ptr<chrono::ChBody>& body) {
        if (!body) return no_body();
        if (load_->find(body.get())) return Error{"body \"" + body->GetName() + "\" is already on the soil"};
        std::vector<Visual> pieces = detail::in_chrono::collision_shapes_of(*body);
        if (pieces.empty()) pieces = detail::in_chrono::visual_shapes_of(*body);
        const auto is_shape = [](const Visual& piece) {
            return std::holds_alternative<Shape>(piece.geometry);
        };
        if (pieces.empty() || !std::ranges::all_of(pieces, is_shape)) {
            return Error{"body \"" + body->GetName() +
                         "\" must be made of boxes, spheres, cylinders, capsules, "
                         "ellipsoids or triangle meshes; or pass a shape with it"};
        }
        std::vector<detail::Collider> shapes;
        shapes.reserve(pieces.size());
        for (Visual& piece : pieces)
            shapes.push_back({.shape = std::move(std::get<Shape>(piece.geometry)), .pose = piece.pose});
        return join(body, shapes);
    }

    /// Lets a body meet the soil with a shape of your own, such as a plain wheel in place of a mesh. Each
    /// call adds one more.
    /// @param pose In the body's reference frame.
    Result<> add(const std::shared_ptr<chrono::ChBody>& body, const Shape& shape, const Pose& pose = {}) {
        return body ? join(body, {{.shape = shape, .pose = pose}}) : no_body();
    }

    /// Takes a body off the soil. It stays in the system, and its ruts in the terrain.
    Result<> remove(const std::shared_ptr<chrono::ChBody>& body) {
        if (!load_->find(body.get())) return not_on_soil();
        load_->remove_if([&](const auto& entry) { return entry.body.lock() == body; });
        return {};
    }

    /// The soil's wrench in the body's latest step awake, about its centre of mass and without a derivative.
    Result<Contact> contact(const std::shared_ptr<chrono::ChBody>& body) const {
        const auto* entry = load_->find(body.get());
        return entry ? Result<Contact>(entry->contact) : not_on_soil();
    }

    /// The flags raised since the last call. `step_too_long` means that a body chatters on the soil.
    Flags take_flags() { return std::exchange(load_->flags, {}); }

private:
    friend class ChronoRover<Real>;
    friend class ChronoViper<Real>;
    using Load = detail::in_chrono::SoilLoad<Real>;

    explicit ChronoSoil(std::shared_ptr<Load> load) : load_(std::move(load)) {}

    static Error no_body() { return {"the body is null; a rover's parts have none until it is initialised"}; }
    static Error not_on_soil() { return {"the body is not on the soil"}; }

    Result<> join(const std::shared_ptr<chrono::ChBody>& body, const std::vector<detail::Collider>& shapes) {
        if (!load_->terrain()) return Error{"the terrain has been destroyed"};
        const auto colliders = detail::add_colliders(*load_->terrain(), shapes);
        if (!colliders)
            return Error{"a shape of body \"" + body->GetName() + "\": " + colliders.error().message};
        for (const detail::ColliderState& collider : *colliders) load_->add(body, collider);
        return {};
    }

    std::shared_ptr<Load> load_;  ///< Shared with its rovers.
};

}  // namespace sulco
