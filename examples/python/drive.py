"""The Viper drives a curve on dry sand, and leaves ruts."""

import sulco

world = sulco.World(soil="dry_sand")
rover = world.add(sulco.rovers.viper())
rover.drive(speed=0.5, curvature=0.1)
world.step(1 / 60, count=600)

now = rover.telemetry()
print(f"at ({now.position[0]:.2f}, {now.position[1]:.2f}) m, doing {now.speed:.2f} m/s")
for wheel in now.wheels:
    print(f"{wheel.load:4.0f} N, slip {wheel.slip:.2f}, {1000 * wheel.sinkage:2.0f} mm deep")
