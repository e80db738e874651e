// Each class, through to the native library and back.
using System;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;
using Sulco;

static class LibraryTests {
    static World SandWorld() => new(new TerrainDef { Cell = 0.05 });

    static void Run(World world, int steps) {
        while (steps-- > 0) world.Step(1.0 / 60);
    }

    public static void ARefusalThrowsWithItsMessage() {
        using World world = SandWorld();
        Rover truck = world.Add(Model.Named("pickup"));
        Check.Refused(Status.BadArgument, "throttle is 2", () => truck.Drive(new CarCommand { Throttle = 2 }));
        Check.Refused(Status.BadArgument, "argila é", () => Soil.Named("argila é"));
        Check.Refused(Status.BadArgument, "name is null", () => Model.Named(null));
        Check.Refused(Status.BadHandle, "null", () => world.Add((Model)null));
        Check.Refused(Status.SmallBuffer, "capacity", () => world.Save(new byte[8]));
        world.Dispose();
        Check.Refused(Status.BadHandle, "stale", () => truck.Telemetry());
        truck.Dispose();
    }

    public static void ATruckAtLowDetailRollsBack() {
        using World world = SandWorld();
        Rover truck = world.Add(Model.Named("pickup"));
        truck.Drive(new CarCommand { Throttle = 0.3 });
        truck.SetLowDetail();
        ulong checkpoint = world.Checkpoint();
        Run(world, 30);
        ulong ahead = world.StateHash();
        world.RollBack(checkpoint);
        Check.That(!truck.Telemetry().LowDetail);
        Run(world, 30);
        Check.That(world.StateHash() == ahead && truck.Telemetry().LowDetail);
        world.KeepCheckpoints(4);
        Check.Refused(Status.BadArgument, "left the ring", () => world.RollBack(checkpoint));
    }

    public static void AMapOfTheWrongLengthIsNotRead() {
        try {
            new Ground(new TerrainDef { Columns = 100, Rows = 100 }, new GroundMaps { Heights = new float[4] });
        } catch (ArgumentException) {
            return;
        }
        Check.That(false);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Forget(World world, Ground ground) {
        world.Add(Model.Named("pickup"));
        new SprungWheels(ground, Model.Named("pickup"));
    }

    public static void TheCollectorTakesForgottenWheelsAndLeavesAWorldWhole() {
        using World world = SandWorld();
        using var ground = new Ground(new TerrainDef { Cell = 0.05 });
        int bare = ground.Save().Length;
        var thread = new Thread(() => Forget(world, ground));  // Mono scans a live stack conservatively.
        thread.Start();
        thread.Join();
        Check.That(ground.Save().Length > bare);
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Check.That(ground.Save().Length == bare);
        Check.That(world.Step(0.01).Awake == 1);
    }

    public static void MapsSoilsAndEditsReachTheGround() {
        using var ground = new Ground(
            new TerrainDef { YUp = true, Columns = 2, Rows = 2, ExtentX = 10, ExtentY = 10 },
            new GroundMaps {
                Soils = new[] { Soil.Named("mud"), Soil.Named("asphalt") },
                Heights = new float[] { 2, 2, 2, 2 }, SoilMap = new byte[] { 0, 1, 0, 0 }
            });
        Check.That(ground.At(4, 4).Soil == 1 && ground.At(4, -4).Soil == 0);
        ground.Edit(Edit.Crater, -2, -2, 1, 0.1);
        RayHit hit = ground.CastRay(new Vec3(-2, 5, 2), new Vec3(0, -1, 0));
        Check.That(hit.Found);
        Check.Near(hit.Distance, 3.1, 0.005);
    }

    public static void ATruckOfOnesOwnHasItsAxlesAndGears() {
        using World world = SandWorld();
        using Model model = Model.Truck(
            new TruckDef { Mass = 2500, WheelRadius = 0.5 },
            new[] { 2.0, -0.8, -2.0 }.Select(x => new AxleDef { Wheel = new Vec3(x, 0.9, 0), Solid = x < 0 }).ToArray(),
            new PowertrainDef { Manual = true, IdleRpm = 900 },
            new[] { new TorquePoint { Rpm = 1000, Torque = 500 } }, new[] { 4.0, 2.0 });
        Check.That(model.Info.WheelCount == 6 && model.Info.ChassisMass == 2500 && model.Info.WheelRadius == 0.5);
        Rover truck = world.Add(model, new Placement { X = 3, Heading = 1 });
        Check.Refused(Status.BadArgument, "gear", () => truck.Drive(new CarCommand { Gear = 3 }));
        truck.Drive(new CarCommand { Selector = Selector.Neutral, Brake = 1 });
        Run(world, 30);
        Check.Near(truck.Powertrain().Rpm, 900, 20);
        Check.Near(truck.Telemetry().Heading, 1, 0.01);
        Check.Near(truck.Wheel(5).Pose.Position.X, -2, 0.01);
        Check.Near(truck.Joint(model.Joint("front_left_suspension")).Position, 0, 0.05);
        Check.Near(truck.Body(model.Body("chassis"), out _).Position.X, 3, 0.05);
    }

    public static void AWinchPullsATruckAgainstAWallAndRollsBack() {
        using World world = SandWorld();
        Rover truck = world.Add(Model.Named("pickup"));
        world.Add(new ObstacleDef { Pose = { Position = new Vec3(3.2, 0, 1) }, Box = new Vec3(1, 6, 3) });
        truck.Cruise(new DriveCommand { Coast = true });
        Link winch = world.Link(truck, null, new LinkDef { Linkage = Linkage.Winch, ToPoint = new Vec3(10, 0, 0.4), Pull = 2e4 });
        winch.Reel(1);
        byte[] start = world.Save();
        Run(world, 240);
        ulong end = world.StateHash();
        Check.That(world.Step(1.0 / 60).Collisions > 0);
        Check.Near(winch.Read().Tension, 2e4, 1e3);

        winch.Dispose();
        Check.That(world.Links().Length == 0);
        world.Load(start);
        Run(world, 240);
        Check.That(world.StateHash() == end);
        Check.Near(world.Links().Single().Read().To.X, 10, 0);
    }

    public static void ARoverIsMovedAndItsMotorsAreWorked() {
        using World world = SandWorld();
        using Model model = Model.Named("viper");
        Rover rover = world.Add(model);
        rover.Teleport(new Pose { Position = new Vec3(0, 0, 50) });
        rover.Apply(0, new Wrench { Force = new Vec3(0, 0, 43500) });
        uint steering = model.Joint("front_left_steering");
        rover.Command(steering, Motor.Position, 0.2);
        Run(world, 60);
        Check.Near(rover.Telemetry().Twist.Linear.Z, 100.0 / 60 - 9.81, 0.05);  // It weighs 435 kg.
        Check.Near(rover.Joint(steering).Position, 0.2, 0.005);
        rover.Place(new Placement { Y = 7 });
        Check.Near(rover.Telemetry().Pose.Position.Y, 7, 0.01);
    }
}
