using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Rendering;

namespace Sulco.Components {
    /// <summary>Draws the ground with its ruts. UV 1 holds lift, compaction, soil and wetness.</summary>
    [RequireComponent(typeof(SulcoGround))]
    public sealed class SulcoGroundRenderer : MonoBehaviour {
        public Material material;
        [Tooltip("The ground is finest here.")] public Transform focus;

        readonly Dictionary<(int, int, int), Mesh> meshes = new Dictionary<(int, int, int), Mesh>();

        void LateUpdate() {
            UnityGround ground = GetComponent<SulcoGround>().Ground;
            ground.Update((focus ? focus : transform).position.ToNumerics());
            while (ground.Next(out var key, out bool drop)) {
                if (!drop) Fill(meshes.TryGetValue(key, out Mesh mesh) ? mesh : meshes[key] = NewMesh(ground), ground);
                else if (meshes.Remove(key, out Mesh dropped)) Destroy(dropped);
            }
            foreach (Mesh mesh in meshes.Values) Graphics.DrawMesh(mesh, Matrix4x4.identity, material, gameObject.layer);
        }

        static Mesh NewMesh(UnityGround ground) {
            var mesh = new Mesh();
            mesh.SetVertexBufferParams(ground.Vertices.Length,
                                       new VertexAttributeDescriptor(VertexAttribute.Position),
                                       new VertexAttributeDescriptor(VertexAttribute.Normal),
                                       new VertexAttributeDescriptor(VertexAttribute.TexCoord1, dimension: 4));
            mesh.SetIndices(ground.Indices, MeshTopology.Triangles, 0, calculateBounds: false);
            return mesh;
        }

        static void Fill(Mesh mesh, UnityGround ground) {
            mesh.SetVertexBufferData(ground.Vertices, 0, 0, ground.Vertices.Length);
            mesh.RecalculateBounds();
        }

        void OnDestroy() {
            foreach (Mesh mesh in meshes.Values) Destroy(mesh);
        }
    }
}
