namespace Sulco;

/// <summary>The ground as square meshes that share one index buffer.</summary>
public sealed unsafe class GroundView : Handle {
    public GroundView(Ground ground, ViewDef def = default) : base(Create(ground, def), ground) {
        Native.ViewVertexCount(this, out nuint count);
        Vertices = new Vertex[count];
        Native.ViewIndices(this, null, 0, out count);
        fixed (ushort* indices = Indices = new ushort[count]) Native.ViewIndices(this, indices, count, out _);
    }

    static ulong Create(Ground ground, ViewDef def) {
        Native.ViewCreate(ground, def, out ulong id);
        return id;
    }

    /// <summary>Of the mesh that Next last said to draw.</summary>
    public Vertex[] Vertices { get; }
    public ushort[] Indices { get; }

    /// <summary>Once a frame: finds what has changed, around a focus on the ground.</summary>
    public void Update(double x, double y) => Native.ViewUpdate(this, x, y);

    /// <summary>Takes one change. False once the renderer has caught up.</summary>
    public bool Next(out MeshChange change) {
        fixed (Vertex* vertices = Vertices) Native.ViewNext(this, vertices, Native.Count(Vertices), out change);
        return change.Change != Change.None;
    }
}
