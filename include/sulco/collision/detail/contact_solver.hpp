#pragma once
#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "sulco/collision/detail/link_law.hpp"
#include "sulco/collision/detail/point_contact.hpp"
#include "sulco/core/detail/spatial.hpp"

namespace sulco::detail {

/// Finds the forces of contacts and links between mechanisms, by projected Gauss-Seidel.
///
/// It sees a mechanism only through its ports: the frames at which these forces act, and the matrix by which
/// their twists answer their wrenches. Joints, motors and the soil are all in that matrix, so a heavy chassis
/// on light links takes no more sweeps than a single body.
class ContactSolver {
public:
    struct Port {
        Six twist;
        Six wrench;                        ///< Of all contacts and links.
        std::size_t first = 0, count = 0;  ///< The ports of its mechanism.
        std::size_t blocks = 0;            ///< Where that mechanism's mobility starts.
        Six step{};                        ///< By which the latest solve changed its wrench.
        Six expected{};                    ///< Its twist after that, if its mechanism answers linearly.
    };

    /// Port 0 is the world's, which never moves.
    struct End {
        std::size_t port = 0;
        Vec3 arm{0.0};  ///< From the port to the point, in world axes [m].
    };

    /// Makes room for this many contacts of four points, with as many ports and links.
    void reserve(std::size_t contacts) {
        ports_.reserve(contacts + 1);
        blocks_.reserve(square(contacts) / 2);
        points_.reserve(4 * contacts);
        links_.reserve(contacts);
    }

    void clear() {
        ports_.assign(1, {});
        blocks_.clear();
        clear_rows();
    }

    /// Returns the first of its ports.
    std::size_t add_mechanism(std::size_t ports) {
        const std::size_t first = ports_.size();
        ports_.resize(first + ports, {{}, {}, first, ports, blocks_.size()});
        blocks_.resize(blocks_.size() + square(ports));
        return first;
    }

    void clear_rows() {
        points_.clear();
        links_.clear();
        for (Port& port : ports_) port.wrench = {};
    }

    /// @param force The warm start, and then the answer.
    void add(const PointContact& law, const End& first, const End& second, Vec3& force) {
        force = law.projected(force);
        points_.push_back({{first, second, &force}, law});
        load(points_.back(), force);
    }

    /// The law is prepared.
    void add(LinkLaw& law, const End& first, const End& second) {
        links_.push_back({{second, first, &law.force}, &law});
        load(links_.back(), law.force);
    }

    [[nodiscard]] Port& port(std::size_t index) { return ports_[index]; }

    /// For the caller to fill, as `Multibody::mobility` does.
    [[nodiscard]] std::span<Mat6> mobility(std::size_t first_port) {
        return std::span(blocks_).subspan(ports_[first_port].blocks, square(ports_[first_port].count));
    }

    /// Whether nothing pushes, and at the ports' twists nothing needs to. That takes no mobility.
    [[nodiscard]] bool is_idle() const {
        return links_.empty() &&
               std::ranges::all_of(points_, [&](const PointRow& row) { return is_idle(row, velocity(row)); });
    }

    /// Starts from the ports' twists under their present wrenches, and changes both. Returns the `shortfall`
    /// that there was. If the sweeps diverge, it returns nothing and leaves the forces as they were.
    std::optional<double> solve() {
        for_each_row([&](Row& row) {
            row.mobility = mobility_of(row);
            row.before = *row.force;
        });
        for (PointRow& row : points_) {
            row.mobility = glm::transpose(row.law.frame) * row.mobility * row.law.frame;
            row.direction = Vec3(0.0);
        }
        for (Port& port : ports_) {
            port.step = port.wrench;
            port.expected = port.twist;
        }
        scale_warm_start();
        const bool diverged = !iterate();
        for_each_row([&](Row& row) { row.found = diverged ? row.before : *row.force; });
        double power = 0;
        for (Port& port : ports_) {
            port.step = port.wrench - port.step;
            power += dot(port.step, port.twist - std::exchange(port.expected, port.twist));
        }
        blend(1);
        return diverged ? std::nullopt : std::optional(power);
    }

    /// For a line search: puts the forces a `share` of the way from before the latest solve to its solution.
    void blend(double share) {
        for (Port& port : ports_) port.wrench = {};
        for_each_row([&](Row& row) { load(row, *row.force = glm::mix(row.before, row.found, share)); });
    }

    /// By how much the ports' twists lag behind those that the latest solve expected, as the power of its
    /// change of wrenches [W].
    [[nodiscard]] double shortfall() const {
        double power = 0;
        for (const Port& port : ports_) power += dot(port.step, port.expected - port.twist);
        return power;
    }

private:
    /// Its force acts on `plus`, and the opposite on `minus`.
    struct Row {
        End plus, minus;
        Vec3* force;
        Vec3 before{0.0}, found{0.0};  ///< That force before and after the latest solve.
        Mat3 mobility{0.0};
    };
    struct PointRow : Row {
        PointContact law;
        Vec3 change{0.0};     ///< Of the force, in the latest sweep.
        Vec3 direction{0.0};  ///< Of the search.
    };
    struct LinkRow : Row {
        LinkLaw* law;
    };

    void for_each_row(const auto& visit) {
        std::ranges::for_each(links_, visit);
        std::ranges::for_each(points_, visit);
    }

    /// What a sweep changed.
    struct Progress {
        double largest = 0;  ///< The velocity of a row [m/s].
        double size = 0;     ///< The points' forces, squared and weighed by their mobility [W].
    };

    [[nodiscard]] static bool is_idle(const PointRow& row, const Vec3& velocity) {
        return *row.force == Vec3(0.0) && glm::dot(velocity, row.law.frame[2]) >= row.law.target;
    }

    [[nodiscard]] static Six wrench_at(const End& end, const Vec3& force) {
        return Six{force}.about(-end.arm);
    }

    [[nodiscard]] const Mat6& block(std::size_t moved, std::size_t pushed) const {
        const Port& port = ports_[pushed];
        return blocks_[port.blocks + (moved - port.first) * port.count + (pushed - port.first)];
    }

    [[nodiscard]] Vec3 velocity(const Row& row) const {
        return ports_[row.plus.port].twist.at(row.plus.arm).linear -
               ports_[row.minus.port].twist.at(row.minus.arm).linear;
    }

    /// The two ends are on different mechanisms.
    [[nodiscard]] Mat3 mobility_of(const Row& row) const {
        Mat3 sum(0.0);
        for (const End& end : {row.plus, row.minus}) {
            for (int axis = 0; end.port != 0 && axis < 3; ++axis)
                sum[axis] += (block(end.port, end.port) * wrench_at(end, Mat3(1.0)[axis])).at(end.arm).linear;
        }
        return sum;
    }

    /// Adds a force to the ports' wrenches.
    void load(const Row& row, const Vec3& force) {
        ports_[row.plus.port].wrench.add(wrench_at(row.plus, force), 1);
        ports_[row.minus.port].wrench.add(wrench_at(row.minus, force), -1);
    }

    /// The same, and the twists answer.
    void push(const Row& row, const Vec3& force) {
        if (force == Vec3(0.0)) return;
        load(row, force);
        move(row.plus, force);
        move(row.minus, -force);
    }

    void move(const End& end, const Vec3& force) {
        const Six wrench = wrench_at(end, force);
        const std::size_t first = ports_[end.port].first, count = ports_[end.port].count;
        for (std::size_t i = first; i < first + count; ++i)
            ports_[i].twist.add(block(i, end.port) * wrench, 1);
    }

    /// The step after an impact needs far less force than the impact did, and what the sweeps left of the
    /// rest would be a bounce. So the warm start is scaled down to where it does no work beyond the points'
    /// targets.
    void scale_warm_start() {
        const auto power = [&](double share) {
            double sum = 0;
            for (const PointRow& row : points_)
                sum += glm::dot(*row.force, row.law.excess(velocity(row), *row.force * share));
            return sum;
        };
        const double with = power(1);
        if (with <= 0) return;
        for (const PointRow& row : points_) push(row, -*row.force);
        const double without = power(0);
        const double share = without < 0 ? without / (without - with) : 0;
        for (const PointRow& row : points_) push(row, *row.force *= share);
    }

    /// Soil that slides makes the mobility so unsymmetric that friction can cycle. So where a run of sweeps
    /// has not halved the changes, the following ones are regularised more.
    /// Returns false if they diverge all the same.
    bool iterate() {
        constexpr int most_sweeps = 400, run = 12;
        constexpr double precision = 5e-6, slight = 1e-3;  // [m/s]
        double regularisation = 0.3;
        Progress last = sweep(regularisation);
        const double enough = precision + 1e-3 * last.largest + 3e-4 * fastest_sliding();
        const double divergent = std::max(last.largest, 10 * slight);
        double in_run = last.largest, in_last_run = 1e30;
        for (int sweeps = 1; last.largest > enough; ++sweeps) {
            const Progress now = sweep(regularisation);
            if (!is_finite(now.size) || now.largest > 1e3 * divergent) return false;
            if (now.largest <= enough || sweeps == most_sweeps) return now.largest < divergent;
            extrapolate(now.size < last.size ? now.size / last.size : 0);
            last = now;
            in_run = std::max(in_run, now.largest);
            if (sweeps % run != 0) continue;
            if (in_run > std::max(in_last_run / 2, slight))
                regularisation = std::min(3 * regularisation, 3.0);
            in_last_run = std::exchange(in_run, 0);
        }
        return true;
    }

    /// Of the points that bear a load [m/s].
    [[nodiscard]] double fastest_sliding() const {
        double fastest = 0;
        for (const PointRow& row : points_) {
            if (*row.force != Vec3(0.0)) fastest = std::max(fastest, glm::length(velocity(row)));
        }
        return fastest;
    }

    Progress sweep(double regularisation) {
        Progress progress;
        for (const LinkRow& row : links_) {
            const Vec3 change = row.law->relax(velocity(row), row.mobility);
            progress.largest = std::max(progress.largest, glm::length(row.mobility * change));
            push(row, change);
        }
        for (PointRow& row : points_) {
            const Vec3 motion = velocity(row);
            row.change = Vec3(0.0);
            if (is_idle(row, motion)) continue;
            row.change = row.law.relaxed(*row.force, motion, row.mobility, regularisation) - *row.force;
            const Vec3 own = row.change * row.law.frame, answer = row.mobility * own;
            progress = {std::max(progress.largest, glm::length(answer)),
                        progress.size + std::abs(glm::dot(own, answer))};
            *row.force += row.change;
            push(row, row.change);
        }
        return progress;
    }

    /// Takes the sweeps' changes for gradients, and goes on along a conjugate direction as Fletcher and
    /// Reeves would. Without it, a heavy body on a light one takes as many sweeps as the ratio of their
    /// masses.
    void extrapolate(double weight) {
        for (PointRow& row : points_) {
            row.direction *= weight;
            *row.force += row.direction;
            push(row, row.direction);
            row.direction += row.change;
        }
    }

    std::vector<Port> ports_;
    std::vector<Mat6> blocks_;
    std::vector<PointRow> points_;
    std::vector<LinkRow> links_;
};

}  // namespace sulco::detail
