namespace Sulco;

/// <summary>A vehicle in a world. Its Model gives the ids of its bodies and joints.</summary>
public sealed class Rover : Vehicle {
    internal Rover(ulong id, World world, Model model) : base(id, world, model) {}

    public Telemetry Telemetry() {
        Native.VehicleTelemetry(this, out Telemetry telemetry);
        return telemetry;
    }

    /// <summary>Puts it down again, as if it had just been added.</summary>
    public void Place(Placement placement) => Native.VehiclePlace(this, placement);

    public void Teleport(Pose pose, Twist twist = default) => Native.VehicleTeleport(this, pose, twist);

    /// <summary>Lets it run on a cheap model, whenever it simply rolls on its wheels.</summary>
    public void SetLowDetail(bool low = true) => Native.VehicleLowDetail(this, low);

    /// <summary>In the world.</summary>
    public Pose Body(uint body, out Twist twist) {
        Native.VehicleBody(this, body, out Pose pose, out twist);
        return pose;
    }

    /// <summary>Adds a wrench to the next step, at a point in the body's frame.</summary>
    public void Apply(uint body, Wrench wrench, Vec3 point = default) => Native.VehicleApply(this, body, wrench, point);

    public JointReading Joint(uint joint) {
        Native.VehicleJoint(this, joint, out JointReading reading);
        return reading;
    }

    public void Command(uint joint, Motor motor, double target) => Native.VehicleCommand(this, joint, motor, target);

    /// <summary>Writes a closed loop along a track's outer face, in the world. Returns its number of points.</summary>
    public unsafe int Belt(int wheel, Vec3[] points) {
        fixed (Vec3* buffer = points) {
            Native.VehicleBelt(this, (uint)wheel, buffer, Native.Count(points), out nuint count);
            return (int)count;
        }
    }
}
