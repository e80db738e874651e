using System.Numerics;

namespace Sulco;

/// <summary>
/// Between sulco's right-handed x forward, y left, z up, and Unity's left-handed x right, y up, z forward. It holds
/// for a world and for a vehicle alike. The types of System.Numerics are always in Unity's axes.
/// </summary>
public static class UnityFrame {
    /// <summary>A position, a direction, a velocity or a force.</summary>
    public static Vec3 ToSulco(Vector3 v) => new(v.Z, -v.X, v.Y);
    public static Vector3 ToUnity(Vec3 v) => new((float)-v.Y, (float)v.Z, (float)v.X);

    /// <summary>An angular velocity or a torque, which a mirror turns the other way.</summary>
    public static Vec3 SpinToSulco(Vector3 v) => ToSulco(-v);
    public static Vector3 SpinToUnity(Vec3 v) => -ToUnity(v);

    /// <summary>A size or principal moments, which have no sign.</summary>
    public static Vec3 SizeToSulco(Vector3 v) => new(v.Z, v.X, v.Y);
    public static Vector3 SizeToUnity(Vec3 v) => new((float)v.Y, (float)v.Z, (float)v.X);

    public static Quat ToSulco(Quaternion q) => new() { X = -q.Z, Y = q.X, Z = -q.Y, W = q.W };
    public static Quaternion ToUnity(Quat q) => new((float)q.Y, (float)-q.Z, (float)-q.X, (float)q.W);

    /// <summary>Gives a definition the heights of a TerrainData, with their middle at the world's origin.</summary>
    /// <param name="shares">Of the full height, by [z, x], as GetHeights gives them.</param>
    /// <param name="size">The TerrainData's [m].</param>
    public static void SetHeights(ref TerrainDef def, GroundMaps maps, float[,] shares, Vector3 size) {
        int columns = shares.GetLength(0), rows = shares.GetLength(1);
        def = def with { Columns = (uint)columns, Rows = (uint)rows, ExtentX = size.Z, ExtentY = size.X };
        maps.Heights = new float[shares.Length];
        for (int x = 0; x < rows; ++x) {
            for (int z = 0; z < columns; ++z) maps.Heights[x * columns + z] = shares[z, x] * size.Y;
        }
    }
}
