#pragma once
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "sulco/core/bytes.hpp"
#include "sulco/core/checkpoint.hpp"
#include "sulco/core/result.hpp"
#include "sulco/core/shapes.hpp"
#include "sulco/core/workers.hpp"
#include "sulco/terrain/definition.hpp"
#include "sulco/terrain/reports.hpp"
#include "sulco/terrain/samples.hpp"
#include "sulco/terrain/stamps.hpp"

namespace sulco {
namespace detail {
class UpperBoundCache;
struct GroundProbe;
struct Rolling;
struct Stroke;
struct Traction;
}  // namespace detail

/// Whether a contact comes with its derivative, which costs about half as much again.
enum class Derivative {
    without,  ///< The wrench alone.
    with,     ///< The wrench and its Jacobian.
};

/// Ground that deforms under shapes and pushes back. In each step: `evaluate` any shape as often as the
/// host's solver likes, `move` each shape as the host finally does, and `commit` once.
///
/// Poses, twists, contacts and rays are in the world. Points on the ground (`Vec2`) and heights are in the
/// terrain's frame, which by default is the same.
template <Scalar Real>
class Terrain {
public:
    /// Checks a definition. No memory is spent on ground that nothing has touched.
    static Result<Terrain> make(TerrainDef def);

    /// Takes over the other's ground and shapes. Adapters that hold it follow it.
    Terrain(Terrain&& other) noexcept;
    /// Takes the other's ground and shapes in place of its own.
    Terrain& operator=(Terrain&& other) noexcept;
    ~Terrain();

    /// Follows the terrain wherever it is moved to, and expires with it.
    [[nodiscard]] std::weak_ptr<Terrain* const> weak();

    /// Adds a shape for `evaluate` and `move`. It must be from one cell to 2,048 cells across, and a mesh may
    /// have a million triangles. A mesh costs several times as much as a `Wheel`, and its detail below a cell
    /// makes the force ripple.
    Result<ShapeId> add(const Shape& shape);
    /// Forgets a shape. Its ruts stay.
    Result<> remove(ShapeId shape);

    /// Pumps up a wheel's tyre or lets it down, at once [Pa].
    Result<> inflate(ShapeId shape, double inflation);
    /// As it is now inflated, with its rim. Nothing for any other shape, or a stale id.
    [[nodiscard]] std::optional<Tyre> tyre(ShapeId shape) const;

    /// Tells a wheel with a belt where that belt goes, in world axes, until the next call. Call it before
    /// each step: snapshots do not hold it. Threads may wrap different shapes at once.
    Flags wrap(ShapeId shape, const BeltSpans& spans);

    /// The soil's wrench on a shape that starts a step of `dt` seconds at `pose` and holds `twist` through
    /// it, with its derivative by the twist. It sees the ground as last committed and changes nothing. Any
    /// number of threads may call it, also while others `move` other shapes.
    [[nodiscard]] Contact evaluate(ShapeId shape, const Pose& pose, const Twist& twist, double dt,
                                   Derivative derivative = Derivative::with) const;

    /// Like `evaluate`, and records the motion for `commit`, in place of any recorded since the last one.
    /// Threads may move different shapes at once.
    Contact move(ShapeId shape, const Pose& pose, const Twist& twist, double dt,
                 Derivative derivative = Derivative::without);

    /// In place of `move`, for a body that sleeps: the soil under it keeps its grip, at almost no cost. A
    /// shape that is neither moved nor held in a step has left the ground.
    Flags hold(ShapeId shape);
    /// Holds every shape, so that one body can be stepped alone.
    void hold_all();

    /// Ends a step of `dt` seconds: writes the ruts and the shear, lays down berms and lets them slump.
    Flags commit(double dt, const ParallelFor& parallel_for = {});

    /// The part of the grid that `evaluate` would visit, or nothing where it would raise a flag instead.
    [[nodiscard]] std::optional<Region> active_domain(ShapeId shape, const Pose& pose, const Twist& twist,
                                                      double dt) const;

    /// How the soil at a point resists a shape under the terrain's traction law, as of the last commit. It is
    /// for hosts that have a tyre or a solver of their own. A stale id gives all 0.
    [[nodiscard]] Resistance resistance(ShapeId shape, Vec2 point) const;

    /// Of the deformed ground at a point [m].
    [[nodiscard]] double height(Vec2 point) const;
    /// The height, normal, soil and wetness at a point.
    [[nodiscard]] GroundPoint ground(Vec2 point) const;

    /// Where a ray first meets the deformed ground within `reach` metres (at most 100 km).
    [[nodiscard]] std::optional<RayHit> cast_ray(const Vec3& origin, const Vec3& direction,
                                                 double reach = 1000) const;

    /// Stands a rock on the ground. Like every edit it takes effect at once. Edit between steps, since that
    /// cancels the moves since the last commit.
    Result<> stamp(const Rock& rock);
    /// Digs a crater.
    Result<> stamp(const Crater& crater);
    /// Changes which soil lies in a disc.
    Result<> paint(const Disc& disc, SoilIndex soil);
    /// Wets a disc, from 0, as its `Soil` says, to 1, soaked. See `wetted`. A shape meets the wetness under
    /// its middle.
    Result<> wet(const Disc& disc, double wetness);
    /// Returns a part of the ground to its base surface and soil, and dries it.
    Result<> restore(const Disc& disc);

    /// Fills `keys` with the tiles that changed after version `since` (0 at first), and returns the version
    /// to pass next time. Each reader keeps its own. Tiles that are restored, forgotten or loaded count as
    /// changed, but a reader that falls a whole memory budget behind can miss forgotten ones.
    std::uint64_t changed_tiles(std::uint64_t since, std::vector<TileKey>& keys) const;
    /// Copies a tile's cells. Any tile can be read, touched or not.
    void read_tile(TileKey key, TileView& view) const;
    /// Reads any cells, row after row, as far as `samples` has room.
    void sample(const CellWindow& window, std::span<GroundSample> samples) const;

    /// The parameters of one of its soils. An index that names none gives rock.
    [[nodiscard]] const Soil& soil(SoilIndex index = 0) const;
    /// The grid's spacing [m].
    [[nodiscard]] double cell() const;
    /// Whether its definition gave no cell.
    [[nodiscard]] bool cell_is_default() const;
    /// The acceleration to give your engine, in world axes [m/s²].
    [[nodiscard]] const Vec3& gravity() const;
    /// Its own frame, in the world.
    [[nodiscard]] const Pose& frame() const;

    /// Adds up every rut, so it is not for each frame.
    [[nodiscard]] SoilVolumes volumes() const;
    /// What the tiles take of `memory_budget` [bytes].
    [[nodiscard]] std::size_t memory_used() const;

    /// A snapshot of all that affects the next step, as of the last commit.
    [[nodiscard]] Bytes save() const;
    /// Replaces the content of `snapshot`, and so uses its memory again.
    void save(Bytes& snapshot) const;
    /// Goes back to a snapshot. The terrain must have the same precision, cell and base surface, and its
    /// shapes the same order.
    Result<> load(std::span<const std::byte> snapshot);
    /// A hash of all that `save` holds, to compare runs by.
    [[nodiscard]] std::uint64_t state_hash() const;

    /// Keeps the state as of the last commit in a ring, in place of the oldest once that is full. It copies
    /// only the tiles that change.
    CheckpointId checkpoint();
    /// Returns to a checkpoint, which stays in the ring while later ones leave it. Shapes that were added
    /// since go, and those that were removed come back under their ids.
    Result<> roll_back(CheckpointId checkpoint);
    /// Empties the ring, as `load` does, and gives it room for 1 to 100,000 checkpoints. At first it has 16.
    Result<> keep_checkpoints(std::size_t count);

    /// @cond
    // The rest is for sulco's own hosts, and is not public API.

    /// For a broad phase: the most that the ground in a region may rise above a plane [m], or 0. A region
    /// that is wider than the cache gives the largest double. The cache keeps what is learnt of the base
    /// surface.
    [[nodiscard]] double rise_above(const Region& region, const Plane& plane,
                                    detail::UpperBoundCache& cache) const;

    /// The state of `save` without a snapshot's envelope, for the end of a larger snapshot that has its own.
    void append_payload(Bytes& bytes) const;
    /// @param version Of the terrain's format when the payload was written.
    Result<> load_payload(std::span<const std::byte> payload, std::uint32_t version);

    // For a `World`'s rovers at low detail: see detail/rolling/.

    /// Reads the base surface at a point, and the soil ahead of it.
    [[nodiscard]] detail::GroundProbe probe(Vec2 point, Vec2 ahead) const;
    /// In place of `move`, without the cells. Threads may roll different shapes at once.
    detail::Traction roll(ShapeId shape, const detail::Rolling& wheel);
    /// Presses the soil down to a `compaction` [m], between steps.
    void lay_rut(const detail::Stroke& stroke, double compaction);
    /// Readies a shape that has been rolled for `move`, with the shares of shear and drag that it has raised.
    void set_down(ShapeId shape, const detail::Stroke& patch, const Vec3& shear, const Vec3& drag);
    /// @endcond

private:
    struct Parts;
    explicit Terrain(std::shared_ptr<Parts> parts) noexcept;

    std::shared_ptr<Parts> parts_;  ///< Shared only with weak references.
};

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/terrain/impl/terrain.hpp"
#endif
