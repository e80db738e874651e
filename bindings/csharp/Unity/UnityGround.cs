using System;
using System.Numerics;

namespace Sulco;

/// <summary>A ground of one soil and its meshes, in Unity's axes.</summary>
public sealed class UnityGround : IDisposable {
    readonly GroundView view;

    /// <param name="heights">As for UnityFrame.SetHeights, like size. Without them it is level.</param>
    public UnityGround(string soil, double cell, double gravity, float[,] heights = null, Vector3 size = default) {
        const double weightless = 1e-30;  // 0 would take the Earth's.
        var def = new TerrainDef { Cell = cell, Gravity = gravity == 0 ? weightless : gravity };
        var maps = new GroundMaps { Soils = new[] { Soil.Named(soil) } };
        if (heights != null) UnityFrame.SetHeights(ref def, maps, heights, size);
        Ground = new Ground(def, maps);
        view = new GroundView(Ground, new ViewDef { Clockwise = true });
    }

    /// <summary>Commit it once in each fixed step, after the trucks'.</summary>
    public Ground Ground { get; }
    /// <summary>Of the mesh that Next last said to draw.</summary>
    public Vertex[] Vertices => view.Vertices;
    /// <summary>Of every mesh.</summary>
    public ushort[] Indices => view.Indices;

    /// <summary>The y of the ground under a point, with its ruts.</summary>
    public float Height(Vector3 point) {
        Vec3 at = UnityFrame.ToSulco(point);
        return (float)Ground.At(at.X, at.Y).Height;
    }

    /// <summary>Once a frame: finds which meshes have changed. They are finest near the focus.</summary>
    public void Update(Vector3 focus) {
        Vec3 at = UnityFrame.ToSulco(focus);
        view.Update(at.X, at.Y);
    }

    /// <summary>Takes one mesh to draw or to drop. False once there are no more.</summary>
    public bool Next(out (int, int, int) mesh, out bool drop) {
        bool any = view.Next(out MeshChange change);
        mesh = (change.Level, change.X, change.Y);
        drop = change.Change != Change.Draw;
        if (drop) return any;
        foreach (ref Vertex v in Vertices.AsSpan()) {
            (v.X, v.Y, v.Z) = (-v.Y, v.Z, v.X);
            (v.NormalX, v.NormalY, v.NormalZ) = (-v.NormalY, v.NormalZ, v.NormalX);
        }
        return true;
    }

    public void Dispose() {
        view.Dispose();
        Ground.Dispose();
    }
}
