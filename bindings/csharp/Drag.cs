namespace Sulco;

/// <summary>Drag and top speed, in an engine such as "unity", "unity2d", "godot", "jolt" or "ideal".</summary>
public static class Drag {
    /// <summary>The engine's damping coefficient at which the body levels off at a speed.</summary>
    public static double ForSpeed(string engine, DragDef def, double speed) {
        Native.DragForSpeed(engine, def, speed, out double coefficient);
        return coefficient;
    }

    /// <summary>The speed at which the body levels off.</summary>
    public static double TopSpeed(string engine, DragDef def, double coefficient) {
        Native.DragTopSpeed(engine, def, coefficient, out double speed);
        return speed;
    }
}
