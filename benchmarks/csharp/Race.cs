// A pickup's step from C#, with its command and the readings of its wheels, against the same from C++.
using System;
using System.Diagnostics;
using System.Linq;
using System.Numerics;
using System.Runtime.InteropServices;
using Sulco;

static class Race {
    const int Blocks = 100, Steps = 10;

    [DllImport("csharp_peer")] static extern void peer_start();
    [DllImport("csharp_peer")] static extern void peer_run(int sprung, int steps);

    static readonly CarCommand Pedals = new() { Throttle = 0.6, Steer = -0.3, Locks = Locks.Centre };

    static void InWorld(World world, Rover truck) {
        for (int step = 0; step < Steps; ++step) {
            truck.Drive(Pedals);
            world.Step(0.02);
            truck.Telemetry();
            for (int wheel = 0; wheel < 4; ++wheel) truck.Wheel(wheel);
        }
    }

    static void OnHost(LeftHandedHost host) {
        for (int step = 0; step < Steps; ++step) {
            host.Truck.Wheels.Drive(Pedals);
            host.Step();
            for (int wheel = 0; wheel < 4; ++wheel) host.Truck.WheelPose(wheel, out _, out _);
        }
    }

    // One drive in each language, taking turns in short blocks. The readings are of the wall clock [s].
    static string Lap() {
        using var world = new World(new TerrainDef { Cell = 0.04 });
        using var ground = new UnityGround("dry_sand", 0.04, LeftHandedHost.Gravity);
        Rover truck = world.Add(Model.Named("pickup"));
        var host = new LeftHandedHost(ground, new Vector3(0, 0.4f, 0));
        peer_start();
        (string Name, Action Run, Stopwatch Watch)[] drives = {
            ("world", () => InWorld(world, truck), new()), ("world_cpp", () => peer_run(0, Steps), new()),
            ("sprung", () => OnHost(host), new()), ("sprung_cpp", () => peer_run(1, Steps), new()),
        };
        for (int block = 0; block < Blocks; ++block) {
            foreach (var drive in drives) {
                drive.Watch.Start();
                drive.Run();
                drive.Watch.Stop();
            }
        }
        return string.Join(" ", drives.Select(drive => FormattableString.Invariant($"{drive.Name}={drive.Watch.Elapsed.TotalSeconds}")));
    }

    // As a runner: see runners/serve.hpp. Every lap is of the same length.
    static void Main() {
        while (Console.ReadLine() != null) Console.WriteLine(Lap());
    }
}
