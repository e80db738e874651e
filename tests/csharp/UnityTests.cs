// The classes that Unity's components call, under a host of Unity's handedness.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.Linq;
using System.Numerics;
using Sulco;

static class UnityTests {
    static UnityGround Sand() => new("dry_sand", 0.04, LeftHandedHost.Gravity);

    static LeftHandedHost TurningRight(UnityGround ground) {
        var host = new LeftHandedHost(ground, new Vector3(0, 0.4f, 0));
        host.Truck.Wheels.Inflate(80e3);
        host.Truck.Wheels.Drive(new CarCommand { Throttle = 0.6, Steer = -0.3, Locks = Locks.Centre });
        return host;
    }

    /// <summary>Its x is forward and its y to the left.</summary>
    static void CheckAgainstCpp(LeftHandedHost host) {
        for (int step = 0; step < 250; ++step) host.Step();
        using Process cpp = Process.Start(
            new ProcessStartInfo(Program.Reference, "sprung") { RedirectStandardOutput = true, UseShellExecute = false });
        double[] expected = cpp.StandardOutput.ReadLine().Split(' ')
            .Select(word => double.Parse(word, CultureInfo.InvariantCulture)).ToArray();
        Vector3 at = host.Body.WorldCenterOfMass;
        double[] found = { at.Z, -at.X, at.Y, Math.Atan2(-host.Ahead.X, host.Ahead.Z), host.Body.LinearVelocity.Length() };
        double worst = found.Zip(expected, (one, other) => Math.Abs(one / other - 1)).Max();
        Console.WriteLine($"{at.Z:F2} m ahead and {at.X:F2} m to the right, within {100 * worst:F3}% of C++");
        Check.Near(worst, 0, 0.01);
        Check.That(host.Flags == 0);
    }

    public static void ATruckTurnsRightAndAgreesWithCpp() {
        using UnityGround ground = Sand();
        LeftHandedHost host = TurningRight(ground);
        CheckAgainstCpp(host);
        Check.That(host.Body.WorldCenterOfMass.X > 1 && host.Ahead.X > 0.3 && host.Body.AngularVelocity.Y > 0);

        host.Truck.WheelPose(0, out Vector3 frontLeft, out Quaternion rotation);
        Check.Near(frontLeft.X, -0.83, 1e-3);
        Check.Near(frontLeft.Z, 1.6, 1e-3);
        Check.That(Vector3.Transform(Vector3.UnitX, rotation).Z < -0.05);  // Its axle's right end has swung back.
        host.Step();
        host.Truck.WheelPose(0, out _, out Quaternion later);
        Quaternion turn = Quaternion.Conjugate(rotation) * later;
        Check.That(turn.X * turn.W > 0);  // Its top goes from +y to +z.
    }

    public static void TheInertiaMayHaveAxesOfItsOwn() {
        using UnityGround ground = Sand();
        LeftHandedHost host = TurningRight(ground);
        Vector3 moments = host.Body.InertiaTensor;
        // A third of a turn, which takes x to y, y to z and z to x.
        host.Body.InertiaTensorRotation = new Quaternion(0.5f, 0.5f, 0.5f, 0.5f);
        host.Body.InertiaTensor = new Vector3(moments.Y, moments.Z, moments.X);
        CheckAgainstCpp(host);
    }

    public static void ATruckThatIsPutDownStaysThere() {
        using var ground = new UnityGround("dirt_road", 0.04, LeftHandedHost.Gravity, new[,] { { 0f, 1 }, { 0, 1 } },
                                           new Vector3(40, 4, 40));
        var host = new LeftHandedHost(ground, Vector3.Zero);
        var position = new Vector3(3, 50, -7);
        host.Body.Rotation = Quaternion.CreateFromAxisAngle(Vector3.UnitY, MathF.PI / 2);  // It faces +x: uphill.
        host.Truck.PutDown(ref position, ref host.Body.Rotation);
        Check.Near(Vector3.Distance(position, new Vector3(3, ground.Height(position) + 0.4f, -7)), 0, 0.1);
        Check.That(host.Ahead.X > 0.98 && host.Ahead.Y > 0.08);

        Vector3 start = position + Vector3.Transform(host.Truck.CenterOfMass, host.Body.Rotation);
        host.Body.WorldCenterOfMass = start;
        for (int step = 0; step < 50; ++step) host.Step();
        Check.Near(Vector3.Distance(host.Body.WorldCenterOfMass, start), 0, 0.01);
    }

    public static void ABrakedTruckRidesOnAMovingDeck() {
        using UnityGround ground = Sand();
        var host = new LeftHandedHost(ground, new Vector3(0, 2.4f, 0));
        host.Truck.Wheels.Drive(new CarCommand { Brake = 1 });
        for (int step = 0; step < 200; ++step) {
            for (int wheel = 0; wheel < 4; ++wheel)
                host.Truck.Touch(wheel, new Vector3(0, 2, 0), Vector3.UnitY, new Vector3(0.5f, 0, 0), 0.8f);
            host.Step();
        }
        Check.Near(host.Body.WorldCenterOfMass.Y - host.Truck.CenterOfMass.Y, 2.4, 0.04);
        Check.Near(host.Body.LinearVelocity.X, 0.5, 0.02);
    }

    public static void HeightsAndMeshesLieAsUnityHasThem() {
        float[,] shares = { { 0, 0.1f }, { 0.2f, 0.3f }, { 0.4f, 0.5f } };  // By [z, x]: a plane.
        using var ground = new UnityGround("mud", 0.5, 9.81, shares, new Vector3(100, 10, 400));
        static float Plane(float x, float z) => 2.5f + x / 100 + z / 100;
        Check.Near(ground.Height(new Vector3(50, 0, -200)), 1, 1e-4);
        Check.Near(ground.Height(new Vector3(-50, 0, 200)), 4, 1e-4);

        var drawn = new HashSet<(int, int, int)>();
        ground.Update(new Vector3(20, 0, -90));
        bool fineAtFocus = false;
        while (ground.Next(out var mesh, out bool drop)) {
            Check.That(!drop && drawn.Add(mesh));
            Vector3[] corners = ground.Indices.Skip(6 * 100).Take(3).Select(index => ground.Vertices[index])
                .Select(v => new Vector3(v.X, v.Y, v.Z)).ToArray();
            Check.That(Vector3.Cross(corners[1] - corners[0], corners[2] - corners[0]).Y > 0);  // Unity's front.
            foreach (Vertex v in ground.Vertices.Where(v => Math.Abs(v.X - 20) < 0.5 && Math.Abs(v.Z + 90) < 0.5)) {
                Check.Near(v.Y, Plane(v.X, v.Z), 0.1);
                Check.That(v.NormalX < 0 && v.NormalY > 0.99 && v.NormalZ < 0);
                fineAtFocus |= mesh.Item1 == 0;
            }
        }
        Check.That(fineAtFocus);
    }

    public static void ABodyUnderUnitysLawReachesItsTopSpeed() {
        float damping = (float)Drag.ForSpeed("unity", new DragDef { Force = 4000, Mass = 80, Step = 0.02 }, 15), speed = 0;
        for (int step = 0; step < 500; ++step) speed = (speed + 50 * 0.02f) * (1 - damping * 0.02f);
        Check.Near(speed, 15, 1e-3);
        Check.Near(Drag.TopSpeed("unity", new DragDef { Force = 50, Step = 0.02 }, 50.0 / 15), 14, 1e-9);
    }

    public static void AFrameMakesNoGarbage() {
        using UnityGround ground = Sand();
        using var world = new World(new TerrainDef { Cell = 0.05 });
        using var clock = new Clock();
        LeftHandedHost host = TurningRight(ground);
        Rover carrier = world.Add(Model.Named("m113"));
        var belt = new Vec3[128];
        var bytes = new byte[1 << 22];
        void Frame() {
            host.Truck.Wheels.Drive(new CarCommand { Throttle = 0.5 });
            host.Truck.Touch(0, -Vector3.UnitY, Vector3.UnitY, Vector3.Zero, 0.8f);
            host.Step();
            host.Truck.WheelPose(3, out _, out _);
            ground.Update(host.Body.WorldCenterOfMass);
            while (ground.Next(out _, out _)) {}
            carrier.Cruise(new DriveCommand { Speed = 1 });
            world.Step(0.02);
            clock.Advance(0.02, world);
            Check.That(carrier.Telemetry().Distance > 0 && carrier.Powertrain().Rpm > 0 && carrier.Belt(0, belt) > 0);
            world.Load(bytes, world.Save(bytes));
        }
        Frame();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int frame = 0; frame < 50; ++frame) Frame();
        Check.Near(GC.GetAllocatedBytesForCurrentThread() - before, 0, 0);
        GC.KeepAlive(new byte[100000]);
        Check.That(GC.GetAllocatedBytesForCurrentThread() > before);  // So this runtime does count.
    }
}
