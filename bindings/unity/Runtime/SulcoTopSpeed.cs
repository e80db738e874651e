using UnityEngine;

namespace Sulco.Components {
    /// <summary>Gives a Rigidbody the damping at which a steady force takes it to a top speed.</summary>
    [RequireComponent(typeof(Rigidbody))]
    public sealed class SulcoTopSpeed : MonoBehaviour {
        [Tooltip("Newtons, as you give it to AddForce in each FixedUpdate.")] public float force = 50;
        [Tooltip("Metres per second.")] public float topSpeed = 15;

        void Start() => Apply();

        /// <summary>Call it again when the force, the speed, the mass or the fixed step changes.</summary>
        public void Apply() {
            Rigidbody body = GetComponent<Rigidbody>();
            var push = new DragDef { Force = force, Mass = body.mass, Step = Time.fixedDeltaTime };
#if UNITY_6000_0_OR_NEWER
            body.linearDamping = (float)Drag.ForSpeed("unity", push, topSpeed);
#else
            body.drag = (float)Drag.ForSpeed("unity", push, topSpeed);
#endif
        }
    }
}
