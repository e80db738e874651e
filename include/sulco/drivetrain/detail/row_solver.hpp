#pragma once
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "sulco/core/detail/dense.hpp"
#include "sulco/drivetrain/shaft_row.hpp"

namespace sulco::detail {

/// Finds the torques of some rows exactly, from how their shafts answer torque: a small box-constrained
/// complementarity problem, solved by pivoting.
///
/// Rows may repeat each other, as brakes do under a locked differential. Each gives way by a billionth of its
/// own mobility, so they share the load and the answer is unique. That takes double precision.
class RowSolver {
public:
    /// It allocates only for more rows or shafts than it has had before.
    /// @param speed_of Gives a shaft's speed now, from which it guesses the rows that slip.
    void set_rows(std::span<const ShaftRow> rows, const auto& speed_of) {
        shafts_.clear();
        for (const ShaftRow& row : rows) {
            for (const ShaftTerm& term : row.terms) {
                if (place_of(term.shaft) == shafts_.size()) shafts_.push_back(term.shaft);
            }
        }
        resize(rows.size(), shafts_.size());
        for (std::size_t a = 0; a < rows.size(); ++a) {
            const MotorLaw& law = laws_[a] = rows[a].law;
            double lacking = law.speed;
            for (const auto& [shaft, ratio] : rows[a].terms) {
                ratios_[a * shafts_.size() + place_of(shaft)] += ratio;
                lacking -= ratio * speed_of(shaft);
            }
            constexpr double sticking = 1e-7;  // [rad/s per N m]
            pieces_[a] = piece_at(law, lacking / (law.compliance + sticking));
        }
    }

    /// Those that the rows name. All numbers by shaft are in this order.
    [[nodiscard]] std::span<const std::size_t> shafts() const { return shafts_; }

    /// To be set before a solve: the speed that shaft `i` gains in the step for each unit of torque on `j`.
    [[nodiscard]] double& mobility(std::size_t i, std::size_t j) { return mobility_[i * shafts_.size() + j]; }
    /// Likewise: the speed at which it would end the step without the rows.
    [[nodiscard]] double& free_speed(std::size_t i) { return free_speeds_[i]; }

    /// Block pivoting revises every wrong guess at once, which is quick but can cycle. So later rounds revise
    /// only the first (Murty's rule). False if even that does not end, as it need not where a mobility is
    /// negative; the torques are then within their bounds.
    bool solve() {
        constexpr std::size_t block_rounds = 4;
        build_delassus();
        bool revised = true;
        for (std::size_t round = 0; revised && round < block_rounds + 16 * laws_.size(); ++round) {
            solve_free_rows(Part::whole);
            revised = revise(round < block_rounds);
        }
        for (std::size_t a = 0; a < laws_.size(); ++a)
            torques_[a] = std::clamp(torques_[a], laws_[a].lowest, laws_[a].highest);
        sum_shaft_torques();
        return !revised;
    }

    /// After a solve: takes the free speeds as changes, and finds the changes that they bring to the torques.
    void solve_change() {
        solve_free_rows(Part::change);
        sum_shaft_torques();
    }

    [[nodiscard]] std::span<const double> row_torques() const { return torques_; }
    [[nodiscard]] std::span<const double> shaft_torques() const { return shaft_torques_; }

private:
    enum class Piece : char { lowest, line, highest };
    enum class Part { whole, change };

    [[nodiscard]] static Piece piece_at(const MotorLaw& law, double torque) {
        if (torque < law.lowest || law.lowest == law.highest) return Piece::lowest;
        return torque > law.highest ? Piece::highest : Piece::line;
    }

    [[nodiscard]] std::size_t place_of(std::size_t shaft) const {
        return static_cast<std::size_t>(std::ranges::find(shafts_, shaft) - shafts_.begin());
    }

    [[nodiscard]] bool is_unused(std::size_t a) const {
        return laws_[a].lowest == 0 && laws_[a].highest == 0;
    }

    /// A row's sum over numbers by shaft.
    [[nodiscard]] double along(std::size_t a, const double* numbers) const {
        double sum = 0;
        for (std::size_t i = 0; i < shafts_.size(); ++i) sum += ratios_[a * shafts_.size() + i] * numbers[i];
        return sum;
    }

    void resize(std::size_t rows, std::size_t shafts) {
        laws_.resize(rows);
        pieces_.resize(rows);
        free_.resize(rows);
        ratios_.assign(rows * shafts, 0);
        mobility_.assign(shafts * shafts, 0);
        for (auto* numbers : {&free_speeds_, &shaft_torques_}) numbers->assign(shafts, 0);
        for (auto* numbers : {&torques_, &right_}) numbers->assign(rows, 0);
        for (auto* numbers : {&delassus_, &matrix_}) numbers->resize(rows * rows);
    }

    /// The Delassus matrix: the speed that each row gains for each unit of torque in each other.
    void build_delassus() {
        const std::size_t count = laws_.size();
        std::vector<double>& gains = shaft_torques_;  // Scratch until the solve ends.
        std::ranges::fill(delassus_, 0.0);
        for (std::size_t b = 0; b < count; ++b) {
            if (is_unused(b)) continue;
            for (std::size_t i = 0; i < gains.size(); ++i) gains[i] = along(b, &mobility(i, 0));
            for (std::size_t a = 0; a < count; ++a) delassus_[a * count + b] = along(a, gains.data());
            double& own = delassus_[b * count + b];
            own += laws_[b].compliance + 1e-9 * std::abs(own) + 1e-30;
        }
    }

    /// What a row lacks of the speed on its line, under the present torques.
    [[nodiscard]] double residual(std::size_t a, Part part) const {
        double lacking = (part == Part::whole ? laws_[a].speed : 0) - along(a, free_speeds_.data());
        for (std::size_t b = 0; b < laws_.size(); ++b)
            lacking -= delassus_[a * laws_.size() + b] * torques_[b];
        return lacking;
    }

    void solve_free_rows(Part part) {
        std::size_t size = 0;
        for (std::size_t a = 0; a < laws_.size(); ++a) {
            const double bound = pieces_[a] == Piece::lowest ? laws_[a].lowest : laws_[a].highest;
            torques_[a] = pieces_[a] == Piece::line || part == Part::change ? 0 : bound;
            if (pieces_[a] == Piece::line) free_[size++] = a;
        }
        for (std::size_t i = 0; i < size; ++i) {
            right_[i] = residual(free_[i], part);
            for (std::size_t j = 0; j < size; ++j)
                matrix_[i * size + j] = delassus_[free_[i] * laws_.size() + free_[j]];
        }
        if (size == 0 ||
            !solve_dense(std::span(matrix_).first(size * size), std::span(right_).first(size), size))
            return;
        for (std::size_t i = 0; i < size; ++i) torques_[free_[i]] = right_[i];
    }

    bool revise(bool all) {
        bool revised = false;
        for (std::size_t a = 0; a < laws_.size() && (all || !revised); ++a) {
            if (laws_[a].lowest == laws_[a].highest) continue;
            Piece piece = piece_at(laws_[a], torques_[a]);
            if (pieces_[a] != Piece::line) {
                // Rounding alone could pass an answer at a corner back and forth for ever.
                const double margin = 1e-12 * (1 + std::abs(laws_[a].speed));
                const double inward = residual(a, Part::whole) * (pieces_[a] == Piece::lowest ? 1 : -1);
                piece = inward > margin ? Piece::line : pieces_[a];
            }
            revised = revised || piece != pieces_[a];
            pieces_[a] = piece;
        }
        return revised;
    }

    void sum_shaft_torques() {
        for (std::size_t i = 0; i < shafts_.size(); ++i) {
            shaft_torques_[i] = 0;
            for (std::size_t a = 0; a < laws_.size(); ++a)
                shaft_torques_[i] += ratios_[a * shafts_.size() + i] * torques_[a];
        }
    }

    std::vector<std::size_t> shafts_;
    std::vector<double> mobility_;
    std::vector<double> free_speeds_;
    std::vector<double> shaft_torques_;

    std::vector<MotorLaw> laws_;
    std::vector<double> ratios_;  ///< By row, then by shaft.
    std::vector<Piece> pieces_;
    std::vector<double> torques_;
    std::vector<double> delassus_;

    std::vector<std::size_t> free_;  ///< The rows that are on their line, and their linear system.
    std::vector<double> matrix_;
    std::vector<double> right_;
};

}  // namespace sulco::detail
