// Soils and terrain.
#include "terrain.hpp"

#include <bit>
#include <cmath>

#include "sulco/soil/presets.hpp"
#include "values.hpp"

namespace sulco::c {
namespace {

class TerrainObject final : public GroundObject {
public:
    static constexpr const char* wanted = "a terrain of its own";

    explicit TerrainObject(Terrain<float> terrain) : terrain_(std::move(terrain)) {}

    [[nodiscard]] const char* kind() const override { return "a terrain"; }
    [[nodiscard]] Terrain<float>& terrain() override { return terrain_; }
    void save(Bytes& snapshot) const override { terrain_.save(snapshot); }
    Result<> load(std::span<const std::byte> snapshot) override { return terrain_.load(snapshot); }

private:
    Terrain<float> terrain_;
};

Soil soil_of(const sulco_soil& given) {
    const auto unless_negative = [](double value) { return value < 0 ? std::nullopt : std::optional(value); };
    return {.n = given.n,
            .kc = given.kc,
            .kphi = given.kphi,
            .cohesion = given.cohesion,
            .friction = given.friction,
            .shear_modulus = given.shear_modulus,
            .density = given.density,
            .elastic = given.elastic,
            .damping = given.damping,
            .repose = unless_negative(given.repose),
            .thickness = unless_negative(given.thickness),
            .measured_gravity = given.measured_gravity};
}

void add_maps(TerrainDef& def, const sulco_terrain_def& given) {
    const int columns = from_c(given.columns), rows = from_c(given.rows);
    const Vec2 extent(given.extent_x, given.extent_y);
    const auto count = below(std::int64_t{columns} * rows, max_map_samples + 1, "columns x rows");
    if (given.heights) def.surface = HeightMap{columns, rows, extent, {given.heights, given.heights + count}};
    if (given.soil_map)
        def.soil_layout = SoilMap{columns, rows, extent, {given.soil_map, given.soil_map + count}};
    if (count > 0 && !given.heights && !given.soil_map) refuse("there are columns and rows, but no map");
}

Result<> edit_disc(Terrain<float>& terrain, sulco_edit edit, const Disc& disc, double amount) {
    switch (below(edit, SULCO_EDIT_WET + 1, "edit")) {
        case SULCO_EDIT_ROCK:
            return terrain.stamp(Rock{disc.centre, disc.radius, amount});
        case SULCO_EDIT_CRATER:
            return terrain.stamp(Crater{disc.centre, disc.radius, amount});
        case SULCO_EDIT_PAINT: {
            const bool is_index = amount >= 0 && amount <= rock_index && amount == std::floor(amount);
            take(detail::Require().that(is_index, "amount", amount, "the index of a soil").result());
            return terrain.paint(disc, static_cast<SoilIndex>(amount));
        }
        case SULCO_EDIT_WET:
            return terrain.wet(disc, amount);
        default:
            return terrain.restore(disc);
    }
}

}  // namespace

TerrainDef terrain_def_of(const sulco_terrain_def* pointer, const char* name) {
    const sulco_terrain_def given = or_defaults(pointer, name);
    TerrainDef def;
    set_if_given(def.cell, given.cell);
    set_if_given(def.gravity, given.gravity);
    if (given.y_up) def.frame = y_up();
    if (given.memory_budget != 0) def.memory_budget = std::min<std::uint64_t>(given.memory_budget, SIZE_MAX);
    for (const sulco_soil& soil : items_of(given.soils, given.soil_count, rock_index, "soils"))
        (&soil == given.soils ? def.soil : def.other_soils.emplace_back()) = soil_of(needed(&soil, "soils"));
    add_maps(def, given);
    return def;
}

}  // namespace sulco::c

using namespace sulco;
using namespace sulco::c;

sulco_status sulco_soil_named(const char* name, sulco_soil* soil) {
    return guarded([&] {
        const Soil found = take(soils::named(text_of(name, "name")));
        needed(soil, "soil") = {.size = sizeof *soil,
                                .n = found.n,
                                .kc = found.kc,
                                .kphi = found.kphi,
                                .cohesion = found.cohesion,
                                .friction = found.friction,
                                .shear_modulus = found.shear_modulus,
                                .density = found.density,
                                .elastic = found.elastic,
                                .damping = found.damping,
                                .repose = found.repose.value_or(-1),
                                .thickness = found.thickness.value_or(-1),
                                .measured_gravity = found.measured_gravity};
    });
}

sulco_status sulco_terrain_create(const sulco_terrain_def* def, sulco_terrain* terrain) {
    return guarded([&] {
        sulco_handle& out = needed(terrain, "terrain");
        out = enrol(std::make_shared<TerrainObject>(take(Terrain<float>::make(terrain_def_of(def, "def")))));
    });
}

sulco_status sulco_terrain_commit(sulco_terrain terrain, double dt, sulco_flags* flags) {
    return guarded([&] {
        const Held<TerrainObject> held(terrain, "terrain");
        Optional(flags, "flags").set(to_c(held->terrain().commit(dt)));
    });
}

sulco_status sulco_terrain_ground(sulco_terrain terrain, double x, double y, sulco_ground_point* point) {
    return guarded([&] {
        const Held<GroundObject> held(terrain, "terrain");
        take(detail::Require().finite("x", x).finite("y", y).result());
        const GroundPoint found = held->terrain().ground({x, y});
        needed(point, "point") = {.size = sizeof *point,
                                  .soil = found.soil,
                                  .height = found.height,
                                  .base = found.base,
                                  .normal = to_c(found.normal),
                                  .wetness = found.wetness};
    });
}

sulco_status sulco_terrain_cast_ray(sulco_terrain terrain, const sulco_vec3* origin,
                                    const sulco_vec3* direction, double reach, sulco_ray_hit* hit) {
    return guarded([&] {
        const Held<GroundObject> held(terrain, "terrain");
        const auto found = held->terrain().cast_ray(from_c(needed(origin, "origin")),
                                                    from_c(needed(direction, "direction")), reach);
        const RayHit where = found.value_or(RayHit{});
        needed(hit, "hit") = {.size = sizeof *hit,
                              .found = found.has_value(),
                              .soil = where.soil,
                              .point = to_c(where.point),
                              .normal = to_c(where.normal),
                              .distance = where.distance};
    });
}

sulco_status sulco_terrain_edit(sulco_terrain terrain, sulco_edit edit, double x, double y, double radius,
                                double amount) {
    return guarded([&] {
        take(edit_disc(Held<GroundObject>(terrain, "terrain")->terrain(), edit, {{x, y}, radius}, amount));
    });
}

sulco_status sulco_checkpoint(sulco_terrain terrain, uint64_t* checkpoint) {
    return guarded([&] {
        const Held<GroundObject> held(terrain, "terrain");
        uint64_t& out = needed(checkpoint, "checkpoint");
        out = std::bit_cast<uint64_t>(held->checkpoint());
    });
}

sulco_status sulco_roll_back(sulco_terrain terrain, uint64_t checkpoint) {
    return guarded([&] {
        take(Held<GroundObject>(terrain, "terrain")->roll_back(std::bit_cast<CheckpointId>(checkpoint)));
    });
}

sulco_status sulco_keep_checkpoints(sulco_terrain terrain, uint32_t count) {
    return guarded([&] {
        const Held<GroundObject> held(terrain, "terrain");
        take(held->keep_checkpoints(count));
        held->kept_checkpoints = count;
    });
}
