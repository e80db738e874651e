/// @file
/// sulco's C interface, in C99. Link the shared library sulco_c. docs/c.md is its manual.
///
/// - Units are SI, and angles are radians. Axes are right-handed, and a vehicle's are x forward, y left, z
/// up.
/// - An `x`, `y` or `height` on the ground is in the terrain's frame, and all else is in the world.
/// - A struct that has a `size` needs it set to its `sizeof`, whether the call reads it or fills it.
/// - In a `_def`, 0 takes the default, and a null pointer to one takes them all.
/// - A step's report or flags and a body's twist may be null too. Any other null pointer is refused.
/// - A call that lists things gives their `count`. With a null buffer and no `capacity`, it gives only that.
/// - Any thread may make any call. Calls on one terrain or world, and on all that is on it, take turns.
#ifndef SULCO_SULCO_H
#define SULCO_SULCO_H

// NOLINTBEGIN(modernize-use-using)
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(SULCO_C_EXPORTS)
#define SULCO_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SULCO_API __attribute__((visibility("default")))
#else
#define SULCO_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

// ---- Handles and errors

/// Names an object. 0 is null. Once its object has gone it is refused, also after others have been made.
typedef uint64_t sulco_handle;
typedef sulco_handle sulco_terrain;   ///< A world serves as one too.
typedef sulco_handle sulco_view;      ///< The ground's meshes, for one renderer.
typedef sulco_handle sulco_model;     ///< A kind of vehicle.
typedef sulco_handle sulco_vehicle;   ///< In a world, or on a body of the host's as sprung wheels.
typedef sulco_handle sulco_world;     ///< A terrain with whole vehicles on it.
typedef sulco_handle sulco_obstacle;  ///< A solid in a world that never moves.
typedef sulco_handle sulco_link;      ///< A hitch, a rope or a winch.
typedef sulco_handle sulco_clock;     ///< Turns frames into steps.

/// False if 0, and else true.
typedef uint8_t sulco_bool;

/// How a call went. One that is refused changes nothing.
typedef int32_t sulco_status;
enum {
    SULCO_OK = 0,            ///< It did what was asked.
    SULCO_BAD_HANDLE = 1,    ///< It is null, stale, of another kind, or of another world.
    SULCO_BAD_ARGUMENT = 2,  ///< A value is out of its range, a pointer is null, or a size is wrong.
    SULCO_SMALL_BUFFER = 3,  ///< The count says what would fit.
    SULCO_EXHAUSTED = 4      ///< The system had no memory or thread left. Destroy what the call was given.
};

/// Trouble during a step, which went on all the same.
typedef uint32_t sulco_flags;
enum {
    SULCO_FLAG_NOT_FINITE = 1,     ///< A pose, twist, force or step was not usable, and was left out.
    SULCO_FLAG_STALE_ID = 2,       ///< A shape had been removed.
    SULCO_FLAG_STEP_TOO_LONG = 4,  ///< A shape moved too far in one step.
    SULCO_FLAG_NOT_CONVERGED = 8,  ///< The solver stopped before its forces balanced.
    SULCO_FLAG_OFF_MAP = 16,       ///< A shape is past the map's edge, or over a hole in its data.
    SULCO_FLAG_BURIED = 32,        ///< A wheel sank past its axle.
    SULCO_FLAG_MEMORY_FULL = 64    ///< The memory budget is spent, and the oldest ruts were forgotten.
};

/// The library's release, as 10000 major + 100 minor + patch.
SULCO_API uint32_t sulco_version(void);
/// Why this thread's latest refused call was refused, in one line of UTF-8. It lasts until the next refusal.
SULCO_API const char* sulco_error(void);
/// Destroys any object. A terrain or a world takes with it all that is on it, and a vehicle its links.
SULCO_API sulco_status sulco_destroy(sulco_handle object);

// ---- Geometry

/// A point or a vector.
typedef struct sulco_vec3 {
    double x;  ///< In a vehicle's axes, forward.
    double y;  ///< In a vehicle's axes, to the left.
    double z;  ///< In a vehicle's axes, up.
} sulco_vec3;

/// A rotation, of unit length. All 0 is no rotation.
typedef struct sulco_quat {
    double x;  ///< The axis's x, times the sine of half the angle.
    double y;  ///< The axis's y, times that sine.
    double z;  ///< The axis's z, times that sine.
    double w;  ///< The cosine of half the angle.
} sulco_quat;

/// Where a frame is.
typedef struct sulco_pose {
    sulco_vec3 position;  ///< Of its origin [m].
    sulco_quat rotation;  ///< From its axes to its parent's.
} sulco_pose;

/// How a frame moves, in world axes.
typedef struct sulco_twist {
    sulco_vec3 linear;   ///< [m/s]
    sulco_vec3 angular;  ///< [rad/s]
} sulco_twist;

/// A force and a torque, in world axes.
typedef struct sulco_wrench {
    sulco_vec3 force;   ///< [N]
    sulco_vec3 torque;  ///< [N m]
} sulco_wrench;

// ---- Terrain

/// Start from `sulco_soil_named`. docs/soil.md explains the numbers.
typedef struct sulco_soil {
    uint32_t size;            ///< Set it to the struct's `sizeof`.
    double n;                 ///< Sinkage exponent [-].
    double kc;                ///< Cohesive modulus [N/m^(n+1)].
    double kphi;              ///< Frictional modulus [N/m^(n+2)].
    double cohesion;          ///< [Pa]
    double friction;          ///< Angle of internal friction [rad].
    double shear_modulus;     ///< Janosi's K [m].
    double density;           ///< [kg/m^3]
    double elastic;           ///< Stiffness on unloading and reloading [Pa/m].
    double damping;           ///< [Pa s/m]
    double repose;            ///< Steepest slope of a berm [rad]. Below 0, it is `friction`.
    double thickness;         ///< Down to a firm layer [m]. 0 is rock, and below 0 there is none.
    double measured_gravity;  ///< Where kc and kphi hold [m/s^2].
} sulco_soil;

/// What a terrain is made from. Its arrays are copied.
typedef struct sulco_terrain_def {
    uint32_t size;            ///< Set it to the struct's `sizeof`.
    sulco_bool y_up;          ///< The world's up is +y, and the terrain's y is the world's -z.
    double cell;              ///< [m], 0.02 by default. A model says which suits it.
    double gravity;           ///< [m/s^2], the Earth's by default.
    const sulco_soil* soils;  ///< At most 255. Dry sand by default.
    size_t soil_count;        ///< The length of `soils`.
    uint32_t columns;         ///< Of both maps, which are centred on the origin. x points to the last.
    uint32_t rows;            ///< Of both maps. y points to the first.
    double extent_x;          ///< From the first column to the last [m].
    double extent_y;          ///< From the first row to the last [m].
    const float* heights;     ///< Row after row [m]. Level by default.
    const uint8_t* soil_map;  ///< Row after row, the index of a soil. 255 is rock. The first by default.
    uint64_t memory_budget;   ///< For ruts [bytes], 1 GiB by default.
} sulco_terrain_def;

/// The ground at one point.
typedef struct sulco_ground_point {
    uint32_t size;      ///< Set it to the struct's `sizeof`.
    uint32_t soil;      ///< The index of the soil there.
    double height;      ///< With ruts, berms and edits [m].
    double base;        ///< Without them [m].
    sulco_vec3 normal;  ///< In the terrain's frame.
    double wetness;     ///< 0 to 1.
} sulco_ground_point;

/// Where a ray meets the ground.
typedef struct sulco_ray_hit {
    uint32_t size;      ///< Set it to the struct's `sizeof`.
    sulco_bool found;   ///< If not, the rest is 0.
    uint32_t soil;      ///< The index of the soil there.
    sulco_vec3 point;   ///< In the world [m].
    sulco_vec3 normal;  ///< Of the ground, in the world.
    double distance;    ///< [m]
} sulco_ray_hit;

/// What to do to a round part of the ground, and what `amount` then is.
typedef int32_t sulco_edit;
enum {
    SULCO_EDIT_RESTORE = 0,  ///< Back to its base surface and soil. It takes no amount.
    SULCO_EDIT_ROCK = 1,     ///< A dome of that height [m].
    SULCO_EDIT_CRATER = 2,   ///< A bowl of that depth [m].
    SULCO_EDIT_PAINT = 3,    ///< The soil of that index.
    SULCO_EDIT_WET = 4       ///< That wetness, 0 to 1.
};

/// A preset, such as "dry_sand", "mud", "dirt_road", "asphalt" or "snow_us".
SULCO_API sulco_status sulco_soil_named(const char* name, sulco_soil* soil);
/// Ground for sprung wheels. A world has its own.
SULCO_API sulco_status sulco_terrain_create(const sulco_terrain_def* def, sulco_terrain* terrain);
/// Ends a step, after every `sulco_wheels_step`: writes the ruts. On a world, `sulco_world_step` does this.
SULCO_API sulco_status sulco_terrain_commit(sulco_terrain terrain, double dt, sulco_flags* flags);
/// Reads the deformed ground at a point [m].
SULCO_API sulco_status sulco_terrain_ground(sulco_terrain terrain, double x, double y,
                                            sulco_ground_point* point);
/// Finds where a ray in the world first meets the deformed ground, within `reach` metres.
SULCO_API sulco_status sulco_terrain_cast_ray(sulco_terrain terrain, const sulco_vec3* origin,
                                              const sulco_vec3* direction, double reach, sulco_ray_hit* hit);
/// Changes a disc of the ground [m]. Call it between steps.
SULCO_API sulco_status sulco_terrain_edit(sulco_terrain terrain, sulco_edit edit, double x, double y,
                                          double radius, double amount);

// ---- Drawing the ground: square meshes that share one index buffer

/// Which ground a view draws, and how.
typedef struct sulco_view_def {
    uint32_t size;  ///< Set it to the struct's `sizeof`.
    /// Only the tiles that have changed, for a game that draws its own terrain. By default it is all the
    /// ground in sight, fine near the focus and coarse far from it.
    sulco_bool ruts_only;
    sulco_bool clockwise;  ///< Of triangles seen from above.
    double reach;          ///< From the focus [m], 300 by default.
    double detail;         ///< 0.5 to 4, and 1.5 by default.
    sulco_vec3 origin;     ///< Is taken from every position, so that floats stay fine far out.
} sulco_view_def;

/// One vertex of the ground: ten floats, with no padding.
typedef struct sulco_vertex {
    float x;           ///< In the world, less the view's origin [m].
    float y;           ///< In the world, less the view's origin [m].
    float z;           ///< In the world, less the view's origin [m].
    float normal_x;    ///< Of the unit normal, in the world.
    float normal_y;    ///< Of the unit normal, in the world.
    float normal_z;    ///< Of the unit normal, in the world.
    float lift;        ///< Above the base surface [m]: negative in a rut.
    float compaction;  ///< The plastic sinkage that the soil remembers [m].
    float soil;        ///< Its index.
    float wetness;     ///< 0 to 1.
} sulco_vertex;

/// What a renderer must do with a mesh.
typedef int32_t sulco_change;
enum {
    SULCO_CHANGE_NONE = 0,  ///< The renderer has caught up.
    SULCO_CHANGE_DRAW = 1,  ///< Make or replace that mesh, from the vertices.
    SULCO_CHANGE_DROP = 2   ///< Remove that mesh, if you have it.
};

/// One thing for a renderer to do.
typedef struct sulco_mesh_change {
    uint32_t size;        ///< Set it to the struct's `sizeof`.
    sulco_change change;  ///< Draw it, drop it, or nothing is left to do.
    int32_t level;        ///< Its quads are `2^level` cells across. With `x` and `y`, this names the mesh.
    int32_t x;            ///< Its place along x, in meshes of its own size.
    int32_t y;            ///< Its place along y, in meshes of its own size.
} sulco_mesh_change;

/// Makes a queue of the terrain's meshes to draw or drop.
SULCO_API sulco_status sulco_view_create(sulco_terrain terrain, const sulco_view_def* def, sulco_view* view);
/// Gives the number of vertices in each of its meshes.
SULCO_API sulco_status sulco_view_vertex_count(sulco_view view, size_t* count);
/// Gives the index buffer that all its meshes share, three to a triangle.
SULCO_API sulco_status sulco_view_indices(sulco_view view, uint16_t indices[], size_t capacity,
                                          size_t* count);
/// Once a frame: finds what has changed, around a focus on the ground.
SULCO_API sulco_status sulco_view_update(sulco_view view, double x, double y);
/// Takes one change. Those not taken are kept through the next update.
SULCO_API sulco_status sulco_view_next(sulco_view view, sulco_vertex vertices[], size_t capacity,
                                       sulco_mesh_change* change);

// ---- Models: kinds of vehicle. One serves any number of vehicles, and may be destroyed before them.

/// How open a tyre's tread is.
typedef int32_t sulco_tread;
enum {
    SULCO_TREAD_ALL_TERRAIN = 0,  ///< Between the other two.
    SULCO_TREAD_ROAD = 1,         ///< Grips and rolls best on a road.
    SULCO_TREAD_MUD = 2,          ///< Grips best in mud.
};

/// A truck's chassis and wheels. The defaults are a pickup's.
typedef struct sulco_truck_def {
    uint32_t size;              ///< Set it to the struct's `sizeof`.
    sulco_tread tread;          ///< Of every tyre.
    double mass;                ///< Of the chassis [kg], 1800 by default.
    sulco_vec3 box;             ///< The chassis's edges [m], (4.4, 1.3, 0.7) by default.
    sulco_vec3 centre;          ///< Of that box [m], (0, 0, 0.3) by default.
    sulco_vec3 centre_of_mass;  ///< [m], the box's by default.
    sulco_vec3 inertia;         ///< About x, y and z [kg m^2], the solid box's by default.
    double wheel_radius;        ///< [m], 0.4 by default.
    double wheel_width;         ///< [m], 0.265 by default.
    double wheel_mass;          ///< [kg], 30 by default.
    double rim_radius;          ///< [m], 0.55 of the wheel's by default.
    double inflation;           ///< [Pa], 240,000 by default.
    double drag_area;           ///< The drag coefficient times the frontal area [m^2], 1.4 by default.
    double top_speed;           ///< If given, air drag is chosen to stop it at this speed on a road [m/s].
} sulco_truck_def;

/// A left wheel and its twin.
typedef struct sulco_axle_def {
    uint32_t size;         ///< Set it to the struct's `sizeof`.
    sulco_bool undriven;   ///< It has only brakes.
    sulco_bool solid;      ///< One beam carries both wheels. By default each has a strut.
    sulco_vec3 wheel;      ///< The left wheel's centre [m].
    double max_steering;   ///< Of the inner wheel [rad]. By default it does not steer.
    double unsprung_mass;  ///< On each side, without the wheel [kg], 35 by default.
    double stiffness;      ///< On each side [N/m]. By default its load bounces at 1.5 Hz.
    double damping;        ///< [N s/m], 0.35 of critical by default.
    double anti_roll;      ///< [N m/rad], none by default.
    double bump;           ///< Up to the bump stop [m], 0.12 by default.
    double droop;          ///< Down to the rebound stop [m], 0.12 by default.
    double bias_ratio;     ///< Above 1, its differential is limited-slip. It is open by default.
} sulco_axle_def;

/// What turns the gearbox.
typedef int32_t sulco_source;
enum {
    SULCO_SOURCE_CLUTCH = 0,     ///< An engine, through a clutch that works itself.
    SULCO_SOURCE_CONVERTER = 1,  ///< An engine, through a torque converter.
    SULCO_SOURCE_ELECTRIC = 2    ///< A motor.
};

/// One point of an engine's torque curve.
typedef struct sulco_torque_point {
    double rpm;     ///< The engine's speed [1/min].
    double torque;  ///< [N m]
} sulco_torque_point;

/// A truck's engine and gears. The defaults are a petrol pickup's. Its arrays are copied.
typedef struct sulco_powertrain_def {
    uint32_t size;                    ///< Set it to the struct's `sizeof`.
    sulco_source source;              ///< What turns the gearbox.
    sulco_bool manual;                ///< The gearbox is automatic by default.
    const sulco_torque_point* curve;  ///< An engine's at full throttle, by rising rpm.
    size_t curve_count;               ///< The length of `curve`.
    double idle_rpm;                  ///< 750 by default.
    double max_rpm;                   ///< 5600 for an engine and 12,000 for a motor by default.
    double motor_torque;              ///< [N m], 400 by default.
    double motor_power;               ///< [W], 150,000 by default.
    const double* ratios;             ///< Forward, from first gear. Five, from 3.5 to 0.75, by default.
    size_t ratio_count;               ///< The length of `ratios`.
    double reverse;                   ///< 3.2 by default.
    double final_drive;               ///< 3.9 by default.
    double low_range;                 ///< The further ratio in low range, 2.7 by default.
} sulco_powertrain_def;

/// What a host needs to know of a model.
typedef struct sulco_model_info {
    uint32_t size;              ///< Set it to the struct's `sizeof`.
    uint32_t wheel_count;       ///< A track counts as one wheel.
    double wheel_radius;        ///< The largest [m].
    double cell;                ///< The terrain's cell that suits it [m].
    double chassis_mass;        ///< [kg]. This and the next two make the host's body for sprung wheels.
    sulco_vec3 centre_of_mass;  ///< In the vehicle's frame [m].
    sulco_vec3 inertia;         ///< About its x, y and z [kg m^2].
} sulco_model_info;

/// A preset: "pickup", "hmmwv", the tracked "m113" and "crawler", or the rovers "viper" and "curiosity".
SULCO_API sulco_status sulco_model_named(const char* name, sulco_model* model);
/// Makes a truck of your own, with 2 to 16 axles from front to rear, or by default two.
SULCO_API sulco_status sulco_model_truck(const sulco_truck_def* truck, const sulco_powertrain_def* powertrain,
                                         const sulco_axle_def axles[], size_t axle_count, sulco_model* model);
/// Gives a model's wheels, its cell and its chassis's mass.
SULCO_API sulco_status sulco_model_read(sulco_model model, sulco_model_info* info);
/// Finds a body's id by its name. It is the same in every vehicle of that model, and 0 is the chassis.
SULCO_API sulco_status sulco_model_body(sulco_model model, const char* name, uint32_t* body);
/// Finds a joint's id by its name, such as "front_left_drive".
SULCO_API sulco_status sulco_model_joint(sulco_model model, const char* name, uint32_t* joint);

// ---- Driving a vehicle, in a world or on sprung wheels. A command holds until the next.

/// The gear lever.
typedef int32_t sulco_selector;
enum {
    SULCO_SELECTOR_DRIVE = 0,    ///< Forward.
    SULCO_SELECTOR_NEUTRAL = 1,  ///< In no gear.
    SULCO_SELECTOR_REVERSE = 2,  ///< Backward.
};

/// Which differentials are locked. Each choice includes the one before it.
typedef int32_t sulco_locks;
enum {
    SULCO_LOCKS_NONE = 0,    ///< All are open.
    SULCO_LOCKS_CENTRE = 1,  ///< Between the axles.
    SULCO_LOCKS_REAR = 2,    ///< Also across every axle but the first.
    SULCO_LOCKS_ALL = 3,     ///< Also across the first axle.
};

/// A driver's pedals, wheel and levers.
typedef struct sulco_car_command {
    uint32_t size;            ///< Set it to the struct's `sizeof`.
    sulco_selector selector;  ///< Drive, neutral or reverse.
    double throttle;          ///< 0 to 1.
    double brake;             ///< 0 to 1.
    double steer;             ///< -1 to 1, positive to the left.
    double handbrake;         ///< 0 to 1.
    double clutch;            ///< The pedal, 0 to 1. It is never needed: the engine cannot stall.
    uint32_t gear;            ///< In drive, the gear to hold. With 0, an automatic gearbox shifts by itself.
    sulco_locks locks;        ///< Which differentials to lock.
    sulco_bool low_range;     ///< Asks for the low range, also on the move.
} sulco_car_command;

/// The motion that the wheels would give if they did not slip. All 0 brakes.
typedef struct sulco_drive_command {
    uint32_t size;     ///< Set it to the struct's `sizeof`.
    sulco_bool coast;  ///< The wheels run free, and still steer.
    double speed;      ///< [m/s]. Negative reverses.
    double curvature;  ///< One over the path's radius, positive to the left [1/m].
    double turn_rate;  ///< Alone, it turns on the spot [rad/s].
} sulco_drive_command;

/// One wheel, or one whole track, after the latest step.
typedef struct sulco_wheel_reading {
    uint32_t size;               ///< Set it to the struct's `sizeof`.
    uint32_t thrown_soil;        ///< The index of the soil that it flings.
    sulco_pose pose;             ///< In the vehicle's frame, with its axle along y. It turns with the wheel.
    double steering;             ///< Positive to the left [rad].
    double spin;                 ///< [rad/s]
    double load;                 ///< The ground's force against gravity [N].
    double pull;                 ///< The ground's force the way that it rolls [N].
    double slip;                 ///< 1 when it spins in place, 0 when it rolls, -1 when it skids locked.
    double sinkage;              ///< [m]
    double deflection;           ///< Of its tyre [m].
    double thrown_rate;          ///< For an emitter of particles [kg/s].
    sulco_vec3 thrown_point;     ///< In the world [m].
    sulco_vec3 thrown_velocity;  ///< [m/s]
    sulco_vec3 host_force;       ///< Of the ground that `sulco_wheels_touch` gave it [N].
    double belt_travel;          ///< How far a track's belt has run [m].
} sulco_wheel_reading;

/// A powertrain after the latest step.
typedef struct sulco_powertrain_reading {
    uint32_t size;         ///< Set it to the struct's `sizeof`.
    int32_t gear;          ///< -1 is reverse, and 0 neutral.
    double rpm;            ///< Of the engine or the motor [1/min].
    double torque;         ///< The engine's, negative while it brakes [N m].
    double power;          ///< [W]
    sulco_bool shifting;   ///< A change of gear is under way.
    sulco_bool low_range;  ///< The low range is engaged.
} sulco_powertrain_reading;

/// Works the pedals and levers of a vehicle that has a powertrain.
SULCO_API sulco_status sulco_vehicle_drive(sulco_vehicle vehicle, const sulco_car_command* command);
/// Holds a speed and a curvature, on any vehicle.
SULCO_API sulco_status sulco_vehicle_cruise(sulco_vehicle vehicle, const sulco_drive_command* command);
/// Pumps up or lets down one wheel's tyre, or with -1 every tyre, at once [Pa].
SULCO_API sulco_status sulco_vehicle_inflate(sulco_vehicle vehicle, double inflation, int32_t wheel);
/// Reads one wheel. A truck's are numbered from the front, left before right.
SULCO_API sulco_status sulco_vehicle_wheel(sulco_vehicle vehicle, uint32_t wheel,
                                           sulco_wheel_reading* reading);
/// Reads the revs and the gear of a vehicle that has a powertrain.
SULCO_API sulco_status sulco_vehicle_powertrain(sulco_vehicle vehicle, sulco_powertrain_reading* reading);

// ---- Sprung wheels: all of a vehicle but its chassis, which is a body in the host's engine

/// Where a vehicle stands on the ground.
typedef struct sulco_placement {
    uint32_t size;   ///< Set it to the struct's `sizeof`.
    double x;        ///< Of the vehicle's origin [m].
    double y;        ///< Of the vehicle's origin [m].
    double heading;  ///< From x toward y [rad].
} sulco_placement;

/// The chassis in the host's engine, at the start of a step.
typedef struct sulco_host_body {
    uint32_t size;            ///< Set it to the struct's `sizeof`.
    sulco_pose pose;          ///< Of its centre of mass, with the vehicle's axes.
    sulco_twist twist;        ///< Of its centre of mass.
    double mass;              ///< [kg]
    sulco_vec3 inertia;       ///< Its principal moments [kg m^2].
    sulco_quat inertia_axes;  ///< Their axes, in the vehicle's.
} sulco_host_body;

/// Ground that is the host's, such as a bridge. It counts as a rigid plane.
typedef struct sulco_host_contact {
    uint32_t size;        ///< Set it to the struct's `sizeof`.
    sulco_vec3 point;     ///< Any of its points near the wheel [m].
    sulco_vec3 normal;    ///< Out of it.
    sulco_vec3 velocity;  ///< Of that point [m/s].
    double friction;      ///< Coulomb's coefficient.
} sulco_host_contact;

/// Makes sprung wheels from a model, which may not have tracks.
SULCO_API sulco_status sulco_wheels_create(sulco_terrain terrain, sulco_model model, sulco_vehicle* wheels);
/// Settles them on the ground, braked, and gives the pose that the body's centre of mass must take, at rest.
SULCO_API sulco_status sulco_wheels_place(sulco_vehicle wheels, const sulco_placement* placement,
                                          sulco_pose* pose);
/// Gives a wheel the host's ground for the next step. It need not touch that yet.
SULCO_API sulco_status sulco_wheels_touch(sulco_vehicle wheels, uint32_t wheel,
                                          const sulco_host_contact* contact);
/// Add the wrench at the body's centre of mass, step the host by the same `dt`, and commit the terrain.
SULCO_API sulco_status sulco_wheels_step(sulco_vehicle wheels, const sulco_host_body* chassis, double dt,
                                         sulco_wrench* wrench, sulco_flags* flags);
/// In place of a step while the body sleeps, so that the soil keeps its grip.
SULCO_API sulco_status sulco_wheels_hold(sulco_vehicle wheels);

// ---- Worlds: whole vehicles, with sulco's own solver

/// How a world is stepped.
typedef struct sulco_world_def {
    uint32_t size;             ///< Set it to the struct's `sizeof`.
    uint32_t workers;          ///< Threads, with the caller's. They never change a result. 1 by default.
    sulco_bool no_sleep;       ///< Parked vehicles are stepped too.
    sulco_bool no_collisions;  ///< Vehicles pass through each other and through obstacles.
} sulco_world_def;

/// What happened in a world's step.
typedef struct sulco_step_report {
    uint32_t size;          ///< Set it to the struct's `sizeof`.
    sulco_flags flags;      ///< Those of every vehicle and of the terrain.
    uint32_t awake;         ///< Vehicles that were stepped.
    uint32_t collisions;    ///< Pairs of shapes that push on each other.
    uint32_t broken_links;  ///< Links that broke in it.
} sulco_step_report;

/// How a vehicle's run is going.
typedef int32_t sulco_outcome;
enum {
    SULCO_OUTCOME_MOVING = 0,     ///< None of the others.
    SULCO_OUTCOME_STOPPED = 1,    ///< Not told to move, and slower than 5 mm/s.
    SULCO_OUTCOME_STUCK = 2,      ///< Told to move, and cannot.
    SULCO_OUTCOME_OVERTURNED = 3  ///< Tilted more than 70 degrees from the ground.
};

/// A vehicle in a world, after the latest step.
typedef struct sulco_telemetry {
    uint32_t size;          ///< Set it to the struct's `sizeof`.
    sulco_flags flags;      ///< Its trouble in that step.
    sulco_pose pose;        ///< Of the vehicle's frame.
    sulco_twist twist;      ///< Of the vehicle's frame.
    double speed;           ///< Forward [m/s].
    double heading;         ///< Positive to the left [rad].
    double pitch;           ///< Positive nose up [rad].
    double roll;            ///< Positive with the left side up [rad].
    double distance;        ///< Along its path [m].
    double energy;          ///< The net work of its engine or motors [J].
    sulco_outcome outcome;  ///< Whether it is moving, stopped, stuck or overturned.
    sulco_bool asleep;      ///< It is parked, and steps pass it over.
    sulco_bool low_detail;  ///< It is running on the cheap model of `sulco_vehicle_low_detail`.
} sulco_telemetry;

/// What a motor's target is. On a joint that slides, read metres and newtons.
typedef int32_t sulco_motor;
enum {
    SULCO_MOTOR_TORQUE = 0,   ///< [N m]
    SULCO_MOTOR_SPEED = 1,    ///< [rad/s]
    SULCO_MOTOR_POSITION = 2  ///< [rad]
};

/// A joint after the latest step.
typedef struct sulco_joint_reading {
    uint32_t size;    ///< Set it to the struct's `sizeof`.
    double position;  ///< [rad or m]
    double speed;     ///< [rad/s or m/s]
    double torque;    ///< [N m or N]
} sulco_joint_reading;

/// Makes a world, with a terrain of its own.
SULCO_API sulco_status sulco_world_create(const sulco_terrain_def* terrain, const sulco_world_def* def,
                                          sulco_world* world);
/// Adds a vehicle, braked and settled in its ruts.
SULCO_API sulco_status sulco_world_add(sulco_world world, sulco_model model, const sulco_placement* placement,
                                       sulco_vehicle* vehicle);
/// Advances by `dt` seconds, in equal sub-steps of at most 35 ms.
SULCO_API sulco_status sulco_world_step(sulco_world world, double dt, sulco_step_report* report);

/// Reads the motion of a vehicle in a world.
SULCO_API sulco_status sulco_vehicle_telemetry(sulco_vehicle vehicle, sulco_telemetry* telemetry);
/// Puts a vehicle in a world down again, as if it had just been added.
SULCO_API sulco_status sulco_vehicle_place(sulco_vehicle vehicle, const sulco_placement* placement);
/// Gives a vehicle in a world any pose and twist. Its joints and commands stay as they are.
SULCO_API sulco_status sulco_vehicle_teleport(sulco_vehicle vehicle, const sulco_pose* pose,
                                              const sulco_twist* twist);
/// Lets a vehicle in a world run on a cheap model, whenever it simply rolls on its wheels.
SULCO_API sulco_status sulco_vehicle_low_detail(sulco_vehicle vehicle, sulco_bool low);
/// Reads one body of a vehicle in a world, in world axes.
SULCO_API sulco_status sulco_vehicle_body(sulco_vehicle vehicle, uint32_t body, sulco_pose* pose,
                                          sulco_twist* twist);
/// Adds a wrench to a world's next step, at a point in the body's frame.
SULCO_API sulco_status sulco_vehicle_apply(sulco_vehicle vehicle, uint32_t body, const sulco_wrench* wrench,
                                           const sulco_vec3* point);
/// Reads one joint of a vehicle in a world.
SULCO_API sulco_status sulco_vehicle_joint(sulco_vehicle vehicle, uint32_t joint,
                                           sulco_joint_reading* reading);
/// Commands the motor of one joint of a vehicle in a world, until the next command.
SULCO_API sulco_status sulco_vehicle_command(sulco_vehicle vehicle, uint32_t joint, sulco_motor motor,
                                             double target);
/// A closed loop along the middle of a track's outer face, in the world. A wheel has no points.
SULCO_API sulco_status sulco_vehicle_belt(sulco_vehicle vehicle, uint32_t wheel, sulco_vec3 points[],
                                          size_t capacity, size_t* count);

// ---- Obstacles and links, in a world

/// The shape of an obstacle.
typedef int32_t sulco_shape;
enum {
    SULCO_SHAPE_BOX = 0,       ///< Sized by `box`.
    SULCO_SHAPE_SPHERE = 1,    ///< Sized by `radius`.
    SULCO_SHAPE_CAPSULE = 2,   ///< Along y, sized by `radius` and `length`.
    SULCO_SHAPE_CYLINDER = 3,  ///< Along y, sized by `radius` and `length`.
};

/// A solid that never moves, and that the soil does not feel.
typedef struct sulco_obstacle_def {
    uint32_t size;      ///< Set it to the struct's `sizeof`.
    sulco_shape shape;  ///< Which of the sizes below apply.
    sulco_pose pose;    ///< Of its centre.
    sulco_vec3 box;     ///< A box's edges [m], 1 by default.
    double radius;      ///< Of the other shapes [m], 0.1 by default.
    double length;      ///< Along y: of a cylinder, or of a capsule without its ends [m], 0.2 by default.
    double friction;    ///< Coulomb's coefficient, 0.8 by default.
} sulco_obstacle_def;

/// The kind of a link.
typedef int32_t sulco_linkage;
enum {
    SULCO_LINKAGE_ROPE = 0,   ///< Pulls when it is stretched.
    SULCO_LINKAGE_WINCH = 1,  ///< A rope on a drum.
    SULCO_LINKAGE_HITCH = 2   ///< A ball joint. Its points may start up to 1 m apart.
};

/// What ties two points together.
typedef struct sulco_link_def {
    uint32_t size;          ///< Set it to the struct's `sizeof`.
    sulco_linkage linkage;  ///< A rope, a winch or a hitch.
    uint32_t from_body;     ///< An id from `sulco_model_body`, the chassis by default.
    uint32_t to_body;       ///< The same on the other vehicle.
    sulco_vec3 from_point;  ///< In that body's frame [m].
    sulco_vec3 to_point;    ///< In the other body's frame, or in the world if there is no other vehicle [m].
    double breaking_force;  ///< [N]. By default it never breaks.
    double length;          ///< [m], the distance between the points by default.
    double stiffness;       ///< [N/m], a tow strap's or a steel cable's by default.
    double capacity;        ///< The most that a winch pays out [m], 30 by default.
    double pull;            ///< At which a winch stalls [N], 40,000 by default.
} sulco_link_def;

/// A link after the latest step.
typedef struct sulco_link_reading {
    uint32_t size;      ///< Set it to the struct's `sizeof`.
    sulco_bool broken;  ///< It has snapped, and no longer pulls.
    sulco_vec3 from;    ///< Its first end, in the world [m].
    sulco_vec3 to;      ///< Its second end, in the world [m].
    double tension;     ///< [N]
    double length;      ///< Unstretched [m].
} sulco_link_reading;

/// Adds an obstacle. `sulco_destroy` takes it away.
SULCO_API sulco_status sulco_world_obstacle(sulco_world world, const sulco_obstacle_def* def,
                                            sulco_obstacle* obstacle);
/// Ties two vehicles together, or with a null `to`, one to a fixed point.
SULCO_API sulco_status sulco_world_link(sulco_world world, sulco_vehicle from, sulco_vehicle to,
                                        const sulco_link_def* def, sulco_link* link);
/// Lists a world's links. Loading a snapshot can bring links back, and this is how to find them.
SULCO_API sulco_status sulco_world_links(sulco_world world, sulco_link links[], size_t capacity,
                                         size_t* count);
/// Reads a link's ends and its tension.
SULCO_API sulco_status sulco_link_read(sulco_link link, sulco_link_reading* reading);
/// Winds a winch in [m/s]. Below 0 it pays out, and at 0 it holds.
SULCO_API sulco_status sulco_link_reel(sulco_link link, double speed);

// ---- Snapshots of a world, a terrain or sprung wheels. They are the same as C++'s in `float`.

/// Writes a snapshot of a world, a terrain or sprung wheels into your buffer.
SULCO_API sulco_status sulco_save(sulco_handle object, uint8_t bytes[], size_t capacity, size_t* count);
/// Goes back to a snapshot. The object must have been made in the same way as the one that was saved.
SULCO_API sulco_status sulco_load(sulco_handle object, const uint8_t bytes[], size_t count);
/// Gives a hash of all that affects the next step, to compare runs by.
SULCO_API sulco_status sulco_state_hash(sulco_handle object, uint64_t* hash);

// ---- Rollback of a world or a terrain, at the cost of the tiles that change

/// Keeps the state in a ring, in place of the oldest once that is full, and gives a number that names it.
SULCO_API sulco_status sulco_checkpoint(sulco_terrain terrain, uint64_t* checkpoint);
/// Returns to a checkpoint. Later ones leave the ring, and what was added to a world since is destroyed.
SULCO_API sulco_status sulco_roll_back(sulco_terrain terrain, uint64_t checkpoint);
/// Empties the ring, and gives it room for 1 to 100,000 checkpoints. At first it has 16. No handle can come
/// back, so destroying a vehicle or an obstacle also empties it, as do loading and making sprung wheels.
SULCO_API sulco_status sulco_keep_checkpoints(sulco_terrain terrain, uint32_t count);

// ---- The clock: frames of any length into steps of one length

/// How a clock steps.
typedef struct sulco_clock_def {
    uint32_t size;       ///< Set it to the struct's `sizeof`.
    uint32_t max_steps;  ///< In one frame. By default an eighth of a second's worth, and at least 8.
    double step;         ///< [s], 1/60 by default.
    double time_scale;   ///< If given, it runs in slow motion at this rate, at most 1.
    double budget;       ///< If given, it slows down rather than step a world for longer in one frame [s].
} sulco_clock_def;

/// What a clock did with one frame.
typedef struct sulco_frame_report {
    uint32_t size;           ///< Set it to the struct's `sizeof`.
    uint32_t steps;          ///< How many were owed and taken.
    sulco_flags flags;       ///< Of the world's steps.
    double blend;            ///< Draw this share (0 to 1) of the way through the last step.
    double time_scale;       ///< Simulated seconds for each second of this frame.
    double dropped_seconds;  ///< Simulated time that was given up [s].
    double time;             ///< The sum of all its steps [s].
} sulco_frame_report;

/// Makes a clock, at a time of 0.
SULCO_API sulco_status sulco_clock_create(const sulco_clock_def* def, sulco_clock* clock);
/// Steps a world as often as a frame is owed. With a null world it only counts the steps, for you to take.
SULCO_API sulco_status sulco_clock_advance(sulco_clock clock, double frame_seconds, sulco_world world,
                                           sulco_frame_report* report);

// ---- Drag and top speed, in an engine such as "unity", "unity2d", "unreal", "godot", "jolt" or "ideal"

/// A pushed body, and how its engine is stepped.
typedef struct sulco_drag_def {
    uint32_t size;       ///< Set it to the struct's `sizeof`.
    uint32_t substeps;   ///< 1 by default.
    sulco_bool angular;  ///< The push is a torque, the mass an inertia, and the speed a spin.
    double step;         ///< The engine's [s], 1/60 by default.
    double force;        ///< [N]. It has no default.
    double mass;         ///< [kg], 1 by default, which makes the force an acceleration.
    double speed_limit;  ///< At which the engine clamps a body, if you have changed that.
} sulco_drag_def;

/// The engine's damping coefficient at which the body levels off at a speed.
SULCO_API sulco_status sulco_drag_for_speed(const char* engine, const sulco_drag_def* def, double speed,
                                            double* coefficient);
/// The speed at which the body levels off.
SULCO_API sulco_status sulco_drag_top_speed(const char* engine, const sulco_drag_def* def, double coefficient,
                                            double* speed);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using)

#endif
