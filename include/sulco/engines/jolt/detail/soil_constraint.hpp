#pragma once
#include "sulco/engines/jolt/detail/constraint.hpp"

#include <Jolt/Physics/StateRecorder.h>

#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

#include "sulco/engines/detail/soles.hpp"
#include "sulco/engines/jolt/detail/soil_balance.hpp"

namespace sulco::detail::jolt {

/// A dynamic body's change of twist for each unit of impulse.
[[nodiscard]] inline Mat6 mobility_of(const JPH::Body& body) {
    const JPH::MotionProperties& motion = *body.GetMotionProperties();
    const JPH::Vec3 linear = motion.LockTranslation(JPH::Vec3::sReplicate(motion.GetInverseMass()));
    const JPH::Mat44 angular = body.GetInverseInertia();
    Mat6 mobility{};
    for (JPH::uint axis = 0; axis < 3; ++axis) {
        mobility[axis][axis] = linear[axis];
        mobility[axis + 3] = six(Vec3(0.0), from_jolt(angular.GetColumn3(axis)));
    }
    return mobility;
}

/// The soil under one body, as a soft constraint on all six of its velocities.
template <Scalar Real>
class SoilConstraint final : public Constraint {
public:
    SoilConstraint(JPH::BodyID body, std::vector<Sole> its_soles, int iterations)
        : id(body), soles(std::move(its_soles)) {
        // Last in each iteration, so that what the solver leaves unsolved does not dent the soil.
        SetConstraintPriority(std::numeric_limits<JPH::uint32>::max());
        SetNumVelocityStepsOverride(static_cast<JPH::uint>(iterations));
        SetNumPositionStepsOverride(2);
    }

    const JPH::BodyID id;
    std::vector<Sole> soles;

    /// Before each collision step. Either pointer is null once its object has gone.
    void begin_step(JPH::Body* body, Terrain<Real>* terrain, double dt) {
        body_ = body && terrain && body->IsInBroadPhase() ? body : nullptr;
        terrain_ = terrain;
        dt_ = dt;
        if (!body_) {
            for (Sole& sole : soles) sole.contact = {};
            ResetWarmStart();
        } else if (body_->IsKinematic()) {
            locate();
            balance_.twist = body_twist();
            imprint();
        } else {
            for (const Sole& sole : soles) terrain->hold(sole.shape);  // unless the solver moves it
        }
    }

    /// The sum over its shapes. The torque is about the centre of mass.
    [[nodiscard]] Contact contact() const { return total_contact(soles, centre_); }

    bool IsActive() const override {
        return GetEnabled() && body_ && body_->IsActive() && body_->IsDynamic();
    }
    void ResetWarmStart() override { balance_.impulse = {}; }

    void BuildIslands(JPH::uint32 index, JPH::IslandBuilder& islands, JPH::BodyManager& /*bodies*/) override {
        link_to_island(islands, index, *body_);
    }
    JPH::uint BuildIslandSplits(JPH::LargeIslandSplitter& splitter) const override {
        return splitter.AssignSplit(body_, &JPH::Body::sFixedToWorld);
    }

    void SetupVelocityConstraint(float /*dt*/) override {
        locate();
        iteration_ = fitted_in_ = 0;
        imprinted_ = false;
    }

    /// On the ground, the last step's twist is a better guess than one that has had gravity added.
    void WarmStartVelocityConstraint(float ratio) override {
        if (balance_.impulse == Six{}) balance_.twist = body_twist();
        balance_.begin(sample(balance_.twist), mobility_of(*body_), arm_);
        balance_.impulse = added({}, ratio, balance_.impulse);
        push(balance_.impulse);
    }

    bool SolveVelocityConstraint(float /*dt*/) override {
        const Six before = balance_.impulse;
        const Six twist = body_twist();
        const bool others_done = balance_.distance_to(twist) <= 0.02 * balance_.drift();
        const bool due = fits_under_load * (++iteration_ - fitted_in_) >= last_iteration_to_fit();
        if (iteration_ > 1 && (due || others_done) && is_stale()) {
            balance_.refit([this](const Six& at) { return sample(at); }, tolerance());
            fitted_in_ = iteration_;
        }
        balance_.follow(added(twist, 1, balance_.response(added(balance_.impulse, -1, before))));
        push(added(balance_.impulse, -1, before));
        return balance_.distance_to(twist) > 1e-3 * tolerance() || is_stale();
    }

    /// The first call says that the velocities are final.
    bool SolvePositionConstraint(float /*dt*/, float /*baumgarte*/) override {
        if (!std::exchange(imprinted_, true)) imprint();
        return false;
    }

    void SaveState(JPH::StateRecorder& stream) const override {
        Constraint::SaveState(stream);
        stream.Write(balance_.impulse);
        stream.Write(balance_.twist);
    }
    void RestoreState(JPH::StateRecorder& stream) override {
        Constraint::RestoreState(stream);
        stream.Read(balance_.impulse);
        stream.Read(balance_.twist);
    }

private:
    /// While joints or contacts are still passing a load on, the soil is asked at most this often.
    static constexpr JPH::uint fits_under_load = 7;

    /// A fit jolts the body. The last third of the iterations is left for its joints to take that up.
    [[nodiscard]] JPH::uint last_iteration_to_fit() const { return 2 * GetNumVelocityStepsOverride() / 3; }

    /// A change of speed too small to ask the soil again for [m/s].
    [[nodiscard]] double tolerance() const {
        return dt_ *
                   (0.005 * glm::length(terrain_->gravity()) + 0.3 * glm::length(linear_of(balance_.twist))) +
               1e-6;
    }

    [[nodiscard]] bool is_stale() const {
        return iteration_ <= last_iteration_to_fit() && balance_.is_stale(tolerance());
    }

    void locate() {
        const Pose pose = pose_of(*body_);
        centre_ = pose * from_jolt(body_->GetShape()->GetCenterOfMass());
        arm_ = std::max(0.5 * body_->GetShape()->GetLocalBounds().GetExtent().Length(), 1e-3);
        for (Sole& sole : soles) sole.pose = pose * sole.local;
    }

    [[nodiscard]] Six body_twist() const {
        return six(from_jolt(body_->GetLinearVelocity()), from_jolt(body_->GetAngularVelocity()));
    }

    [[nodiscard]] Twist twist_of(const Sole& sole, const Six& twist) const {
        const Vec3 spin = angular_of(twist);
        return {linear_of(twist) + glm::cross(spin, sole.pose.position - centre_), spin};
    }

    void push(const Six& impulse) {
        const Six change = balance_.response(impulse);
        body_->GetMotionProperties()->AddLinearVelocityStep(to_jolt(linear_of(change)));
        body_->GetMotionProperties()->AddAngularVelocityStep(to_jolt(angular_of(change)));
    }

    /// Asks the soil, and carries its answers from each shape's origin to the centre of mass.
    [[nodiscard]] SoilSample sample(const Six& twist) const {
        SoilSample sum{twist};
        for (const Sole& sole : soles) {
            const Contact contact = terrain_->evaluate(sole.shape, sole.pose, twist_of(sole, twist), dt_);
            if (contact.area <= 0) continue;
            const Vec3 arm = sole.pose.position - centre_;
            const auto carried = [&](const Six& wrench) {
                return six(linear_of(wrench), angular_of(wrench) + glm::cross(arm, linear_of(wrench)));
            };
            sum.impulse = added(sum.impulse, dt_, carried(six(contact.force, contact.torque)));
            for (std::size_t row = 0; row < 6; ++row) {
                Six unit{};
                unit[row] = dt_;
                const Six shares = carried(unit);
                const Six rates = carried(contact.derivative[row]);
                for (std::size_t i = 0; i < 6; ++i) sum.slope[i] = added(sum.slope[i], shares[i], rates);
            }
            sum.up = contact.normal;
        }
        sum.slope = dissipative(sum.slope, arm_);
        return sum;
    }

    void imprint() {
        for (Sole& sole : soles)
            sole.contact = terrain_->move(sole.shape, sole.pose, twist_of(sole, balance_.twist), dt_);
    }

    JPH::Body* body_ = nullptr;
    Terrain<Real>* terrain_ = nullptr;
    double dt_ = 0;
    Vec3 centre_{0.0};  ///< Of mass, in the world.
    double arm_ = 1;    ///< At which a spin counts as much as a speed [m].

    SoilBalance balance_;
    JPH::uint iteration_ = 0, fitted_in_ = 0;
    bool imprinted_ = true;
};

}  // namespace sulco::detail::jolt
