// A pickup drives a curve through sand.
using System;
using Sulco;

static class Drive {
    static void Main() {
        using (var world = new World(new TerrainDef { Cell = 0.04 }))
        using (var pickup = Model.Named("pickup")) {
            Rover truck = world.Add(pickup);
            truck.Inflate(80e3);
            truck.Drive(new CarCommand { Throttle = 0.6, Steer = 0.3, Locks = Locks.Centre });
            for (int step = 0; step < 300; ++step) world.Step(1.0 / 60);

            Console.WriteLine(FormattableString.Invariant(
                $"{truck.Telemetry().Distance:F1} m in 5 s, state {world.StateHash():x16}"));
        }
    }
}
