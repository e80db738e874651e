using System.Linq;

namespace Sulco;

/// <summary>Whole vehicles on a terrain, with sulco's own solver. What is added stays until it is disposed of.</summary>
public sealed class World : Ground {
    public World(TerrainDef terrain = default, GroundMaps maps = null, WorldDef def = default)
        : base(GroundMaps.With(maps, terrain, pinned => Create(pinned, def))) {}

    static ulong Create(TerrainDef terrain, WorldDef def) {
        Native.WorldCreate(terrain, def, out ulong id);
        return id;
    }

    /// <summary>It starts braked, and settled in its ruts.</summary>
    public Rover Add(Model model, Placement placement = default) {
        Native.WorldAdd(this, model, placement, out ulong id);
        return new Rover(id, this, model);
    }

    public Obstacle Add(ObstacleDef def) {
        Native.WorldObstacle(this, def, out ulong id);
        return new Obstacle(id, this);
    }

    /// <summary>Ties two rovers together, or with a null second, one to a fixed point.</summary>
    public Link Link(Rover from, Rover to, LinkDef def) {
        Native.WorldLink(this, from, to, def, out ulong id);
        return new Link(id, this);
    }

    /// <summary>Loading a snapshot can bring links back, and this is how to find them.</summary>
    public unsafe Link[] Links() {
        Native.WorldLinks(this, null, 0, out nuint count);
        var ids = new ulong[count];
        fixed (ulong* buffer = ids) Native.WorldLinks(this, buffer, count, out _);
        return ids.Select(id => new Link(id, this)).ToArray();
    }

    public StepReport Step(double dt) {
        Native.WorldStep(this, dt, out StepReport report);
        return report;
    }
}

/// <summary>A solid in a world, which never moves.</summary>
public sealed class Obstacle : Handle {
    internal Obstacle(ulong id, World world) : base(id, world) {}
}

/// <summary>A rope, a winch or a hitch.</summary>
public sealed class Link : Handle {
    internal Link(ulong id, World world) : base(id, world) {}

    public LinkReading Read() {
        Native.LinkRead(this, out LinkReading reading);
        return reading;
    }

    /// <summary>Winds a winch in [m/s]. Below 0 it pays out, and at 0 it holds.</summary>
    public void Reel(double speed) => Native.LinkReel(this, speed);
}
