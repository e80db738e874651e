using System.Numerics;
using Sulco;

/// <summary>The least of engines, with x right, y up and z forward: semi-implicit Euler on one body, in floats.</summary>
sealed class LeftHandedHost {
    public const float Dt = 0.02f;
    public const double Gravity = 9.81;

    public readonly UnityGround Ground;
    public readonly UnityTruck Truck;
    public UnityBody Body;
    public Flags Flags;

    /// <param name="origin">Of the truck, which faces +z.</param>
    public LeftHandedHost(UnityGround ground, Vector3 origin) {
        Ground = ground;
        using Model pickup = Model.Named("pickup");
        Truck = new UnityTruck(ground.Ground, pickup);
        Body = new UnityBody {
            WorldCenterOfMass = origin + Truck.CenterOfMass, Rotation = Quaternion.Identity, Mass = Truck.Mass,
            InertiaTensor = Truck.InertiaTensor, InertiaTensorRotation = Quaternion.Identity
        };
    }

    public Vector3 Ahead => Vector3.Transform(Vector3.UnitZ, Body.Rotation);

    public void Step() {
        Truck.Step(Body, Dt, out Vector3 force, out Vector3 torque);
        Flags |= Truck.Wheels.Flags | Ground.Ground.Commit(Dt);
        Quaternion axes = Body.Rotation * Body.InertiaTensorRotation;
        Body.LinearVelocity += (force / Body.Mass - (float)Gravity * Vector3.UnitY) * Dt;
        Body.AngularVelocity +=
            Vector3.Transform(Vector3.Transform(torque, Quaternion.Conjugate(axes)) / Body.InertiaTensor, axes) * Dt;
        Body.WorldCenterOfMass += Body.LinearVelocity * Dt;
        Body.Rotation = Quaternion.Normalize(new Quaternion(Body.AngularVelocity * Dt / 2, 1) * Body.Rotation);
    }
}
