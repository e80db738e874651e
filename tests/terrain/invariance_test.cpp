#include <tuple>

#include "seeded.hpp"
#include "terrain/bed.hpp"

namespace {

template <Scalar Real>
Contact steady_drive(const TerrainDef& def, const Pose& start, double heading, double speed) {
    return Bed<Real>(def, test_wheel, start).run(400, rolling(speed, 0.3, heading), 5);
}

}  // namespace

TEST_CASE_TEMPLATE("heading and direction change neither sinkage nor pull", Real, float, double) {
    const TerrainDef def{.cell = 0.01};
    const Contact expected = steady_drive<Real>(def, at(0, 0, 0.25), 0, 0.4);
    for (const double heading : {0.0, degrees(30), degrees(45), degrees(90)}) {
        for (const double way : {1.0, -1.0}) {
            const Contact contact = steady_drive<Real>(def, at(0, 0, 0.25, heading), heading, 0.4 * way);
            CHECK(contact.sinkage == within(0.03, expected.sinkage));
            CHECK(way * glm::dot(Vec2(contact.force), Vec2(std::cos(heading), std::sin(heading))) ==
                  within(0.03, expected.force.x));
        }
    }
}

TEST_CASE_TEMPLATE("5 km out and 2 km up, the forces are the same", Real, float, double) {
    const Contact home = steady_drive<Real>({}, at(0.003, 0.005, 0.25), 0, 0.4);
    const Contact away =
        steady_drive<Real>({.surface = Plane{2000}}, at(5120.003, -5119.995, 2000.25), 0, 0.4);
    CHECK(away.sinkage == within(1e-3, home.sinkage));
    CHECK(away.force.x == within(1e-3, home.force.x));
}

TEST_CASE_TEMPLATE("a y-up world gets the same contact, turned", Real, float, double) {
    const Pose frame{{3, 4, 5}, y_up().rotation};
    auto upright = *Terrain<Real>::make({});
    auto turned = *Terrain<Real>::make({.frame = frame});
    const ShapeId one = *upright.add(test_wheel), other = *turned.add(test_wheel);
    const Twist twist = rolling(0.4, 0.3);
    const Twist turned_twist{frame.rotation * twist.linear, frame.rotation * twist.angular};
    for (int i = 0; i < 60; ++i) {
        const Pose pose = advanced(at(0.001, 0.003, 0.225), twist, i * frame_step);
        const Contact expected = upright.evaluate(one, pose, twist, frame_step);
        const Contact contact = turned.evaluate(other, frame * pose, turned_twist, frame_step);
        CHECK(glm::distance(contact.force, frame.rotation * expected.force) < 1e-3 * expected.force.z);
        CHECK(contact.force.y == within(1e-3, expected.force.z));
        CHECK(contact.derivative[1][0] == within(1e-2, expected.derivative[2][0]));
        CHECK(contact.derivative[0][5] == within(1e-2, -expected.derivative[0][4]));
        upright.move(one, pose, twist, frame_step);
        turned.move(other, frame * pose, turned_twist, frame_step);
        upright.commit(frame_step);
        turned.commit(frame_step);
    }
}

TEST_CASE("a rotation that is not quite of unit length gives the same contact") {
    auto terrain = *Terrain<double>::make({});
    const ShapeId post = *terrain.add(Box{{2, 0.2, 0.2}});
    const Pose upright{{0, 0, 0.98}, rotation_by({0, degrees(90), 0})};
    const double expected = terrain.evaluate(post, upright, {}, frame_step).force.z;
    CHECK(expected > 100);
    for (const double length : {0.9, 1.1}) {
        const Pose scaled{upright.position, upright.rotation * length};
        CHECK(terrain.evaluate(post, scaled, {}, frame_step).force.z == within(1e-6, expected));
    }
}

TEST_CASE("the active domain is the box around a shape, and the reach of its walls") {
    const Bed<float> bed({}, test_wheel, {});
    const Region domain = *bed.terrain.active_domain(bed.shape, at(1, 2, 0.25), {}, frame_step);
    CHECK(glm::distance(domain.lowest, Vec2(0.7, 1.85)) < 1e-9);
    CHECK(glm::distance(domain.highest, Vec2(1.3, 2.15)) < 1e-9);
}

TEST_CASE_TEMPLATE("the derivative agrees with finite differences", Real, float, double) {
    // Pressing down keeps every cell yielding. The derivative leaves out how normals turn and edges move
    // within the step. For an undamped wheel in a frame's step, that comes to 6%.
    const std::array<Shape, 2> shapes{test_wheel, plate};
    for (const auto& [is_flat, step, damping] : {std::tuple(false, 5e-4, 0.0),
                                                 {false, 5e-4, 3e4},
                                                 {false, frame_step, 3e4},
                                                 {true, 5e-4, 0.0},
                                                 {true, 5e-4, 3e4},
                                                 {true, frame_step, 0.0},
                                                 {true, frame_step, 3e4}}) {
        Soil soil;
        soil.damping = damping;
        Bed<Real> bed({.soil = soil}, shapes[is_flat ? 1 : 0], at(0, 0, is_flat ? 0.05 : 0.25, 0.3));
        bed.run(600, is_flat ? Twist{{0.01, 0, 0}} : rolling(0.4, 0.3, 0.25), 1);
        const double dt = step;
        const Twist twist =
            is_flat ? Twist{{0.02, 0.01, -0.1}, {0.05, 0.1, 0.1}} : Twist{{0.2, 0.1, -0.3}, {0.1, 1.5, 0.2}};
        Mat6 differences{};
        for (int column = 0; column < 6; ++column) {
            const auto nudged = [&](double change) {
                Twist trial = twist;
                (column < 3 ? trial.linear : trial.angular)[column % 3] += change;
                return bed.terrain.evaluate(bed.shape, bed.carriage.pose, trial, dt);
            };
            const Contact more = nudged(2e-3), less = nudged(-2e-3);
            for (int row = 0; row < 6; ++row)
                differences[row][column] =
                    (row < 3 ? more.force - less.force : more.torque - less.torque)[row % 3] / 4e-3;
        }
        const Mat6 derivative = bed.terrain.evaluate(bed.shape, bed.carriage.pose, twist, dt).derivative;
        CHECK(distance(derivative, differences) < 0.05 * distance(differences, {}));
        for (int i = 0; i < 6 && is_flat && damping > 0; ++i)
            CHECK(derivative[i][i] == within(0.08, differences[i][i]));
    }
}

TEST_CASE_TEMPLATE("evaluating, or moving without a commit, changes nothing", Real, float, double) {
    Underway<Real> bed;
    const auto hash = bed.terrain.state_hash();
    const auto bytes = bed.terrain.memory_used();
    const Contact first = bed.terrain.evaluate(bed.shape, at(9, 9, 0.2), rolling(5), frame_step);
    CHECK(first.force.z > 0);
    CHECK(glm::distance(bed.terrain.move(bed.shape, at(9, 9, 0.2), rolling(5), frame_step).force,
                        first.force) < 0.01);
    CHECK(bed.terrain.evaluate(bed.shape, at(9, 9, 0.2), rolling(5), frame_step).force == first.force);
    CHECK(bed.terrain.state_hash() == hash);
    CHECK(bed.terrain.memory_used() == bytes);
}

TEST_CASE_TEMPLATE("two shapes on the same cells leave the same ground in either order", Real, float,
                   double) {
    const auto ground_after = [](bool wheel_first) {
        auto terrain = *Terrain<Real>::make({});
        const ShapeId first = *terrain.add(wheel_first ? Shape(test_wheel) : Shape(plate));
        const ShapeId second = *terrain.add(wheel_first ? Shape(plate) : Shape(test_wheel));
        for (int i = 0; i < 30; ++i) {
            terrain.move(wheel_first ? first : second, at(0.005 * i, 0, 0.22), rolling(0.4, 0.25),
                         frame_step);
            terrain.move(wheel_first ? second : first, at(0.1, 0.002 * i, 0.035), {{0, 0.12, 0}}, frame_step);
            terrain.commit(frame_step);
        }
        TileView view;
        terrain.read_tile({0, 0}, view);
        return view.height;
    };
    const auto one = ground_after(true), other = ground_after(false);
    CHECK(*std::min_element(one.begin(), one.end()) == within(0.02, -0.03));
    for (int i = 0; i < tile_cells; ++i) CHECK(std::abs(one[i] - other[i]) < 1e-7);
}

TEST_CASE_TEMPLATE("at 10 m/s a frame's step gives the forces of a short one, and an unbroken rut", Real,
                   float, double) {
    const auto drive = [](Bed<Real>& bed, double dt) { return bed.run(1000, rolling(10, 0.15), 1, dt); };
    Bed<Real> coarse({}, test_wheel, at(0, 0, 0.235), 100), fine({}, test_wheel, at(0, 0, 0.235), 100);
    const Contact stepped = drive(coarse, frame_step), expected = drive(fine, 5e-4);
    CHECK(stepped.sinkage == within(0.1, expected.sinkage));
    CHECK(stepped.torque.y == within(0.05, expected.torque.y));
    CHECK(std::abs(stepped.force.x - expected.force.x) < 0.015 * 1000);
    CHECK_FALSE(stepped.flags.any());
    for (int i = 0; i < 150; ++i) CHECK(coarse.terrain.height({5 + 0.02 * i, 0}) < -0.25 * expected.sinkage);
}

TEST_CASE("a digging wheel's force does not jump where its step gains a sub-step") {
    Bed<float> bed({.soil = soils::lete_sand}, test_wheel, at(0, 0, 0.25));
    const Twist spinning = rolling(12, 0.9);
    bed.run(2000, spinning, 0.5);
    const auto lift_at = [&](double speed) {
        const Twist twist{{speed, 0, 0}, spinning.angular};
        return bed.terrain.evaluate(bed.shape, bed.carriage.pose, twist, frame_step).force.z;
    };
    for (double speed = 0.5; speed < 3; speed += 0.002)
        CHECK(std::abs(lift_at(speed + 0.002) - lift_at(speed)) < 0.02 * 2000);
}

TEST_CASE("a mesh bears the same far from its own origin, inside out, or with a triangle missing") {
    const auto lift_of = [](const Mesh& mesh, const Vec3& offset) {
        auto terrain = *Terrain<float>::make({});
        return terrain.evaluate(*terrain.add(mesh), {Vec3(0.003, 0.004, 0.22) - offset}, {}, frame_step)
            .force.z;
    };
    const Mesh whole = cylinder_mesh(test_wheel, 200);
    Mesh shifted = whole, reversed = whole, holed = whole;
    for (Vec3& vertex : shifted.vertices) vertex += Vec3(900, -400, 70);
    for (auto& triangle : reversed.triangles) std::swap(triangle[0], triangle[1]);
    holed.triangles.pop_back();

    const double lift = lift_of(whole, Vec3(0.0));
    CHECK(lift > 500);
    CHECK(lift_of(shifted, {900, -400, 70}) == within(1e-3, lift));
    CHECK(lift_of(reversed, Vec3(0.0)) == within(1e-3, lift));
    CHECK(lift_of(holed, Vec3(0.0)) == within(1e-3, lift));
}

TEST_CASE_TEMPLATE("any soil, shape, pose and step give finite forces and keep the volume", Real, float,
                   double) {
    Seeded random(7);
    const std::array<Shape, 5> shapes{Wheel{0.2, 0.15, 12}, Box{{0.3, 0.2, 0.25}}, Sphere{0.15},
                                      Capsule{0.1, 0.2}, cylinder_mesh({0.2, 0.15}, 12)};
    for (int trial = 0; trial < 130; ++trial) {
        CAPTURE(trial);
        Soil soil = soils::all[trial % soils::all.size()].soil;
        const bool smooth = trial % 2 == 0;  // Then nothing but pressure acts, which must never pull.
        if (smooth) soil.friction = soil.cohesion = 0;
        auto terrain = *Terrain<Real>::make({.soil = soil,
                                             .cell = random.between(0.015, 0.05),
                                             .surface = Plane{0, Vec2(random.vector(0.5))}});
        const ShapeId shape = *terrain.add(shapes[trial % shapes.size()]);
        Pose pose{random.vector(0.12), rotation_by(random.vector(3))};
        const double dt = std::pow(10.0, random.between(-4, -1));
        for (int step = 0; step < 8; ++step) {
            const Twist twist{random.vector(1), random.vector(5)};
            const Contact contact = terrain.evaluate(shape, pose, twist, dt);
            CHECK_FALSE(contact.flags.has(Flag::not_finite));
            CHECK(detail::is_finite(distance(contact.derivative, {})));
            if (smooth) CHECK(contact.force.z >= 0);
            terrain.move(shape, pose, twist, dt);
            terrain.commit(dt);
            pose = advanced(pose, twist, dt);
        }
        CHECK(terrain.volumes().error < 1e-3);
    }
}
