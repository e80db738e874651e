#pragma once
#include "sulco/engines/jolt/soil.hpp"

#include <array>
#include <memory>
#include <utility>

#include "sulco/collision/link.hpp"

namespace sulco {

/// Where one end of a link is tied.
struct JoltAttachment {
    JPH::BodyID body{};  ///< Any rigid body of the system. Unless given, the point is fixed in the world.
    Vec3 point{0.0};     ///< In the frame that the body was created with, or else in the world [m].
};

/// A hitch, a rope or a winch in the soil's system, which holds for as long as this lives. It breaks when
/// either body leaves the system.
template <Scalar Real>
class JoltLink {
public:
    /// Ties two rigid bodies together, or one to the world. They still collide as their layers say, so put a
    /// hitch's ball outside the truck's shapes.
    static Result<JoltLink> make(JoltSoil<Real>& soil, const JoltAttachment& from, const JoltAttachment& to,
                                 const Linkage& linkage) {
        if (auto usable = soil.coupling_->both_exist(); !usable) return usable.error();
        if (from.body == to.body) return Error{"a link must join two bodies, or a body and the world"};
        std::array<detail::jolt::LinkPoint, 2> ends{{{from.body, from.point}, {to.body, to.point}}};
        for (detail::jolt::LinkPoint& end : ends) {
            if (!end.find(*soil.coupling_->system()))
                return Error{"the body's id is stale: it was destroyed, or is not of this PhysicsSystem"};
            if (end.body && (end.body->IsSoftBody() || !end.body->IsInBroadPhase()))
                return Error{"a link's body must be rigid, and added to the PhysicsSystem"};
            if (auto valid = detail::validate_link_point(end.point); !valid) return valid.error();
        }
        const auto law =
            detail::LinkLaw::make(linkage, glm::distance(ends[0].position(), ends[1].position()));
        if (!law) return law.error();
        return JoltLink(std::make_unique<Tie>(soil.coupling_, new detail::jolt::LinkConstraint(ends, *law)));
    }

    /// Winds a winch in [m/s without load], until the next call. Below 0 it pays out, and at 0 it holds.
    Result<> reel(double speed) { return tie_->constraint->law.reel(speed); }

    /// Its ends and its force in the latest step. An end whose body has been destroyed reads as 0.
    Result<LinkReading> reading() const {
        if (auto usable = tie_->coupling->both_exist(); !usable) return usable.error();
        const auto position_of = [&](detail::jolt::LinkPoint end) {
            return end.find(*tie_->coupling->system()) ? end.position() : Vec3(0.0);
        };
        const auto& [from, to] = tie_->constraint->ends;
        return detail::reading_of(tie_->constraint->law, position_of(from), position_of(to));
    }

private:
    /// Keeps the constraint in the system.
    struct Tie {
        Tie(std::shared_ptr<detail::jolt::Coupling<Real>> its_coupling,
            detail::jolt::LinkConstraint* its_constraint)
            : coupling(std::move(its_coupling)), constraint(its_constraint) {
            coupling->links.push_back(constraint);
            coupling->system()->AddConstraint(constraint);
            constraint->wake(*coupling->system());
        }
        Tie(const Tie&) = delete;
        Tie& operator=(const Tie&) = delete;

        ~Tie() {
            std::erase(coupling->links, constraint.GetPtr());
            JPH::PhysicsSystem* system = coupling->system();
            if (!system) return;
            system->RemoveConstraint(constraint);
            constraint->wake(*system);
        }

        std::shared_ptr<detail::jolt::Coupling<Real>> coupling;
        JPH::Ref<detail::jolt::LinkConstraint> constraint;
    };

    explicit JoltLink(std::unique_ptr<Tie> tie) : tie_(std::move(tie)) {}

    std::unique_ptr<Tie> tie_;
};

}  // namespace sulco
