// `sulco.Terrain`.
#include "terrain.hpp"

#include "parts.hpp"

namespace sulco::python {
namespace {

using Ground = Terrain<float>;
using Rows = std::vector<std::vector<double>>;

/// `ShapeId`, as a class that Python cannot look into.
class ShapeHandle {
public:
    explicit ShapeHandle(ShapeId of) : id(of) {}

    ShapeId id;
};

struct GroundGrid {
    std::vector<double> x{}, y{};
    Rows height{}, lift{}, compaction{};
};

struct ChangedGround {
    std::uint64_t version = 0;
    std::vector<Region> tiles{};
};

ChangedGround changed_ground(const Ground& terrain, std::uint64_t since) {
    std::vector<TileKey> keys;
    ChangedGround changed{terrain.changed_tiles(since, keys)};
    const double side = tile_side * terrain.cell();
    for (const TileKey key : keys)
        changed.tiles.push_back({Vec2(key.x, key.y) * side, (Vec2(key.x, key.y) + 1.0) * side});
    return changed;
}

GroundGrid sample_grid(const Ground& terrain, const Region& region, int stride) {
    const Vec2 first = glm::floor(region.lowest / terrain.cell());
    const Vec2 count =
        glm::floor((glm::floor(region.highest / terrain.cell()) - first) / double(stride)) + 1.0;
    take(detail::Require()
             .within("stride", stride, 1, 1e6)
             .within("the region's lowest x", region.lowest.x, -1e7, 1e7)
             .within("the region's lowest y", region.lowest.y, -1e7, 1e7)
             .within("the region's highest x", region.highest.x, region.lowest.x, 1e7)
             .within("the region's highest y", region.highest.y, region.lowest.y, 1e7)
             .within("the number of samples", count.x * count.y, 1, max_map_samples)
             .result());

    GroundGrid grid;
    for (int i = 0; i < count.x; ++i) grid.x.push_back((first.x + 0.5 + double(i) * stride) * terrain.cell());
    std::vector<GroundSample> samples(grid.x.size());
    for (int row = 0; row < count.y; ++row) {
        const double y = first.y + double(row) * stride;
        grid.y.push_back((y + 0.5) * terrain.cell());
        terrain.sample({std::int64_t(first.x), std::int64_t(y), int(count.x), 1, stride}, samples);
        const auto copy = [&](Rows& to, auto member) {
            std::ranges::transform(samples, to.emplace_back(samples.size()).begin(), member);
        };
        copy(grid.height, &GroundSample::height);
        copy(grid.lift, &GroundSample::lift);
        copy(grid.compaction, &GroundSample::compaction);
    }
    return grid;
}

nb::object heights_at(const PyTerrain& self, nb::handle points) {
    const Path path{"points"};
    Array given = read_array<double>(points, path);
    if (given.shape.empty() || given.shape.back() != 2) path.wrong_value(points, "of shape (..., 2)");
    given.shape.pop_back();
    std::vector<double> heights(given.numbers.size() / 2);
    self.use([&](const Ground& terrain) {
        for (std::size_t i = 0; i < heights.size(); ++i)
            heights[i] = terrain.height({given.numbers[2 * i], given.numbers[2 * i + 1]});
    });
    return given.shape.empty() ? to_python(heights[0]) : new_array(heights.data(), given.shape);
}

/// Calls a function of the terrain that takes no argument, and copies its answer.
template <auto Function>
auto ask(const PyTerrain& self) {
    return self.use([](const Ground& terrain) { return (terrain.*Function)(); });
}

void bind_queries(nb::class_<PyTerrain>& type) {
    type.def("height", &heights_at, "points"_a,
             nb::sig("def height(self, points: numpy.typing.ArrayLike) -> typing.Any"),
             "The height [m] at a point (x, y), or at each of an array of shape (..., 2).");
    type.def(
        "ground",
        [](const PyTerrain& self, Vec2 point) {
            return self.use([&](Ground& of) { return of.ground(point); });
        },
        "point"_a, "The ground at a point (x, y) [m].");
    type.def(
        "cast_ray",
        [](const PyTerrain& self, const Vec3& origin, const Vec3& direction, double reach) {
            return self.use([&](Ground& of) { return of.cast_ray(origin, direction, reach); });
        },
        "origin"_a, "direction"_a, "reach"_a = 1000.0,
        "Where a ray first meets the ground within `reach` [m].");
    type.def(
        "sample",
        [](const PyTerrain& self, const Region& region, int stride) {
            return self.run([&](Ground& of) { return sample_grid(of, region, stride); });
        },
        "region"_a, "stride"_a = 1,
        "The cells of a region as arrays: all of them, or one in every `stride`.");
    type.def(
        "changed",
        [](const PyTerrain& self, std::uint64_t since) {
            return self.use([&](Ground& of) { return changed_ground(of, since); });
        },
        "since"_a = 0, "The tiles that changed after a version, or ever.");
    type.def(
        "soil",
        [](const PyTerrain& self, SoilIndex index) {
            return self.use([&](Ground& of) { return of.soil(index); });
        },
        "index"_a = 0, "The soil of that index. One that names none gives rock.");
    type.def("volumes", &ask<&Ground::volumes>, "Adds up all soil that has moved.");
    type.def_prop_ro("cell", &ask<&Ground::cell>, "[m]");
    type.def_prop_ro("gravity", &ask<&Ground::gravity>, "In world axes [m/s²].");
    type.def_prop_ro("frame", &ask<&Ground::frame>, "In the world.");
    type.def_prop_ro("memory_used", &ask<&Ground::memory_used>, "By its ruts [bytes].");
}

void bind_edits(nb::class_<PyTerrain>& type) {
    type.def(
        "stamp",
        [](const PyTerrain& self, const std::variant<Rock, Crater>& feature) {
            take(self.run([&](Ground& of) {
                return std::visit([&](const auto& held) { return of.stamp(held); }, feature);
            }));
        },
        "feature"_a, "Puts a rock or a crater into the ground.");
    type.def(
        "paint",
        [](const PyTerrain& self, const Disc& disc, SoilIndex soil) {
            take(self.run([&](Ground& of) { return of.paint(disc, soil); }));
        },
        "disc"_a, "soil"_a, "Gives a part of the ground the soil of that index.");
    type.def(
        "wet",
        [](const PyTerrain& self, const Disc& disc, double wetness) {
            take(self.run([&](Ground& of) { return of.wet(disc, wetness); }));
        },
        "disc"_a, "wetness"_a, "Wets a part of the ground, from 0, as its soil is, to 1, soaked.");
    type.def(
        "restore",
        [](const PyTerrain& self, const Disc& disc) {
            take(self.run([&](Ground& of) { return of.restore(disc); }));
        },
        "disc"_a, "Returns a part of the ground to its base surface and soil.");
    type.def(
        "save", [](const PyTerrain& self) { return self.run([](Ground& of) { return of.save(); }); },
        "Its ruts, as of the last commit.");
    type.def(
        "load",
        [](const PyTerrain& self, const Bytes& snapshot) {
            take(self.run([&](Ground& of) { return of.load(snapshot); }));
        },
        "snapshot"_a, "Takes the ruts of a terrain with the same definition and shapes.");
    type.def(
        "checkpoint",
        [](const PyTerrain& self) {
            return PyCheckpoint{self.use([](Ground& of) { return of.checkpoint(); })};
        },
        "Keeps the state in a ring, at the cost of the tiles that change. For a world's terrain, use the "
        "world's.");
    type.def(
        "roll_back",
        [](const PyTerrain& self, const PyCheckpoint& checkpoint) {
            take(self.use([&](Ground& of) { return of.roll_back(checkpoint.id); }));
        },
        "checkpoint"_a, "Returns to a checkpoint, with the shapes that it had. Later ones leave the ring.");
    type.def(
        "keep_checkpoints",
        [](const PyTerrain& self, std::size_t count) {
            take(self.use([&](Ground& of) { return of.keep_checkpoints(count); }));
        },
        "count"_a, "Empties the ring, and gives it room for so many. At first it has 16.");
}

void bind_contact(nb::class_<PyTerrain>& type) {
    type.def(
        "add",
        [](const PyTerrain& self, const Shape& shape) {
            return ShapeHandle(take(self.use([&](Ground& of) { return of.add(shape); })));
        },
        "shape"_a, "Adds a shape that you move yourself, such as a body of another engine.");
    type.def(
        "remove",
        [](const PyTerrain& self, const ShapeHandle& shape) {
            take(self.use([&](Ground& of) { return of.remove(shape.id); }));
        },
        "shape"_a, "Its ruts stay.");
    type.def(
        "inflate",
        [](const PyTerrain& self, const ShapeHandle& shape, double inflation) {
            take(self.use([&](Ground& of) { return of.inflate(shape.id, inflation); }));
        },
        "shape"_a, "inflation"_a, "Pumps up a wheel's tyre or lets it down [Pa].");
    type.def(
        "evaluate",
        [](const PyTerrain& self, const ShapeHandle& shape, const Pose& pose, const Twist& twist, double dt) {
            return self.use([&](Ground& of) { return of.evaluate(shape.id, pose, twist, dt); });
        },
        "shape"_a, "pose"_a, "twist"_a, "dt"_a,
        "The soil's wrench on a shape that starts a step of `dt` [s] at `pose` and holds `twist`, with its "
        "derivative. It changes nothing.");
    type.def(
        "move",
        [](const PyTerrain& self, const ShapeHandle& shape, const Pose& pose, const Twist& twist, double dt) {
            return self.use([&](Ground& of) { return of.move(shape.id, pose, twist, dt); });
        },
        "shape"_a, "pose"_a, "twist"_a, "dt"_a,
        "Like `evaluate` without the derivative, and records the motion for `commit`.");
    type.def(
        "commit",
        [](const PyTerrain& self, double dt) { return self.run([&](Ground& of) { return of.commit(dt); }); },
        "dt"_a, "Ends a step of `dt` [s]: writes the ruts and lays down berms. It returns flags.");
}

}  // namespace

void bind_terrain(nb::module_& module) {
    record<GroundGrid>(module, "Cells of a terrain, in its frame. Arrays are indexed [y, x].",
                       {{"x", &GroundGrid::x, "Of each column [m]."},
                        {"y", &GroundGrid::y, "Of each row, rising [m]."},
                        {"height", &GroundGrid::height, "[m]"},
                        {"lift", &GroundGrid::lift, "Above the base surface: negative in a rut [m]."},
                        {"compaction", &GroundGrid::compaction, "The sinkage that the soil remembers [m]."}});
    record<ChangedGround>(
        module, "Where a terrain has changed.",
        {{"version", &ChangedGround::version, "To pass as `since` next time."},
         {"tiles", &ChangedGround::tiles, "Those that changed, each as a grid of its cells."}});
    const nb::class_<ShapeHandle> handle(module, "ShapeId", "Names a shape that was added to a terrain.");
    const nb::class_<PyCheckpoint> checkpoint(module, "Checkpoint",
                                              "Names a recent state of a world or a terrain.");

    nb::class_<PyTerrain> type(
        module, "Terrain", "Ground that deforms. A `World` has one; make your own only for another engine.");
    type.def(
        "__init__",
        [](PyTerrain* self, const nb::args& args, const nb::kwargs& kwargs) {
            auto def = from_arguments<TerrainDef>(args, kwargs);
            new (self) PyTerrain(def, [&] { return Ground::make(def); });
        },
        nb::sig(signature<TerrainDef>("def __init__(self, ", ") -> None").c_str()),
        with_fields<TerrainDef>("Takes a `TerrainDef`, or its fields.").c_str());
    bind_queries(type);
    bind_edits(type);
    bind_contact(type);
}

}  // namespace sulco::python
