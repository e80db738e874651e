using UnityEngine;

namespace Sulco.Components {
    /// <summary>Soil around the world's origin. It runs after the trucks, to write their ruts.</summary>
    [DefaultExecutionOrder(100)]
    public sealed class SulcoGround : MonoBehaviour {
        public string soil = "dry_sand";
        [Tooltip("Metres. About a tenth of the wheels' radius.")] public float cell = 0.04f;
        [Tooltip("Its middle is at the world's origin. Without one the ground is level.")] public TerrainData heights;

        UnityGround made;

        public UnityGround Ground => made ?? (made = heights == null
            ? new UnityGround(soil, cell, -Physics.gravity.y)
            : new UnityGround(soil, cell, -Physics.gravity.y,
                              heights.GetHeights(0, 0, heights.heightmapResolution, heights.heightmapResolution),
                              heights.size.ToNumerics()));

        void FixedUpdate() => Ground.Ground.Commit(Time.fixedDeltaTime);

        void OnDestroy() => made?.Dispose();
    }
}
