// A vehicle on a body of the host's.
#include "sulco/terrain/sprung_wheels.hpp"

#include "model.hpp"
#include "terrain.hpp"
#include "vehicle.hpp"

namespace sulco::c {
namespace {

class WheelsObject final : public VehicleObject, public Saveable {
public:
    static constexpr const char* wanted = "sprung wheels";

    WheelsObject(const std::shared_ptr<GroundObject>& ground, const RoverModel<float>& kind)
        : VehicleObject(ground, kind),
          centre_of_mass_(take(chassis_of(model.def())).pose),
          ground_(*ground),
          wheels_(take(SprungWheels<float>::of(ground->terrain(), model.def()))) {
        ground_.drop_checkpoints();
    }

    [[nodiscard]] SprungWheels<float>& wheels() { return *wheels_; }

    [[nodiscard]] const char* kind() const override { return wanted; }
    void leave() override {
        wheels_.reset();
        ground_.drop_checkpoints();
    }
    void save(Bytes& snapshot) const override { wheels_->save(snapshot); }
    Result<> load(std::span<const std::byte> snapshot) override { return wheels_->load(snapshot); }

    Result<> drive(const CarCommand& command) override { return wheels_->drive(command); }
    Result<> cruise(const DriveCommand& command) override { return wheels_->drive(command); }
    Result<> inflate(double inflation, std::optional<std::size_t> wheel) override {
        return wheels_->inflate(inflation, wheel);
    }
    [[nodiscard]] std::optional<PowertrainReading> powertrain() override { return wheels_->powertrain(); }

    [[nodiscard]] sulco_wheel_reading wheel(std::size_t index) override {
        const SprungWheelReading found = wheels_->wheel(index);
        sulco_wheel_reading reading = wheel_reading_of(found, centre_of_mass_);
        reading.host_force = to_c(found.host_force);
        return reading;
    }

private:
    Pose centre_of_mass_;  ///< In the vehicle's frame.
    GroundObject& ground_;
    std::optional<SprungWheels<float>> wheels_;
};

HostBody host_body_of(const sulco_host_body& given) {
    const Mat3 axes = glm::mat3_cast(glm::normalize(from_c(given.inertia_axes)));
    const Mat3 scaled(axes[0] * given.inertia.x, axes[1] * given.inertia.y, axes[2] * given.inertia.z);
    return {from_c(given.pose), from_c(given.twist), given.mass, scaled * glm::transpose(axes)};
}

}  // namespace
}  // namespace sulco::c

using namespace sulco;
using namespace sulco::c;

sulco_status sulco_wheels_create(sulco_terrain terrain, sulco_model model, sulco_vehicle* wheels) {
    return guarded([&] {
        const RoverModel<float> kind = model_of(model);
        const Held<GroundObject> held(terrain, "terrain");
        sulco_handle& out = needed(wheels, "wheels");
        out = held.add<WheelsObject>(kind);
    });
}

sulco_status sulco_wheels_place(sulco_vehicle wheels, const sulco_placement* placement, sulco_pose* pose) {
    return guarded([&] {
        const Held<WheelsObject> held(wheels, "wheels");
        sulco_pose& out = needed(pose, "pose");
        out = to_c(take(held->wheels().put_down(placement_of(placement))));
    });
}

sulco_status sulco_wheels_touch(sulco_vehicle wheels, uint32_t wheel, const sulco_host_contact* contact) {
    return guarded([&] {
        const Held<WheelsObject> held(wheels, "wheels");
        const sulco_host_contact& given = needed(contact, "contact");
        take(held->wheels().touch(
            wheel, {from_c(given.point), from_c(given.normal), given.friction, from_c(given.velocity)}));
    });
}

sulco_status sulco_wheels_step(sulco_vehicle wheels, const sulco_host_body* chassis, double dt,
                               sulco_wrench* wrench, sulco_flags* flags) {
    return guarded([&] {
        const Held<WheelsObject> held(wheels, "wheels");
        sulco_wrench& out = needed(wrench, "wrench");
        const ChassisWrench found = held->wheels().step(host_body_of(needed(chassis, "chassis")), dt);
        out = {to_c(found.force), to_c(found.torque)};
        Optional(flags, "flags").set(to_c(found.flags));
    });
}

sulco_status sulco_wheels_hold(sulco_vehicle wheels) {
    return guarded([&] { Held<WheelsObject>(wheels, "wheels")->wheels().hold(); });
}
