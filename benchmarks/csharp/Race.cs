// A pickup's step from C#, with its command and the readings of its wheels, against the same from C++.
using System;
using System.Diagnostics;
using System.Linq;
using System.Numerics;
using System.Runtime.InteropServices;
using Sulco;

static class Race {
    const int Rounds = 25, Blocks = 25, Steps = 10;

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

    // Every round repeats one drive, and each block of it counts at its quickest, which leaves out other programs.
    static void Main() {
        double[][] best = Enumerable.Range(0, 4).Select(_ => Enumerable.Repeat(double.MaxValue, Blocks).ToArray()).ToArray();
        for (int round = 0; round < Rounds; ++round) {
            using var world = new World(new TerrainDef { Cell = 0.04 });
            using var ground = new UnityGround("dry_sand", 0.04, LeftHandedHost.Gravity);
            Rover truck = world.Add(Model.Named("pickup"));
            var host = new LeftHandedHost(ground, new Vector3(0, 0.4f, 0));
            peer_start();
            Action[] runners = { () => InWorld(world, truck), () => peer_run(0, Steps), () => OnHost(host), () => peer_run(1, Steps) };
            for (int block = 0; block < Blocks; ++block) {
                for (int runner = 0; runner < 4; ++runner) {
                    var watch = Stopwatch.StartNew();
                    runners[runner]();
                    best[runner][block] = Math.Min(best[runner][block], 1e6 * watch.ElapsedTicks / Stopwatch.Frequency / Steps);
                }
            }
        }
        foreach ((string name, int first) in new[] { ("in a World", 0), ("on sprung wheels", 2) }) {
            double managed = best[first].Average(), native = best[first + 1].Average();
            Console.WriteLine($"{RuntimeInformation.FrameworkDescription.Split('(')[0].Trim()}, {name}: " +
                              $"{managed:F1} us a step, against C++'s {native:F1}: {managed / native - 1:+0.0%;-0.0%}");
        }
    }
}
