using System.Linq;

namespace Sulco;

/// <summary>A kind of vehicle. It serves any number of them, and may be disposed of before they are.</summary>
public sealed class Model : Handle {
    Model(ulong id) : base(id) {
        Native.ModelRead(this, out ModelInfo info);
        Info = info;
    }

    public ModelInfo Info { get; }

    /// <summary>"pickup", "hmmwv", the tracked "m113" and "crawler", or the rovers "viper" and "curiosity".</summary>
    public static Model Named(string name) {
        Native.ModelNamed(name, out ulong id);
        return new Model(id);
    }

    /// <param name="axles">2 to 16 from front to rear, or by default two.</param>
    /// <param name="curve">An engine's at full throttle, by rising rpm.</param>
    /// <param name="ratios">Forward, from first gear.</param>
    public static unsafe Model Truck(TruckDef truck = default, AxleDef[] axles = null, PowertrainDef powertrain = default,
                                     TorquePoint[] curve = null, double[] ratios = null) {
        fixed (AxleDef* sized = axles?.Select(axle => axle with { Size = (uint)sizeof(AxleDef) }).ToArray())
        fixed (TorquePoint* points = curve)
        fixed (double* gears = ratios) {
            powertrain = powertrain with {
                Curve = points, CurveCount = Native.Count(curve), Ratios = gears, RatioCount = Native.Count(ratios)
            };
            Native.ModelTruck(truck, powertrain, sized, Native.Count(axles), out ulong id);
            return new Model(id);
        }
    }

    /// <summary>A body's id. 0 is the chassis.</summary>
    public uint Body(string name) {
        Native.ModelBody(this, name, out uint id);
        return id;
    }

    /// <summary>A joint's id.</summary>
    public uint Joint(string name) {
        Native.ModelJoint(this, name, out uint id);
        return id;
    }
}
