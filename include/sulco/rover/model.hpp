#pragma once
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "sulco/multibody/model.hpp"
#include "sulco/rover/layout.hpp"

namespace sulco {
namespace detail {
struct Collider;
}  // namespace detail

/// A description, checked and prepared once for any host. It is constant, so copies share it, and any number
/// of rovers in any number of worlds and threads can be made from it.
template <Scalar Real>
class RoverModel {
public:
    /// Checks a description. An error names the first part at fault.
    static Result<RoverModel> make(RoverDef def);

    /// What it was made from.
    [[nodiscard]] const RoverDef& def() const;
    /// Where its wheels are, and how they are worked.
    [[nodiscard]] const RoverLayout& layout() const;
    /// Its mechanism, prepared for sulco's own solver.
    [[nodiscard]] const MultibodyModel<Real>& multibody() const;

    /// The wheels in their order, then the other shapes that meet the soil.
    [[nodiscard]] std::span<const detail::Collider> colliders() const;
    /// How a body looks. The pointer keeps the model alive.
    [[nodiscard]] std::shared_ptr<const std::vector<Visual>> visuals(std::size_t body) const;
    /// A hash of its parts' names, masses and sizes, the same on any machine. Snapshots identify it by this.
    [[nodiscard]] std::uint64_t fingerprint() const;

    /// A body's index in the description.
    Result<std::size_t> find_body(std::string_view name) const;
    /// A joint's index in the description.
    Result<std::size_t> find_joint(std::string_view name) const;

private:
    struct Parts;
    explicit RoverModel(std::shared_ptr<const Parts> parts) : parts_(std::move(parts)) {}

    std::shared_ptr<const Parts> parts_;
};

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/rover/impl/model.hpp"
#endif
