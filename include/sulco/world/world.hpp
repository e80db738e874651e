#pragma once
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "sulco/collision/link.hpp"
#include "sulco/multibody/multibody.hpp"
#include "sulco/rover/model.hpp"
#include "sulco/rover/placement.hpp"
#include "sulco/rover/steering.hpp"
#include "sulco/rover/telemetry.hpp"
#include "sulco/scene/scene.hpp"
#include "sulco/terrain/terrain.hpp"
#include "sulco/world/reports.hpp"

namespace sulco {

/// What a `World` is made from.
struct WorldDef {
    TerrainDef terrain{};        ///< Its ground, gravity and axes.
    ParallelFor parallel_for{};  ///< Shares out rovers and tiles. `thread_pool` makes one.
    bool sleep = true;   ///< A parked rover is not stepped until a command, a force or the ground wakes it.
    bool timed = false;  ///< Steps report the time of each stage.
    bool collisions = true;    ///< Rovers collide with each other and with obstacles.
    CollisionDef collision{};  ///< That of each rover, until `set_collision` gives it another.
};

/// Rovers, loose bodies and obstacles on a terrain, stepped together. Call it from one thread at a time.
/// Separate worlds share nothing, and refuse each other's ids.
template <Scalar Real>
class World {
public:
    /// Checks a definition, and makes a world with nothing in it.
    static Result<World> make(WorldDef def);

    /// A world that has been moved from refuses every call, and its steps raise `stale_id`. It has no
    /// `terrain` or `scene`: asking for them stops the program with that message.
    World(World&& other) noexcept;
    /// Takes all that the other has, in place of its own. A world cannot be copied.
    World& operator=(World&& other) noexcept;
    ~World();

    /// Puts a rover on the ground, braked. Where it would be inside an obstacle, it starts on top of that.
    /// Two rovers that overlap by under 5 cm are pushed apart, and by more pass through each other until they
    /// part.
    Result<RoverId> add(RoverDef def, const Placement& placement = {});
    /// Adds a rover from a model that was checked once and is shared.
    Result<RoverId> add(const RoverModel<Real>& model, const Placement& placement = {});
    /// Removes a rover. Its ruts stay, and its links go.
    Result<> remove(RoverId rover);

    /// Puts a rover down again as if it had just been added, but under the same id and scene items.
    Result<> place(RoverId rover, const Placement& placement);
    /// Gives the chassis any pose and twist in the world. Joints and commands stay as they are. What is then
    /// inside the ground comes out slowly.
    Result<> teleport(RoverId rover, const Pose& pose, const Twist& twist = {});
    /// Sets a rover rolling along its chassis's x [m/s], with its wheels spinning to match. Commands stay as
    /// they are, so give it one, or its brakes will stop it.
    Result<> set_rolling(RoverId rover, double speed);

    /// Commands every wheel's motors, or the driver of a rover with a powertrain, until the next command.
    Result<> drive(RoverId rover, const DriveCommand& command);
    /// Works the pedals and levers of a rover with a powertrain. As a template, it leaves `{}` and `{speed,
    /// curvature}` to the overload above.
    template <class = void>
    Result<> drive(RoverId rover, const CarCommand& command) {
        return drive_car(rover, command);
    }
    /// Pumps up or lets down the tyre of one wheel, by its index, or else every tyre, at once [Pa].
    Result<> inflate(RoverId rover, double inflation, std::optional<std::size_t> wheel = {});
    /// Commands one joint's motor, until the next command.
    Result<> command(RoverId rover, std::string_view joint, const MotorCommand& command);
    /// Adds a wrench to the next step, in world axes, at a point given in the body's frame.
    Result<> apply(RoverId rover, std::string_view body, const Wrench& wrench, const Vec3& point = Vec3(0.0));

    /// Lets a rover that no one watches run on a cheap model of the same soil law, whenever it simply rolls
    /// on its wheels. It returns to full detail by itself for as long as it needs that.
    Result<> set_low_detail(RoverId rover, bool low = true);

    /// Adds a solid that never moves. A rover that it overlaps is pushed out at 0.2 m/s.
    Result<ObstacleId> add_obstacle(ObstacleDef def);
    /// Takes an obstacle away, with its item in the scene.
    Result<> remove_obstacle(ObstacleId obstacle);
    /// Gives a rover its layers and its friction.
    Result<> set_collision(RoverId rover, const CollisionDef& def);

    /// Ties two rovers together, or one to a fixed point. Hitched rovers still collide, but for shapes that
    /// both reach within 10 cm of the ball. A link breaks when `place` or `teleport` leaves its ends further
    /// apart than it spans, so move both rovers before the next step.
    Result<LinkId> link(const Attachment& from, const Attachment& to, const Linkage& linkage);
    /// A link that has broken stays until this removes it.
    Result<> unlink(LinkId link);
    /// Winds a winch in [m/s without load], until the next call. Below 0 it pays out, and at 0 it holds.
    Result<> reel(LinkId winch, double speed);

    /// Advances by `dt` seconds, in equal sub-steps of at most 35 ms. Outside 1e-9 to 1000 it changes nothing
    /// and raises `not_finite`.
    StepReport step(double dt);

    /// A rover's motion, wheels and powertrain after the latest step.
    Result<Telemetry> telemetry(RoverId rover) const;
    /// Replaces the content of `reading`, and so allocates nothing after the first time.
    Result<> telemetry(RoverId rover, Telemetry& reading) const;
    /// The position, speed and motor torque of a joint.
    Result<JointReading> joint(RoverId rover, std::string_view name) const;
    /// The motion of a body's frame, moved to a point given in that frame.
    Result<BodyReading> body(RoverId rover, std::string_view name, const Vec3& point = Vec3(0.0)) const;
    /// A link's ends and its force in the latest step.
    Result<LinkReading> reading(LinkId link) const;
    /// The pairs of shapes that pushed on each other in the latest step, or rest on each other asleep.
    [[nodiscard]] std::vector<Collision> collisions() const;

    /// All rovers, in the order in which a snapshot holds them.
    [[nodiscard]] std::vector<RoverId> rovers() const;
    /// All obstacles, in the order in which a snapshot holds them.
    [[nodiscard]] std::vector<ObstacleId> obstacles() const;
    /// All links, broken ones too, in the order in which a snapshot holds them.
    [[nodiscard]] std::vector<LinkId> links() const;
    /// The sum of all steps [s].
    [[nodiscard]] double time() const;

    /// The ground, to query and to edit between steps. Shapes of your own may be moved on it, and `step`
    /// commits them.
    [[nodiscard]] Terrain<Real>& terrain();
    /// The ground, to query.
    [[nodiscard]] const Terrain<Real>& terrain() const;
    /// What there is to draw: an item for each obstacle and each rover, and under a rover one for each body.
    [[nodiscard]] const Scene& scene() const;

    /// A hash of all that affects the next step, to compare runs by.
    [[nodiscard]] std::uint64_t state_hash() const;
    /// The state, with commands, links and ruts, but without descriptions or the base surface.
    [[nodiscard]] Bytes save() const;
    /// Replaces the content of `snapshot`, and so uses its memory again.
    void save(Bytes& snapshot) const;
    /// Goes back to a snapshot. The world must have the same precision, terrain and obstacles, and the same
    /// kinds of rover in the same order. It makes the snapshot's links and removes all others. Ids and scene
    /// handles stay good.
    Result<> load(std::span<const std::byte> snapshot);

    /// Keeps the state in a ring, in place of the oldest once that is full. It copies only the tiles that
    /// change, so call it before every step.
    CheckpointId checkpoint();
    /// Returns to a checkpoint, which stays in the ring while later ones leave it. Rovers, obstacles and
    /// links that were added since go, and those that were removed come back under their ids.
    Result<> roll_back(CheckpointId checkpoint);
    /// Empties the ring, as `load` does, and gives it room for 1 to 100,000 checkpoints. At first it has 16.
    Result<> keep_checkpoints(std::size_t count);

private:
    struct Parts;
    explicit World(std::unique_ptr<Parts> parts) noexcept;
    Result<> drive_car(RoverId rover, const CarCommand& command);

    std::unique_ptr<Parts> parts_;
};

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/world/impl/world.hpp"
#endif
