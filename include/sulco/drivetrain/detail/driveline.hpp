#pragma once
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "sulco/drivetrain/car_command.hpp"
#include "sulco/drivetrain/detail/clutch.hpp"
#include "sulco/drivetrain/shaft_row.hpp"

namespace sulco::detail {

/// The rows from the gearbox on: the drive, the differentials and the brakes.
///
/// An open differential needs no row. It is the drive's: that turns at the outputs' mean speed, weighted by
/// their shares, and so hands each its share of the torque. A differential's own row resists the difference.
class Driveline {
public:
    /// @param outputs Each one's shaft, with a ratio of -1 where that turns backward.
    Driveline(const PowertrainDef& def, std::vector<ShaftTerm> outputs)
        : outputs_(std::move(outputs)), drives_(drive_count(def)) {
        double sum = 0;
        for (const PowerAxleDef& axle : def.axles) sum += axle.share;
        for (std::size_t k = 0; k < def.axles.size(); ++k) {
            if (def.axles[k].share > 0) driven_.push_back({k, def.axles[k].share / sum});
        }

        rows.resize(drives_, {std::vector<ShaftTerm>(2 * driven_.size())});
        for (std::size_t drive = 0; drive < drives_; ++drive) split_torque(drive, 0.5);
        for (std::size_t i = 0; i + 1 < driven_.size(); ++i) add_centre(i);
        for (const Driven& axle : driven_)
            rows.push_back({{term(2 * axle.index, 0.5), term(2 * axle.index + 1, -0.5)}});
        for (const ShaftTerm& output : outputs_) rows.push_back({{output}});
    }

    std::vector<ShaftRow> rows;  ///< The drives' come first.

    [[nodiscard]] std::span<const ShaftTerm> outputs() const { return outputs_; }

    /// The driven outputs' mean speed on one side: 0 is the left.
    [[nodiscard]] double side_speed(std::span<const double> speeds, std::size_t side) const {
        double mean = 0;
        for (const Driven& axle : driven_) mean += axle.share * speeds[2 * axle.index + side];
        return mean;
    }

    /// Gives the `left` side that share of a drive's torque, and the right the rest.
    void split_torque(std::size_t drive, double left) {
        auto next = rows[drive].terms.begin();
        for (const Driven& axle : driven_) {
            *next++ = term(2 * axle.index, axle.share * left);
            *next++ = term(2 * axle.index + 1, axle.share * (1 - left));
        }
    }

    /// One for each driven axle. Its speed is half of the left's less the right's, and its torque the whole
    /// difference between theirs.
    [[nodiscard]] std::size_t first_axle_row() const { return drives_ + driven_.size() - 1; }
    [[nodiscard]] std::size_t axle_rows() const { return driven_.size(); }

    /// @param torque The drive's in the last step, which presses the plates of limited-slip differentials.
    void set_differentials(const PowertrainDef& def, Locks locks, double torque) {
        double behind = 1;
        for (std::size_t i = 0; i < driven_.size(); ++i) {
            const auto& [index, share] = driven_[i];
            if (i + 1 < driven_.size()) {
                rows[drives_ + i].law =
                    law_of(def.transfer_case.differential, locks >= Locks::centre, torque * behind);
            }
            const bool locked = locks >= (index == 0 ? Locks::all : Locks::rear);
            rows[first_axle_row() + i].law = law_of(def.axles[index].differential, locked, torque * share);
            behind -= share;
        }
    }

    /// In place of the axles' differentials.
    void set_steering(const MotorLaw& law) {
        for (ShaftRow& row : std::span(rows).subspan(first_axle_row(), axle_rows())) row.law = law;
    }

    /// Each side has a pedal, from 0 to 1.
    void set_brakes(const PowertrainDef& def, double left, double right, double handbrake) {
        const std::span<ShaftRow> brakes = std::span(rows).last(outputs_.size());
        for (std::size_t i = 0; i < brakes.size(); ++i) {
            const PowerAxleDef& axle = def.axles[i / 2];
            const double most =
                std::max(axle.brake * (i % 2 == 0 ? left : right), axle.handbrake * handbrake);
            brakes[i].law = {0, -most, most};
        }
    }

private:
    struct Driven {
        std::size_t index;  ///< Among all axles.
        double share;       ///< They sum to 1.
    };

    [[nodiscard]] ShaftTerm term(std::size_t output, double ratio) const {
        return {outputs_[output].shaft, outputs_[output].ratio * ratio};
    }

    /// Half the difference between one driven axle and the mean of those after it.
    void add_centre(std::size_t first) {
        double behind = 0;
        for (std::size_t i = first + 1; i < driven_.size(); ++i) behind += driven_[i].share;
        ShaftRow& row = rows.emplace_back();
        for (std::size_t i = first; i < driven_.size(); ++i) {
            const double ratio = (i == first ? 1 : -driven_[i].share / behind) / 4;
            row.terms.push_back(term(2 * driven_[i].index, ratio));
            row.terms.push_back(term(2 * driven_[i].index + 1, ratio));
        }
    }

    [[nodiscard]] static MotorLaw law_of(const DifferentialDef& def, bool told_to_lock, double torque) {
        if (def.lock == Lockable::always || (def.lock == Lockable::on_command && told_to_lock))
            return {0, -any_torque, any_torque};
        const double most = def.preload + std::abs(torque) * (def.bias_ratio - 1) / (def.bias_ratio + 1);
        return {0, -most, most};
    }

    std::vector<ShaftTerm> outputs_;
    std::vector<Driven> driven_;
    std::size_t drives_;
};

}  // namespace sulco::detail
