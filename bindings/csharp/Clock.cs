namespace Sulco;

/// <summary>Turns frames of any length into steps of one length.</summary>
public sealed class Clock : Handle {
    public Clock(ClockDef def = default) : base(Create(def)) {}

    static ulong Create(ClockDef def) {
        Native.ClockCreate(def, out ulong id);
        return id;
    }

    /// <summary>Steps a world as often as a frame is owed. Without one it counts the steps, for you to take.</summary>
    public FrameReport Advance(double frameSeconds, World world = null) {
        Native.ClockAdvance(this, frameSeconds, world, out FrameReport report);
        return report;
    }
}
