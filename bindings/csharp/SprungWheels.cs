namespace Sulco;

/// <summary>All of a vehicle but its chassis, which is a body in the host's engine.</summary>
public sealed class SprungWheels : Vehicle, IHasSnapshots {
    /// <param name="model">It may not have tracks.</param>
    public SprungWheels(Ground ground, Model model) : base(Create(ground, model), ground, model) {}

    static ulong Create(Ground ground, Model model) {
        Native.WheelsCreate(ground, model, out ulong id);
        return id;
    }

    /// <summary>Of the latest step.</summary>
    public Flags Flags { get; private set; }

    /// <summary>Settles them, braked, and gives the pose that the body's centre of mass must take, at rest.</summary>
    public Pose Place(Placement placement) {
        Native.WheelsPlace(this, placement, out Pose pose);
        return pose;
    }

    /// <summary>Gives a wheel the host's ground for the next step.</summary>
    public void Touch(int wheel, HostContact contact) => Native.WheelsTouch(this, (uint)wheel, contact);

    /// <summary>Add the wrench at the body's centre of mass, step the host by the same dt, and commit the ground.</summary>
    public Wrench Step(HostBody chassis, double dt) {
        Native.WheelsStep(this, chassis, dt, out Wrench wrench, out Flags flags);
        Flags = flags;
        return wrench;
    }

    /// <summary>In place of a step while the body sleeps, so that the soil keeps its grip.</summary>
    public void Hold() => Native.WheelsHold(this);
}
