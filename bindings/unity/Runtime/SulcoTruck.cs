using UnityEngine;

namespace Sulco.Components {
    /// <summary>Puts a Rigidbody that faces +z on wheels, tyres and a powertrain.</summary>
    [RequireComponent(typeof(Rigidbody))]
    public sealed class SulcoTruck : MonoBehaviour {
        public SulcoGround ground;
        [Tooltip("pickup or hmmwv. Leave it empty to use the next three.")] public string preset = "pickup";
        public TruckDef truck;
        public AxleDef[] axles;
        public PowertrainDef powertrain;
        [Tooltip("Children to move, from the front and left before right.")] public Transform[] wheels = {};
        [Tooltip("Bridges and ramps that the wheels stand on.")] public LayerMask solid;
        public float solidFriction = 0.8f;
        public bool startOnSoil = true;
        [Tooltip("Set it from your input. Steer is positive to the left.")] public CarCommand command;

        Rigidbody body;

        public UnityTruck Truck { get; private set; }

        void Start() {
            using (Model model = string.IsNullOrEmpty(preset) ? Model.Truck(truck, axles, powertrain) : Model.Named(preset))
                Truck = new UnityTruck(ground.Ground.Ground, model);
            body = GetComponent<Rigidbody>();
            body.mass = Truck.Mass;
            body.centerOfMass = Truck.CenterOfMass.ToEngine();
            body.inertiaTensor = Truck.InertiaTensor.ToEngine();
            body.inertiaTensorRotation = Quaternion.identity;
            if (startOnSoil) PutDown();
        }

        /// <summary>Stands it on the soil below or above where it is.</summary>
        public void PutDown() {
            var (position, rotation) = (body.position.ToNumerics(), body.rotation.ToNumerics());
            Truck.PutDown(ref position, ref rotation);
            (body.position, body.rotation) = (position.ToEngine(), rotation.ToEngine());
        }

        void FixedUpdate() {
            if (Truck == null) return;  // Start has said why.
            for (int wheel = 0; wheel < Truck.Wheels.WheelCount; ++wheel) Follow(wheel);
            Truck.Wheels.Drive(command);
            Truck.Step(new UnityBody {
                WorldCenterOfMass = body.worldCenterOfMass.ToNumerics(),
                Rotation = body.rotation.ToNumerics(),
                LinearVelocity = body.GetPointVelocity(body.worldCenterOfMass).ToNumerics(),
                AngularVelocity = body.angularVelocity.ToNumerics(),
                Mass = body.mass,
                InertiaTensor = body.inertiaTensor.ToNumerics(),
                InertiaTensorRotation = body.inertiaTensorRotation.ToNumerics(),
            }, Time.fixedDeltaTime, out var force, out var torque);
            body.AddForce(force.ToEngine());
            body.AddTorque(torque.ToEngine());
        }

        // Draws a wheel, and looks for a collider under it.
        void Follow(int wheel) {
            Truck.WheelPose(wheel, out var position, out var rotation);
            if (wheel < wheels.Length && wheels[wheel]) {
                wheels[wheel].localPosition = position.ToEngine();
                wheels[wheel].localRotation = rotation.ToEngine();
            }
            var ray = new Ray(body.position + body.rotation * position.ToEngine(), body.rotation * Vector3.down);
            if (!Physics.Raycast(ray, out RaycastHit hit, Truck.RayLength, solid, QueryTriggerInteraction.Ignore)) return;
            Vector3 velocity = hit.rigidbody ? hit.rigidbody.GetPointVelocity(hit.point) : Vector3.zero;
            Truck.Touch(wheel, hit.point.ToNumerics(), hit.normal.ToNumerics(), velocity.ToNumerics(), solidFriction);
        }

        void OnDestroy() => Truck?.Dispose();
    }
}
