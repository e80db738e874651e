using UnityEngine;
using Plain = System.Numerics;

namespace Sulco.Components {
    /// <summary>The same numbers in another type. Sulco.dll does not know UnityEngine.</summary>
    public static class Copies {
        public static Plain.Vector3 ToNumerics(this Vector3 v) => new Plain.Vector3(v.x, v.y, v.z);
        public static Plain.Quaternion ToNumerics(this Quaternion q) => new Plain.Quaternion(q.x, q.y, q.z, q.w);
        public static Vector3 ToEngine(this Plain.Vector3 v) => new Vector3(v.X, v.Y, v.Z);
        public static Quaternion ToEngine(this Plain.Quaternion q) => new Quaternion(q.X, q.Y, q.Z, q.W);
    }
}
