#include "sulco/soil/wetness.hpp"
#include "terrain/bed.hpp"

TEST_CASE("a soaked lean clay is Wong's at 32% of moisture") {
    const Soil soaked = wetted(soils::lean_clay_22, 1);
    CHECK(soaked.kphi == within(0.05, soils::lean_clay_32.kphi));
    CHECK(soaked.cohesion == within(0.05, soils::lean_clay_32.cohesion));
    CHECK(soaked.friction == within(0.05, soils::lean_clay_32.friction));
    CHECK(wetted(soils::lean_clay_22, 0).kphi == soils::lean_clay_22.kphi);
}

TEST_CASE_TEMPLATE("ground is softer where it is wet, until it is restored", Real, float, double) {
    const auto sinkage_of = [](Bed<Real>& bed, double x) {
        bed.carriage.pose = at(x, 0, 0.05);
        return bed.run(100, {}, 0.2).sinkage;
    };
    Bed<Real> bed(classical(soil_a), plate, {});
    const double dry = 100 / 0.04 / soil_a.kphi;
    REQUIRE(bed.terrain.wet({.centre = {2, 0}, .radius = 0.5}, 1));
    REQUIRE(bed.terrain.wet({.centre = {4, 0}, .radius = 0.5}, 0.4));
    CHECK(sinkage_of(bed, 0) == within(0.03, dry));
    CHECK(sinkage_of(bed, 2) == within(0.03, 14 * dry));
    CHECK(bed.terrain.ground({4, 0}).wetness == within(0.01, 0.4));

    Bed<Real> loaded(classical(soil_a), plate, {});
    REQUIRE(loaded.terrain.load(bed.terrain.save()));
    CHECK(sinkage_of(loaded, 4) == within(0.03, std::pow(14, 0.4) * dry));

    REQUIRE(bed.terrain.restore({.centre = {4, 0}, .radius = 1}));
    CHECK(sinkage_of(bed, 4) == within(0.03, dry));
}

TEST_CASE("a wet road loses a third of its grip, and stays hard") {
    auto terrain = *Terrain<float>::make({.soil = soils::asphalt});
    const ShapeId wheel = *terrain.add(test_wheel);
    REQUIRE(terrain.wet({}, 1));
    const Resistance wet = terrain.resistance(wheel, {0, 0}), dry = terrain.resistance(wheel, {5, 0});
    CHECK(wet.friction == within(1e-9, dry.friction * 2 / 3));
    CHECK(wet.stiffness == dry.stiffness);
    CHECK(terrain.wet({}, 1.5).error().message.starts_with("wetness"));
}
