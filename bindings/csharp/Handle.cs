using System;
using System.Runtime.InteropServices;

namespace Sulco;

/// <summary>An object of the library. Once it or its owner is disposed of, its calls are refused.</summary>
public abstract class Handle : SafeHandle {
    /// <param name="owner">Is kept alive.</param>
    private protected Handle(ulong id, Handle owner = null) : base(IntPtr.Zero, ownsHandle: true) {
        Id = id;
        Owner = owner;
        // What is in a world stays there, with or without a reference to it.
        if (this is Rover or Obstacle or Link) GC.SuppressFinalize(this);
    }

    internal ulong Id { get; }
    private protected Handle Owner { get; }

    public override bool IsInvalid => Id == 0;

    protected override bool ReleaseHandle() => Native.sulco_destroy(Id) is Status.Ok or Status.BadHandle;
}

/// <summary>A world, a ground or sprung wheels.</summary>
public interface IHasSnapshots {}

/// <summary>The same bytes and hashes as in C, and in C++ with floats.</summary>
public static unsafe class Snapshots {
    public static byte[] Save<T>(this T saved) where T : Handle, IHasSnapshots {
        Native.Save(saved, null, 0, out nuint count);
        var bytes = new byte[count];
        saved.Save(bytes);
        return bytes;
    }

    /// <summary>Makes no garbage. Returns how many bytes it wrote.</summary>
    public static int Save<T>(this T saved, byte[] buffer) where T : Handle, IHasSnapshots {
        if (Native.Count(buffer) == 0) throw new ArgumentException("It has no room.", nameof(buffer));
        fixed (byte* bytes = buffer) {
            Native.Save(saved, bytes, Native.Count(buffer), out nuint count);
            return (int)count;
        }
    }

    /// <summary>It must have been made in the same way as the one that was saved.</summary>
    /// <param name="count">Of the bytes to read. Unless given, all.</param>
    public static void Load<T>(this T target, byte[] snapshot, int? count = null) where T : Handle, IHasSnapshots {
        nuint used = (nuint?)count ?? Native.Count(snapshot);
        if (used > Native.Count(snapshot)) throw new ArgumentOutOfRangeException(nameof(count));
        fixed (byte* bytes = snapshot) Native.Load(target, bytes, used);
    }

    /// <summary>Covers all that affects the next step.</summary>
    public static ulong StateHash<T>(this T saved) where T : Handle, IHasSnapshots {
        Native.StateHash(saved, out ulong hash);
        return hash;
    }
}
