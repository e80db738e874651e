#pragma once
#include <cstddef>
#include <optional>
#include <vector>

#include "sulco/multibody/description.hpp"

namespace sulco {

/// One wheel of a track.
struct TrackWheelMount {
    std::size_t body = 0;      ///< Its index in the description.
    Vec3 axle{0.0};            ///< To the rover's left, in the body's frame.
    double radius = 0;         ///< [m]
    std::size_t collider = 0;  ///< Among the model's.
};

/// The most wheels that a track may have.
inline constexpr std::size_t max_track_wheels = 32;

/// Where a wheel is and how it is worked, with every joint at 0. Indices are into the description's lists.
struct WheelMount {
    std::size_t body = 0;                         ///< The wheel's body.
    std::size_t joint = 0;                        ///< The joint that it turns on.
    std::optional<std::size_t> steering_joint{};  ///< The joint that steers it.
    bool driven = false;                          ///< By a motor of its own.
    Pose hub{};                    ///< The wheel's shape in its body's frame, with y to the rover's left.
    double radius = 0;             ///< [m]
    Vec2 centre{0.0};              ///< Seen from above, in the chassis frame [m].
    Vec2 pivot{0.0};               ///< Where the steering axis passes it [m]. `centre` if it does not steer.
    double toe = 0;                ///< From the chassis's x to the way it rolls [rad].
    double drive_sign = 1;         ///< -1 where the joint turns backward as the wheel rolls forward.
    double steering_sign = 1;      ///< -1 where the steering joint's positive way is to the right.
    JointLimits steering_range{};  ///< Positive to the left [rad].
    std::vector<TrackWheelMount> track{};  ///< Front to rear, if it is a sprocket.
    double track_length = 0;               ///< From the first of those to the last [m].
    bool powered = false;                  ///< It has a share of a powertrain's torque.
};

}  // namespace sulco
