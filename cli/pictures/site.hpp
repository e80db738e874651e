#pragma once
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "pictures/color.hpp"
#include "pictures/rect.hpp"
#include "sulco/core/result.hpp"
#include "sulco/scene/scene.hpp"

namespace cli {

/// A mesh where it stands.
struct Solid {
    std::shared_ptr<const sulco::Mesh> mesh{};
    sulco::Pose pose{};
    Color color{0.7F};
};

/// Every visual of a scene. A mesh file that cannot be read is left out.
std::vector<Solid> solids_of(const sulco::Scene& scene);

struct GroundSample {
    double height = 0;  ///< [m]
    double change = 0;  ///< From the undisturbed ground: negative in a rut [m].
};

/// Ground, and what stands on it, with z up.
struct Site {
    std::function<GroundSample(Vec2)> ground{};
    double cell = 0.02;             ///< The ground has no finer detail [m].
    std::vector<Rect> disturbed{};  ///< Outside these, `change` is 0.
    Color soil_color = rgb(0xcdaf87);
    std::vector<Solid> solids{};
    Vec2 focus{0.0};     ///< The close view shows the solids around this point,
    double reach = 1;    ///< up to this far from it [m],
    double heading = 0;  ///< and sees them from ahead and aside [rad].
    std::string title{};
    std::string subtitle{};

    /// Around the focus and all that is disturbed.
    [[nodiscard]] Rect bounds() const;
};

/// Draws a close view of the focus beside a map of all ruts and berms, and writes it whole or not at all.
sulco::Result<> save_picture(const std::string& path, const Site& site);

/// One that suits the name of a preset.
Color color_of_soil(std::string_view name);

}  // namespace cli
