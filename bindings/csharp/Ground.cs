using System;
using System.Linq;

namespace Sulco;

/// <summary>The arrays of a terrain's definition. The maps have its Rows and Columns.</summary>
public sealed class GroundMaps {
    /// <summary>At most 255. Dry sand by default.</summary>
    public Soil[] Soils;
    /// <summary>Row after row [m]. Level by default.</summary>
    public float[] Heights;
    /// <summary>Row after row, the index of a soil. 255 is rock. The first by default.</summary>
    public byte[] SoilMap;

    /// <summary>Makes something of a definition, while that points to these.</summary>
    internal static unsafe ulong With(GroundMaps maps, TerrainDef def, Func<TerrainDef, ulong> create) {
        maps ??= new GroundMaps();
        foreach (Array map in new Array[] { maps.Heights, maps.SoilMap }) {
            if (map != null && (map.Length == 0 || (ulong)map.Length != (ulong)def.Rows * def.Columns))
                throw new ArgumentException($"A map has {map.Length} samples, for {def.Rows} Rows of {def.Columns} Columns.");
        }
        fixed (Soil* soils = maps.Soils?.Select(soil => soil with { Size = (uint)sizeof(Soil) }).ToArray())
        fixed (float* heights = maps.Heights)
        fixed (byte* soilMap = maps.SoilMap)
            return create(def with { Soils = soils, SoilCount = Native.Count(maps.Soils), Heights = heights, SoilMap = soilMap });
    }
}

/// <summary>A terrain, for sprung wheels. An x, y or height on it is in its own frame.</summary>
public class Ground : Handle, IHasSnapshots {
    public Ground(TerrainDef def = default, GroundMaps maps = null) : base(GroundMaps.With(maps, def, Create)) {}

    private protected Ground(ulong id) : base(id) {}

    static ulong Create(TerrainDef def) {
        Native.TerrainCreate(def, out ulong id);
        return id;
    }

    /// <summary>Ends a step, after that of every set of sprung wheels. A World's own Step does this.</summary>
    public Flags Commit(double dt) {
        Native.TerrainCommit(this, dt, out Flags flags);
        return flags;
    }

    public GroundPoint At(double x, double y) {
        Native.TerrainGround(this, x, y, out GroundPoint point);
        return point;
    }

    public RayHit CastRay(Vec3 origin, Vec3 direction, double reach = 1000) {
        Native.TerrainCastRay(this, origin, direction, reach, out RayHit hit);
        return hit;
    }

    /// <summary>Changes a round part of it, between steps.</summary>
    public void Edit(Edit edit, double x, double y, double radius, double amount = 0) =>
        Native.TerrainEdit(this, edit, x, y, radius, amount);

    /// <summary>Keeps the state in a ring, at the cost of the tiles that change, and names it.</summary>
    public ulong Checkpoint() {
        Native.Checkpoint(this, out ulong checkpoint);
        return checkpoint;
    }

    /// <summary>Later checkpoints leave the ring, and what was added to a World since is disposed of.</summary>
    public void RollBack(ulong checkpoint) => Native.RollBack(this, checkpoint);

    /// <summary>Empties the ring, as disposing of a vehicle or an obstacle does, and sets its size. At first that is 16.</summary>
    public void KeepCheckpoints(int count) => Native.KeepCheckpoints(this, (uint)count);
}
