#pragma once
#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include "sulco/multibody/validate.hpp"

namespace sulco {

template <Scalar Real>
class Multibody;

/// A checked description, ready to simulate. It never changes, and copies share it, across threads too.
template <Scalar Real>
class MultibodyModel {
public:
    /// Joints start at 0, or as near to it as their limits, loops and couplings allow.
    static Result<MultibodyModel> make(MultibodyDef def);

    /// What it was made from.
    [[nodiscard]] const MultibodyDef& def() const;

    /// The index of the body that carries all others.
    [[nodiscard]] std::size_t root() const;

    /// Of all bodies together [kg].
    [[nodiscard]] double mass() const;

    /// A body's index in the description, or nothing if none has that name.
    [[nodiscard]] std::optional<std::size_t> find_body(std::string_view name) const;
    /// A joint's index in the description, or nothing if none has that name.
    [[nodiscard]] std::optional<std::size_t> find_joint(std::string_view name) const;

private:
    friend class Multibody<Real>;
    struct Data;
    explicit MultibodyModel(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

    std::shared_ptr<const Data> data_;
};

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/multibody/impl/model.hpp"
#endif
