#pragma once
#include "sulco/terrain/reports.hpp"

namespace sulco::detail {

/// Converts between the world and a terrain's frame.
class TerrainFrame {
public:
    explicit TerrainFrame(const Pose& frame)
        : frame_{frame.position, glm::normalize(frame.rotation)},
          inverse_(inverse(frame_)),
          is_turned_(frame_.rotation.w != 1) {}

    [[nodiscard]] const Pose& frame() const { return frame_; }

    [[nodiscard]] Pose to_terrain(const Pose& pose) const {
        return is_turned_ ? inverse_ * pose : Pose{pose.position - frame_.position, pose.rotation};
    }

    [[nodiscard]] Twist to_terrain(const Twist& twist) const {
        return is_turned_ ? Twist{inverse_.rotation * twist.linear, inverse_.rotation * twist.angular}
                          : twist;
    }

    void to_world(Contact& contact) const {
        if (ThrownSoil& thrown = contact.thrown; thrown.rate > 0) {
            thrown.point = frame_ * thrown.point;
            thrown.velocity = frame_.rotation * thrown.velocity;
        }
        if (!is_turned_) return;
        const Mat3 axes = glm::mat3_cast(frame_.rotation);
        for (Vec3* vector : {&contact.force, &contact.torque, &contact.normal}) *vector = axes * *vector;
        const auto turn = [&](double& x, double& y, double& z) {
            const Vec3 turned = axes * Vec3(x, y, z);
            x = turned.x;
            y = turned.y;
            z = turned.z;
        };
        Mat6& d = contact.derivative;
        for (const int first : {0, 3}) {
            for (auto& row : d) turn(row[first], row[first + 1], row[first + 2]);
            for (int column = 0; column < 6; ++column)
                turn(d[first][column], d[first + 1][column], d[first + 2][column]);
        }
    }

private:
    Pose frame_;
    Pose inverse_;
    bool is_turned_;
};

}  // namespace sulco::detail
