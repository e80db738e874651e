#include <doctest/doctest.h>

#include "site.hpp"

namespace scene_test {
namespace {

using namespace chrono_site;
using std::make_shared;

std::map<std::string, Item, std::less<>> items_of(const ChronoScene& found) {
    std::map<std::string, Item, std::less<>> items;
    found.scene().walk([&](const Item& item) { items.emplace(item.name, item); });
    return items;
}

template <class Part>
std::shared_ptr<Part> add_named(auto& parent, const char* name) {
    auto part = make_shared<Part>();
    part->SetName(name);
    parent.Add(part);
    return part;
}

}  // namespace

TEST_CASE("a Chrono scene nests as its assemblies do, and follows parts that move, come and go") {
    chrono::ChSystemNSC system;
    system.SetGravitationalAcceleration({0, 0, 0});
    const auto lander = add_named<chrono::ChAssembly>(system, "lander");
    const auto arm = add_named<chrono::ChAssembly>(*lander, "arm");
    const auto scoop = add_named<chrono::ChBody>(*arm, "scoop");
    scoop->SetPosDt({1, 0, 0});

    ChronoScene found;
    found.update(system);
    auto items = items_of(found);
    CHECK(items.size() == 3);
    CHECK(items["scoop"].parent == items["arm"].id);
    CHECK(items["arm"].parent == items["lander"].id);

    const std::uint64_t version = found.scene().version();
    run(system, 1, 0.1);
    found.update(system);
    CHECK(found.scene().version() == version);
    CHECK(items["scoop"].handle.pose(0.5).value_or(Pose{}).position.x == doctest::Approx(0.05));

    lander->Remove(arm);
    add_crate(system);
    found.update(system);
    CHECK(items["scoop"].handle.expired());
    CHECK_FALSE(items["lander"].handle.expired());
    CHECK_FALSE(found.item(*scoop));
    CHECK(items_of(found).contains("crate"));
}

TEST_CASE("a Chrono body looks like its visual shapes, or else like its collision shapes") {
    chrono::ChSystemNSC system;
    const auto file = make_shared<chrono::ChVisualShapeModelFile>();
    file->SetFilename("mast.obj");
    file->SetScale({1, 2, 3});
    file->SetColor({1, 0.5F, 0});
    add_named<chrono::ChBody>(system, "mast")->AddVisualShape(file, to_chrono(Pose{{0, 0, 2}}));
    const auto drum =
        make_shared<chrono::ChCollisionShapeCylinder>(make_shared<chrono::ChContactMaterialNSC>(), 0.3, 0.9);
    add_named<chrono::ChBody>(system, "drum")->AddCollisionShape(drum);

    ChronoScene found;
    found.update(system);
    auto items = items_of(found);
    const Visual& mast = items["mast"].visuals.front();
    CHECK(std::get<MeshFile>(mast.geometry).path == "mast.obj");
    CHECK(std::get<MeshFile>(mast.geometry).scale == Vec3(1, 2, 3));
    CHECK(mast.pose.position == Vec3(0, 0, 2));
    CHECK(mast.colour == Vec3(1, 0.5, 0));
    const Visual& upright = items["drum"].visuals.front();
    CHECK(std::get<Wheel>(std::get<Shape>(upright.geometry)).width == 0.9);
    CHECK((upright.pose.rotation * Vec3(0, 1, 0)).z == doctest::Approx(1));
}

}  // namespace scene_test
