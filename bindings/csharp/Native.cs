using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Sulco;

/// <summary>A call was refused, and changed nothing.</summary>
public sealed class SulcoException : Exception {
    internal SulcoException(Status status, string message) : base(message) => Status = status;

    public Status Status { get; }
}

// The rest of it is generated from sulco.h.
static unsafe partial class Native {
    const string Library = "sulco_c";

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    static extern IntPtr sulco_error();

    static void Check(Status status) {
        if (status != Status.Ok) throw new SulcoException(status, Marshal.PtrToStringUTF8(sulco_error()));
    }

    static byte[] Utf8(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + '\0');

    internal static nuint Count(Array items) => (nuint)(items?.Length ?? 0);
}

public partial struct Vec3 {
    public Vec3(double x, double y, double z) => (X, Y, Z) = (x, y, z);
}

public partial struct Soil {
    /// <summary>A preset, such as "dry_sand", "mud", "dirt_road", "asphalt" or "snow_us".</summary>
    public static Soil Named(string name) {
        Native.SoilNamed(name, out Soil soil);
        return soil;
    }
}
