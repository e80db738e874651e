namespace Sulco;

/// <summary>A Rover in a world, or SprungWheels. A command holds until the next.</summary>
public abstract class Vehicle : Handle {
    private protected Vehicle(ulong id, Ground ground, Model model) : base(id, ground) =>
        WheelCount = (int)model.Info.WheelCount;

    /// <summary>A truck's are numbered from the front, left before right. A track counts as one.</summary>
    public int WheelCount { get; }

    /// <summary>Works the pedals and levers of a vehicle that has a powertrain.</summary>
    public void Drive(CarCommand command) => Native.VehicleDrive(this, command);

    /// <summary>Holds a speed and a curvature, on any vehicle.</summary>
    public void Cruise(DriveCommand command) => Native.VehicleCruise(this, command);

    /// <summary>Pumps up or lets down one wheel's tyre, or else every tyre, at once [Pa].</summary>
    public void Inflate(double inflation, int wheel = -1) => Native.VehicleInflate(this, inflation, wheel);

    public WheelReading Wheel(int wheel) {
        Native.VehicleWheel(this, (uint)wheel, out WheelReading reading);
        return reading;
    }

    public PowertrainReading Powertrain() {
        Native.VehiclePowertrain(this, out PowertrainReading reading);
        return reading;
    }
}
