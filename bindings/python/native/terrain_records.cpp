// What defines a terrain, and what it reports.
#include "binding/guard.hpp"
#include "parts.hpp"
#include "sulco/terrain/terrain.hpp"

namespace sulco::python {
namespace {

/// A map's samples, `columns` and `rows` as one array.
template <class Map, class Sample, std::vector<Sample> Map::*Samples>
struct Grid {
    using Number = std::conditional_t<std::is_integral_v<Sample>, std::int64_t, double>;
    static constexpr auto name = const_name<std::is_integral_v<Sample>>(indices_name, array_name);

    static nb::object write(const void* from) {
        const Map& map = *static_cast<const Map*>(from);
        const std::vector<Number> numbers((map.*Samples).begin(), (map.*Samples).end());
        return new_array(numbers.data(), {std::size_t(map.rows), std::size_t(map.columns)});
    }

    static void read(nb::handle value, const Path& path, void* to) {
        const auto [numbers, shape] = read_array<Number>(value, path, {any_length, any_length});
        if (numbers.size() > max_map_samples) path.wrong_value(value, "of at most 8193 x 8193 samples");
        if constexpr (std::is_integral_v<Sample>) {
            if (!std::ranges::all_of(numbers, std::in_range<Sample, Number>))
                path.wrong_value(value, "from 0 to 255");
        }
        Map& map = *static_cast<Map*>(to);
        map.rows = static_cast<int>(shape[0]);
        map.columns = static_cast<int>(shape[1]);
        (map.*Samples).assign(numbers.begin(), numbers.end());
    }

    static constexpr Converter converter{name.text, write, read};
};

void bind_definition(nb::module_& module) {
    record<Plane>(module, "The ground `z = height + slope · (x, y)`.",
                  {{"height", &Plane::height, "[m]"},
                   {"slope", &Plane::slope, "The rise for each metre along x and y."}});
    record<HeightMap>(module,
                      "Heights on a grid, laid out like a picture seen from above: x points to the last "
                      "column, y to the first row, and the centre is the origin.",
                      {{"heights", Grid<HeightMap, double, &HeightMap::heights>::converter,
                        "Of shape (rows, columns) [m]. NaN, or a masked value, is a hole in the data."},
                       {"size", &HeightMap::size, "From the first sample to the last, in x and y [m]."}},
                      2);
    record<SoilMap>(module, "Soils on a grid that is laid out like a `HeightMap`.",
                    {{"soils", Grid<SoilMap, SoilIndex, &SoilMap::soils>::converter,
                      "0 is the terrain's `soil`, 1 the first of its `other_soils`, and 255 is rock."},
                     {"size", &SoilMap::size, "From the first sample to the last, in x and y [m]."}},
                    2);
    choices<WhenFull>(module, {"forget_oldest", "stop_rutting"});

    using Def = TerrainDef;
    record<Def>(
        module, "A terrain before anything touches it.",
        {{"soil", &Def::soil, "A `Soil`, or the name of one."},
         {"cell", &Def::cell,
          "[m]. About a twelfth of the wheels' radius; cost goes with 1/cell². Else 0.02."},
         {"surface", &Def::surface, "A plane, a map, or a function from (x, y) to the height [m]."},
         {"gravity", &Def::gravity, "[m/s²], or earth, moon or mars.", gravity_by_name},
         {"classical", &Def::classical, "Bekker and Janosi alone: no berms, excavation or grousers."},
         {"frame", &Def::frame, "The terrain's own frame, with z up, in the world."},
         {"other_soils", &Def::other_soils, "Those that `soil_layout` and `paint` know as 1, 2 and so on."},
         {"soil_layout", &Def::soil_layout, "One index, a map, or a function from (x, y) to the index."},
         {"memory_budget", &Def::memory_budget, "For ruts [bytes]."},
         {"when_full", &Def::when_full, "What happens once that is spent."},
         {"traction", &Def::traction, "Fit a `Soil` to your own data, and leave these."}});
}

void bind_edits(nb::module_& module) {
    record<Disc>(module, "A round part of the ground.",
                 {{"centre", &Disc::centre, "[m]"}, {"radius", &Disc::radius, "[m]"}});
    record<Rock>(module, "A dome of rock that stands on the base surface.",
                 {{"centre", &Rock::centre, "[m]"},
                  {"radius", &Rock::radius, "At its foot [m]."},
                  {"height", &Rock::height, "[m]"}});
    record<Crater>(module, "A bowl in the ground, inside a raised rim.",
                   {{"centre", &Crater::centre, "[m]"},
                    {"radius", &Crater::radius, "To the crest of the rim [m]."},
                    {"depth", &Crater::depth, "Below the ground around it [m]."}});
}

void bind_ground_reports(nb::module_& module) {
    record<Region>(module, "A rectangle in the terrain's frame.",
                   {{"lowest", &Region::lowest, "[m]"}, {"highest", &Region::highest, "[m]"}});
    record<GroundPoint>(module, "The ground at one point, in the terrain's frame.",
                        {{"height", &GroundPoint::height, "With ruts, berms and stamps [m]."},
                         {"base", &GroundPoint::base, "Without them [m]."},
                         {"normal", &GroundPoint::normal, "Of the deformed ground."},
                         {"soil", &GroundPoint::soil, "Its index."},
                         {"mapped", &GroundPoint::mapped, "False past a map's edge, or in a hole."},
                         {"wetness", &GroundPoint::wetness, "From 0 to 1."}});
    record<RayHit>(module, "Where a ray meets the ground, in the world.",
                   {{"point", &RayHit::point, "[m]"},
                    {"normal", &RayHit::normal, "Of the ground there, of unit length."},
                    {"distance", &RayHit::distance, "[m]"},
                    {"soil", &RayHit::soil, "Its index."}});
    record<SoilVolumes>(module, "The account of all soil that has moved.",
                        {{"ruts", &SoilVolumes::ruts, "Missing below the base surface [m³]."},
                         {"berms", &SoilVolumes::berms, "Standing above it [m³]."},
                         {"compacted", &SoilVolumes::compacted, "Pressed into the ground [m³]."},
                         {"carried", &SoilVolumes::carried, "Pushed out, and not yet laid down [m³]."},
                         {"error", &SoilVolumes::error, "Unaccounted for, as a share of the ruts."}});
}

void bind_contact_reports(nb::module_& module) {
    record<ThrownSoil>(module, "The soil that a spinning wheel flings.",
                       {{"rate", &ThrownSoil::rate, "[kg/s]"},
                        {"point", &ThrownSoil::point, "Where the rim comes out of the ground [m]."},
                        {"velocity", &ThrownSoil::velocity, "Of the rim at that point [m/s]."},
                        {"soil", &ThrownSoil::soil, "Its index."}});
    record<Patch>(module, "Where a shape touches, in the terrain's frame.",
                  {{"area", &Patch::area, "[m²]"},
                   {"centre", &Patch::centre, "[m]"},
                   {"spread", &Patch::spread, "The variances xx, xy and yy [m²]."}});
    record<Contact>(
        module, "What the soil does to a shape during a step, in world axes.",
        {{"force", &Contact::force, "The mean over the step [N]."},
         {"torque", &Contact::torque, "About the origin of the shape's pose [N m]."},
         {"derivative", &Contact::derivative, "Of (force, torque) by (linear, angular velocity)."},
         {"area", &Contact::area, "Of the patch, seen from above [m²]."},
         {"sinkage", &Contact::sinkage, "Of the deepest point, below the base surface [m]."},
         {"normal", &Contact::normal, "Of the base surface under the patch."},
         {"flags", &Contact::flags, "This shape's trouble, such as `buried` or `off_map`."},
         {"patch", &Contact::patch, "In the terrain's frame."},
         {"thrown", &Contact::thrown, "Only `move` gives it."},
         {"deflection", &Contact::deflection, "Of a tyre [m]."}});
}

}  // namespace

void bind_terrain_records(nb::module_& module) {
    bind_definition(module);
    bind_edits(module);
    bind_ground_reports(module);
    bind_contact_reports(module);
}

}  // namespace sulco::python
