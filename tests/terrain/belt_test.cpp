#include <vector>

#include "terrain/bed.hpp"

namespace {

constexpr double belt_length = 2.667, belt_width = 0.379;  // An M113's [m].
constexpr double road_wheel_radius = 0.1;  // [m] Small, since the closed forms have no arc at the front.
constexpr Belt flat_belt{.tension = 1e12, .sag = 0, .length = belt_length};

/// What the soil does to a whole belt.
struct BeltForces {
    double load = 0, pull = 0;  ///< [N]
    double thrust = 0;          ///< The force along the belt [N].
    double moment = 0;          ///< About the upright through its middle [N m].
};

/// One belt under a row of wheels, held level at a fixed depth.
template <Scalar Real>
struct BeltBed {
    BeltBed(TerrainDef def, const Belt& belt, double depth, int wheels = 5, double heading = 0.2)
        : terrain(*Terrain<Real>::make(std::move(def))),
          middle(at(0, 0, road_wheel_radius - depth, heading)) {
        for (int i = 0; i < wheels; ++i)
            shapes.push_back(*terrain.add(Wheel{.radius = road_wheel_radius,
                                                .width = belt_width,
                                                .grousers = 10,
                                                .grouser_height = 0.04,
                                                .belt = belt}));
    }

    /// Speeds are of the middle and of the belt around its wheels [m/s], and of the yaw [rad/s].
    BeltForces step(double speed, double belt_speed, double yaw, double dt) {
        const double spacing = belt_length / static_cast<double>(shapes.size() - 1);
        const Vec3 forward = middle.rotation * Vec3(1, 0, 0), left = middle.rotation * Vec3(0, 1, 0);
        const Twist whole{forward * speed, {0, 0, yaw}};
        BeltForces sum;
        for (std::size_t i = 0; i < shapes.size(); ++i) {
            const Vec3 arm = forward * (belt_length / 2 - spacing * static_cast<double>(i));
            const bool is_first = i == 0, is_last = i + 1 == shapes.size();
            REQUIRE(!terrain
                         .wrap(shapes[i],
                               {forward * (is_first ? 0 : spacing), forward * (is_last ? 0 : -spacing)})
                         .any());
            const Twist twist{whole.linear + glm::cross(whole.angular, arm),
                              whole.angular + left * (belt_speed / road_wheel_radius)};
            const Contact contact =
                terrain.move(shapes[i], {middle.position + arm, middle.rotation}, twist, dt);
            sum.load += contact.force.z;
            sum.pull += glm::dot(contact.force, forward);
            sum.thrust -= glm::dot(contact.torque, left) / road_wheel_radius;
            sum.moment += (contact.torque + glm::cross(arm, contact.force)).z;
        }
        terrain.commit(dt);
        middle = advanced(middle, whole, dt);
        return sum;
    }

    /// The means over a metre, after a run-up of some belt lengths.
    BeltForces drive(double slip, double speed = 1, double run_up = 1.2) {
        const double advance = speed * frame_step;
        for (double gone = 0; gone < run_up * belt_length; gone += advance)
            step(speed, speed / (1 - slip), 0, frame_step);
        const int steps = static_cast<int>(1 / advance);
        BeltForces mean;
        for (int i = 0; i < steps; ++i) {
            const BeltForces now = step(speed, speed / (1 - slip), 0, frame_step);
            mean.load += now.load / steps;
            mean.pull += now.pull / steps;
            mean.thrust += now.thrust / steps;
        }
        return mean;
    }

    Terrain<Real> terrain;
    Pose middle;
    std::vector<ShapeId> shapes;
};

/// Wong's thrust of a uniformly loaded track, with the shear displacement as the grid reckons it. A cell is
/// sheared for as long as the belt covers it, which is `1 / (1 - slip)` times what his formula takes. And it
/// starts with the sliding on the front arc, which is longer than the ground that it covers.
double uniform_thrust(const Soil& soil, double load, double slip, double sinkage) {
    const double entry = std::acos(1 - sinkage / road_wheel_radius);
    const double at_front = road_wheel_radius * (entry - std::sin(entry)) / soil.shear_modulus;
    const double along = slip / (1 - slip) * belt_length / soil.shear_modulus;
    return (belt_length * belt_width * soil.cohesion + load * std::tan(soil.friction)) *
           (1 + std::exp(-at_front) * std::expm1(-along) / along);
}

}  // namespace

TEST_CASE_TEMPLATE("a flat belt has the closed forms' sinkage, resistance and thrust", Real, float, double) {
    constexpr double load = 55'500;
    for (Soil soil : {soils::lete_sand, soils::north_gower_clayey_loam_46}) {
        soil.elastic = 2e9;  // The closed forms have no rebound.
        const double modulus = soil.kc / belt_width + soil.kphi;
        const double sinkage = std::pow(load / (belt_length * belt_width) / modulus, 1 / soil.n);
        const double resistance = belt_width * modulus * std::pow(sinkage, soil.n + 1) / (soil.n + 1);
        for (const auto& [slip, speed] : {std::pair(0.005, 1.0), {0.02, 1.0}, {0.02, 5.0}, {0.2, 1.0}}) {
            CAPTURE(slip);
            CAPTURE(speed);
            const BeltForces found =
                BeltBed<Real>(classical(soil, 0.03), flat_belt, sinkage).drive(slip, speed);
            CHECK(sinkage * std::pow(load / found.load, 1 / soil.n) == within(0.05, sinkage));
            CHECK(found.thrust == within(0.05, uniform_thrust(soil, load, slip, sinkage)));
            CHECK(found.thrust - found.pull == within(0.05, resistance));
        }
    }
}

TEST_CASE("under the default law a belt with grousers still raises the soil's whole strength") {
    const Soil soil = soils::dry_sand;
    for (const double slip : {0.02, 0.1}) {
        const BeltForces found =
            BeltBed<float>({.soil = soil, .cell = 0.03}, flat_belt, 0.03).drive(slip, 2, 10);
        CHECK(found.thrust == within(0.05, uniform_thrust(soil, found.load, slip, 0.03)));
    }
}

TEST_CASE_TEMPLATE("a flat belt on rock resists turning with a quarter of its length", Real, float, double) {
    for (const int wheels : {5, 6}) {
        BeltBed<Real> bed({.soil = soils::rock, .cell = 0.03}, flat_belt, 5e-4, wheels);
        BeltForces found;
        for (int i = 0; i < 30; ++i) found = bed.step(0, 0, 0.2, frame_step);
        CHECK(-found.moment == within(0.1, 0.8 * found.load * belt_length / 4));
    }
}

TEST_CASE("shear goes on building where a slack belt bears nothing") {
    // At a fixed depth the first wheel makes the rut, and the others touch it only at their lowest points.
    const Soil soil = soils::lete_sand;
    constexpr double slip = 0.004;
    BeltBed<float> bed(classical(soil, 0.02), {.tension = 0, .length = belt_length}, 0.005);
    bed.drive(slip);
    const Vec3 forward = bed.middle.rotation * Vec3(1, 0, 0), left = bed.middle.rotation * Vec3(0, 1, 0);
    const Twist twist{forward, left / (1 - slip) / road_wheel_radius};
    const Pose last{bed.middle.position - forward * (belt_length / 2), bed.middle.rotation};
    const Contact contact = bed.terrain.evaluate(bed.shapes.back(), last, twist, frame_step);
    CHECK(contact.patch.length_along(Vec2(forward)) < 0.15);
    const double strength = contact.area * soil.cohesion + contact.force.z * std::tan(soil.friction);
    CHECK(-glm::dot(contact.torque, left) / road_wheel_radius ==
          within(0.1, -strength * std::expm1(-slip * belt_length / soil.shear_modulus)));
}

TEST_CASE("tension spreads a belt's load as a larger wheel would") {
    // Bekker's wheel on a soil of n = 1 carries 2/3 b k z sqrt(2 R z), with its front half.
    constexpr double depth = 0.02;
    const double pressure = soil_a.kphi * depth;
    for (const double tension : {0.0, 2e3, 8e3}) {
        auto terrain = *Terrain<float>::make(classical(soil_a));
        const Belt belt{.tension = tension, .sag = 0.5};
        const ShapeId shape = *terrain.add(Wheel{.radius = 0.3, .width = belt_width, .belt = belt});
        terrain.wrap(shape, {{1, 0, 0}, {-1, 0, 0}});
        double load = 0;
        for (int i = 0; i < 120; ++i) {
            const Pose pose = at(i * frame_step, 0, 0.3 - depth);
            const Contact contact = terrain.move(shape, pose, {{1, 0, 0}, {0, 1 / 0.3, 0}}, frame_step);
            terrain.commit(frame_step);
            if (i >= 60) load += contact.force.z / 60;
        }
        const double radius = 0.3 + tension / (pressure * belt_width);
        CHECK(load == within(0.05, 2.0 / 3 * belt_width * pressure * std::sqrt(2 * radius * depth)));
    }
}

TEST_CASE("a belt's derivative agrees with finite differences") {
    BeltBed<double> bed({.cell = 0.03}, {.length = belt_length}, 0.04, 5, 0);
    for (int i = 0; i < 20; ++i) bed.step(0.5, 0.52, 0, frame_step);
    const auto wrench_at = [&](const detail::Six& twist) {
        return bed.terrain.evaluate(bed.shapes[2], bed.middle, twist.twist(), 2e-3);
    };
    const detail::Six twist{{0.5, 0.1, -0.6}, {0.1, 2, 0.2}};
    Mat6 differences{};
    for (std::size_t column = 0; column < 6; ++column) {
        detail::Six nudge;
        nudge[column] = 1e-3;
        const detail::Six change =
            detail::wrench_of(wrench_at(twist + nudge)) - detail::wrench_of(wrench_at(twist - nudge));
        for (std::size_t row = 0; row < 6; ++row) differences[row][column] = change[row] / 2e-3;
    }
    const Mat6 derivative = wrench_at(twist).derivative;
    CHECK(distance(derivative, differences) < 0.05 * distance(differences, {}));
    CHECK(derivative[4][4] == within(0.05, differences[4][4]));
    CHECK(derivative[0][4] == within(0.05, differences[0][4]));
}

TEST_CASE("a belt is checked, and only a wheel with one can be wrapped") {
    auto terrain = *Terrain<float>::make({});
    CHECK(terrain.add(Wheel{.belt = Belt{.tension = -1}}).error().message.starts_with("belt tension"));
    CHECK(terrain.add(Wheel{.belt = Belt{.sag = 0.6}}).error().message.starts_with("belt sag"));
    CHECK(terrain.wrap(*terrain.add(Wheel{}), {}).has(Flag::stale_id));
    const ShapeId shape = *terrain.add(Wheel{.belt = Belt{}});
    CHECK(terrain.wrap(shape, {.ahead = {std::nan(""), 0, 0}}).has(Flag::not_finite));
    CHECK(!terrain.wrap(shape, {.ahead = {1e9, 0, 0}}).any());
    CHECK(terrain.active_domain(shape, at(0, 0, 0.25), {}, frame_step)->highest.x == within(1e-6, 0.55));
}
