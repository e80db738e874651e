#include "allocations.hpp"
#include "site.hpp"

namespace in_mujoco {
namespace {

std::string world_of(const std::string& bodies, const std::string& rest = "") {
    return "<mujoco><worldbody>" + bodies + "</worldbody>" + rest + "</mujoco>";
}
std::string loose(const std::string& place, const std::string& geom) {
    return "<body pos='" + place + "'><freejoint/><geom " + geom + "/></body>";
}
const std::string floor_plane = "<geom name='floor' type='plane' size='0 0 1'/>";
const std::string crate = loose("0 0 0.1", "name='crate' type='box' size='0.1 0.1 0.1' mass='40'");

}  // namespace

TEST_CASE("each kind of geom meets the soil with its own shape and turn") {
    struct Case {
        const char* geom;
        double below;  ///< From its centre to its lowest point [m].
    };
    for (const Case& kind :
         {Case{"type='sphere' size='0.1'", 0.1}, Case{"type='capsule' size='0.05 0.2' zaxis='1 0 0'", 0.05},
          Case{"type='cylinder' size='0.2 0.05'", 0.05}, Case{"type='ellipsoid' size='0.2 0.15 0.06'", 0.06},
          Case{"type='box' size='0.2 0.07 0.15' euler='90 0 0'", 0.07},
          Case{"type='mesh' mesh='brick'", 0.04}}) {
        CAPTURE(doctest::String(kind.geom));
        Site site(world_of(floor_plane + loose("0 0 0.11", std::string("name='it' mass='20' ") + kind.geom),
                           "<asset><mesh name='brick' scale='0.2 0.1 0.04' vertex='-1 -1 -1 1 -1 -1 -1 1 -1 "
                           "1 1 -1 -1 -1 1 1 -1 1 -1 1 1 1 1 1'/></asset>"));
        site.run(1.5);
        const Contact contact = *site.soil.contact("it");
        CHECK(contact.force.z == within(0.02, 20 * 9.81));
        CHECK(contact.sinkage > 1e-3);
        CHECK(std::abs(site.data->qpos[2] - (kind.below - contact.sinkage)) < 2e-3);
    }
}

TEST_CASE("a plate that is loaded slowly in MuJoCo sinks as Bekker says") {
    Site site(world_of(floor_plane + loose("0 0 0.02", "name='it' type='box' size='0.1 0.1 0.02' mass='1'")));
    site.run(4, [&] { site.data->xfrc_applied[8] = -1000 * std::min(site.data->time / 3, 1.0); });
    const Soil& sand = soils::dry_sand;
    const double pressure = (1000 + 9.81) / 0.04;
    CHECK(site.soil.contact("it")->sinkage ==
          within(0.05, std::pow(pressure / (sand.kc / 0.2 + sand.kphi), 1 / sand.n)));
}

TEST_CASE("only the named geoms pass through the floor, and they still meet all else") {
    const std::string others = loose("1 0 0.1", "size='0.1'") + loose("0 0 0.31", "size='0.1' mass='10'");
    for (const std::string pairs : {"", "<contact><pair geom1='floor' geom2='crate'/></contact>"}) {
        Site site(world_of(floor_plane + crate + others, pairs), {.geoms = {"crate"}});
        site.run(1.5);
        CHECK(site.data->qpos[2] < 0.1 - 0.005);
        CHECK(site.data->qpos[9] == within(0.01, 0.1));
        CHECK(site.data->qpos[16] - site.data->qpos[2] == within(0.01, 0.2));
        CHECK(site.soil.contact("crate")->force.z == within(0.01, 50 * 9.81));
    }
}

TEST_CASE("a ball that is not on the soil rests on the height field, and follows it into a pit") {
    Site site(world_of("<geom type='hfield' hfield='sand'/>" + crate + loose("1 0 0.1", "size='0.1'"),
                       "<asset><hfield name='sand' nrow='81' ncol='81' size='2 2 0.01 0.5'/></asset>"),
              {.geoms = {"crate"}});
    site.run(0.5);
    CHECK(site.data->qpos[9] == within(0.01, 0.1));
    REQUIRE(site.terrain.stamp(Crater{.centre = {1, 0}, .radius = 0.7, .depth = 0.3}));
    site.run(0.5);
    CHECK(site.data->qpos[9] - 0.1 == within(0.05, site.terrain.height({1, 0})));
}

TEST_CASE("the soil takes the place and the shape of the model's ground") {
    const std::string hills =
        "<asset><hfield name='hills' nrow='3' ncol='4' size='3 2 0.5 0.5' "
        "elevation='0 1 2 3 1 1 4 2 0 0 1 5'/></asset>";
    for (const std::string ground :
         {"type='hfield' hfield='hills'", "type='plane' size='0 0 1'", "type='box' size='5 5 0.3'"}) {
        CAPTURE(doctest::String(ground.c_str()));
        const std::string xml =
            world_of("<geom name='ground' pos='0.5 -0.2 -3' euler='5 0 30' " + ground + "/>" + crate, hills);
        const Simulation untouched(xml);
        mj_forward(untouched.model.get(), untouched.data.get());
        const Site site(xml, {.ground = "ground"});
        const Pose frame = site.terrain.frame();
        // Straight down the ground's own z, onto two of the height field's samples.
        for (const Vec2 sample : {Vec2(1, 1e-3), Vec2(-1, -1.999)}) {
            const Vec3 from = frame * Vec3(sample, 1), down = frame.rotation * Vec3(0, 0, -1);
            int geom = -1;
            const double distance = mj_ray(untouched.model.get(), untouched.data.get(), &from.x, &down.x,
                                           nullptr, true, -1, &geom, nullptr);
            CHECK(site.terrain.cast_ray(from, down)->distance == within(0.005, distance));
        }
    }
}

TEST_CASE("MuJoCo's force sensor feels the soil") {
    Site site(
        world_of(floor_plane + "<body pos='0 0 0.3'><freejoint/><geom size='0.05' mass='30'/>"
                               "<body pos='0 0 -0.25'><site name='ankle'/>"
                               "<geom name='foot' type='box' size='0.2 0.2 0.05' mass='1'/></body></body>",
                 "<sensor><force site='ankle'/></sensor>"),
        {.geoms = {"foot"}});
    site.run(1);
    CHECK(site.data->sensordata[2] == within(0.01, -30 * 9.81));
}

TEST_CASE("a push of the user's stays, and the soil's does not come back with a copy of the data") {
    Site site(world_of(floor_plane + crate));
    site.data->xfrc_applied[8] = -100;
    site.run(0.5);
    const std::unique_ptr<mjData, decltype(&mj_deleteData)> copy(
        mj_copyData(nullptr, site.model.get(), site.data.get()), mj_deleteData);
    site.run(0.5);
    CHECK(site.soil.contact("crate")->force.z == within(0.01, 40 * 9.81 + 100));

    mj_copyData(site.data.get(), site.model.get(), copy.get());
    site.data->qpos[2] = 10;
    site.run(0.1);
    CHECK(site.data->qacc[2] == within(1e-6, -9.81 - 100.0 / 40));
}

TEST_CASE("a geom that is put into the ground comes out gently") {
    Site site(world_of(floor_plane + crate), {}, soils::rock);
    site.run(0.1);
    site.data->qpos[2] = -0.1;
    Series height;
    site.run(1.5, [&] { height.add(site.data->qpos[2]); });
    CHECK(height.highest < 0.105);
    CHECK(site.data->qpos[2] == within(0.01, 0.1));
}

TEST_CASE("a step in MuJoCo allocates nothing") {
    Site site(example("mujoco_cart/cart.xml"));
    site.run(0.5);
    const long before = allocations;
    site.run(0.1);
    CHECK(allocations == before);
}

TEST_CASE("a MujocoSoil names what it refuses, and leaves the model as it was") {
    Simulation it(world_of(floor_plane + crate + loose("1 0 1", "name='pin' size='0.001'")));
    auto terrain = Terrain<float>::make({});
    const auto refuses = [&](const MujocoSoilDef& def, const std::string& words) {
        const auto made = MujocoSoil<float>::make(*it.model, *it.data, *terrain, def);
        return !made && made.error().message.find(words) != std::string::npos;
    };
    CHECK(refuses({.geoms = {"barrel"}}, "no geom named \"barrel\""));
    CHECK(refuses({.geoms = {"floor"}}, "no joint moves it"));
    CHECK(refuses({.geoms = {"crate", "crate"}}, "twice"));
    CHECK(refuses({.geoms = {"crate", "pin"}}, "geom \"pin\": sphere radius"));
    CHECK(refuses({.ground = "crate"}, "fixed in the world"));
    CHECK(refuses({.wheels = {{"crate", Wheel{}}}}, "not a cylinder"));
    it.model->opt.gravity[2] = 9.81;
    CHECK(refuses({.geoms = {"crate"}}, "gravity"));
    CHECK(it.model->geom_contype[0] == 1);
    CHECK(it.model->geom_conaffinity[0] == 1);
}

TEST_CASE("a model whose terrain has gone falls, and says so") {
    Site site(world_of(floor_plane + crate));
    site.run(0.2);
    site.terrain = *Terrain<float>::make({});
    CHECK(site.soil.step().has(Flag::stale_id));
    CHECK(site.data->qacc[2] == within(1e-9, -9.81));
}

}  // namespace in_mujoco
