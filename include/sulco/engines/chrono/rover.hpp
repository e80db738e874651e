#pragma once
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

#include "sulco/engines/chrono/detail/rover_bodies.hpp"
#include "sulco/engines/chrono/soil.hpp"
#include "sulco/rover/detail/tracks.hpp"
#include "sulco/rover/host.hpp"

namespace sulco {

/// How a rover is built in Chrono.
struct ChronoRoverDef {
    Placement placement{};  ///< Where it starts.
    /// The least mass and inertia of any part, as a share of the chassis's, 0.0001 to 1. Weights stay as they
    /// are. More keeps the joints tighter under an iterative solver, and makes the rover more sluggish.
    /// Unless given, 0.02, or 0.002 for a vehicle with a powertrain or tracks.
    std::optional<double> stoutness{};
    double friction = 0.8;  ///< Against Chrono's other bodies.
    /// Of all its bodies, 0 to 14. They pass through all of that family. Unless given, it is the highest of
    /// those that the fewest bodies have.
    std::optional<int> collision_family{};
};

/// A description built from Chrono's bodies and links, on the soil. It owns them: change them as you like,
/// but leave removing them to its destructor.
template <Scalar Real>
class ChronoRover {
public:
    /// Builds a description, which may not have tracks, in the soil's system. The rover starts braked.
    static Result<ChronoRover> make(ChronoSoil<Real>& soil, RoverDef rover, const ChronoRoverDef& def = {}) {
        const auto model = RoverModel<Real>::make(std::move(rover));
        return model ? make(soil, *model, def) : model.error();
    }

    /// Builds a rover from a model that was checked once and is shared.
    static Result<ChronoRover> make(ChronoSoil<Real>& soil, const RoverModel<Real>& model,
                                    const ChronoRoverDef& def = {}) {
        const double stoutness = def.stoutness.value_or(detail::default_least_share(model.def()));
        const auto valid = detail::Require()
                               .also(soil.load_->both_exist())
                               .also(detail::require_no_tracks(model.def(), "Chrono"))
                               .within("stoutness", stoutness, 1e-4, 1)
                               .not_negative("friction", def.friction)
                               .within("collision_family", def.collision_family.value_or(0), 0, 14)
                               .result();
        if (!valid) return valid.error();
        const auto placed = put_down(model, *soil.load_->terrain(), def.placement);
        if (!placed) return placed.error();
        const int family =
            def.collision_family.value_or(detail::in_chrono::rarest_family(*soil.load_->GetSystem()));
        ChronoRover made(
            std::make_unique<Bodies>(soil.load_, model, *placed, stoutness, def.friction, family));
        if (auto braked = made.drive({}); !braked) return braked.error();
        return made;
    }

    /// Commands every wheel's motors, or the driver of a rover with a powertrain, until the next command.
    Result<> drive(const DriveCommand& command) {
        return drive_rover(*host_, model().layout(), host_->rows->car, command);
    }

    /// Works the pedals and levers of a rover with a powertrain. As a template, it leaves `{}` and `{speed,
    /// curvature}` to the overload above.
    template <class = void>
    Result<> drive(const CarCommand& command) {
        return drive_rover(host_->rows->car, command);
    }

    /// Pumps up or lets down the tyre of one wheel, by its index, or else every tyre, at once [Pa].
    Result<> inflate(double inflation, std::optional<std::size_t> wheel = {}) {
        if (auto usable = host_->soil->both_exist(); !usable) return usable;
        return host_->inflate(inflation, wheel);
    }

    /// Commands one joint's motor, until the next command.
    Result<> command(std::string_view joint, const MotorCommand& command) {
        const auto index = detail::find_axis(host_->rows->joints, def().name, joint);
        return index ? host_->command(*index, command) : index.error();
    }

    /// The position, speed and torque of a revolute or prismatic joint.
    Result<JointReading> joint(std::string_view name) const {
        const auto index = detail::find_axis(host_->rows->joints, def().name, name);
        return index ? Result<JointReading>(host_->joint(*index)) : index.error();
    }

    /// The rover after the latest step. Its `joint_error` covers every joint, since Chrono's can all come
    /// apart.
    Result<Telemetry> telemetry() const {
        if (auto usable = host_->soil->both_exist(); !usable) return usable.error();
        return detail::jointed_telemetry(*host_, model(), host_->soil->terrain()->frame(), host_->trip(),
                                         host_->rows->car);
    }

    /// What it was built from.
    [[nodiscard]] const RoverModel<Real>& model() const { return host_->model; }
    /// Its description.
    [[nodiscard]] const RoverDef& def() const { return model().def(); }
    /// Chrono's bodies, in the description's order. Each has the description's frame as its reference frame.
    [[nodiscard]] std::span<const std::shared_ptr<chrono::ChBody>> bodies() const { return host_->bodies; }
    /// Chrono's body for the root of the description.
    [[nodiscard]] const std::shared_ptr<chrono::ChBody>& chassis() const {
        return bodies()[model().layout().chassis];
    }

private:
    using Bodies = detail::in_chrono::RoverBodies<Real>;

    explicit ChronoRover(std::unique_ptr<Bodies> host) : host_(std::move(host)) {}

    std::unique_ptr<Bodies> host_;
};

}  // namespace sulco
