using System;
using System.Numerics;
using static Sulco.UnityFrame;

namespace Sulco;

/// <summary>A Rigidbody at the start of a fixed step, under Unity's names.</summary>
public struct UnityBody {
    public Vector3 WorldCenterOfMass;
    public Quaternion Rotation;
    public Vector3 LinearVelocity;
    public Vector3 AngularVelocity;
    public float Mass;
    public Vector3 InertiaTensor;
    public Quaternion InertiaTensorRotation;
}

/// <summary>Sprung wheels in Unity's axes, under a body that faces its +z.</summary>
public sealed class UnityTruck : IDisposable {
    readonly ModelInfo info;

    public UnityTruck(Ground ground, Model model) {
        Wheels = new SprungWheels(ground, model);
        info = model.Info;
    }

    /// <summary>To drive, inflate and read.</summary>
    public SprungWheels Wheels { get; }

    /// <summary>This and the next two are for the body.</summary>
    public float Mass => (float)info.ChassisMass;
    public Vector3 CenterOfMass => ToUnity(info.CentreOfMass);
    public Vector3 InertiaTensor => SizeToUnity(info.Inertia);

    /// <summary>How far to cast a ray down from each hub, for Touch [m].</summary>
    public float RayLength => 2 * (float)info.WheelRadius;

    /// <summary>Moves the body's pose up or down to where it rests on the ground, and brakes it.</summary>
    public void PutDown(ref Vector3 position, ref Quaternion rotation) {
        Vec3 at = ToSulco(position), ahead = ToSulco(Vector3.Transform(Vector3.UnitZ, rotation));
        Pose pose = Wheels.Place(new Placement { X = at.X, Y = at.Y, Heading = Math.Atan2(ahead.Y, ahead.X) });
        rotation = ToUnity(pose.Rotation);
        position = ToUnity(pose.Position) - Vector3.Transform(CenterOfMass, rotation);
    }

    /// <summary>In the body's frame, with the axle along x.</summary>
    public void WheelPose(int wheel, out Vector3 position, out Quaternion rotation) {
        Pose pose = Wheels.Wheel(wheel).Pose;
        position = ToUnity(pose.Position);
        rotation = ToUnity(pose.Rotation);
    }

    /// <summary>Gives a wheel a collider to stand on in the next step.</summary>
    public void Touch(int wheel, Vector3 point, Vector3 normal, Vector3 velocity, float friction) =>
        Wheels.Touch(wheel, new HostContact {
            Point = ToSulco(point), Normal = ToSulco(normal), Velocity = ToSulco(velocity), Friction = friction
        });

    /// <summary>Gives what to add to the body for this fixed step, in the world and at its centre of mass.</summary>
    public void Step(UnityBody body, float dt, out Vector3 force, out Vector3 torque) {
        Wrench wrench = Wheels.Step(new HostBody {
            Pose = { Position = ToSulco(body.WorldCenterOfMass), Rotation = ToSulco(body.Rotation) },
            Twist = { Linear = ToSulco(body.LinearVelocity), Angular = SpinToSulco(body.AngularVelocity) },
            Mass = body.Mass,
            Inertia = SizeToSulco(body.InertiaTensor),
            InertiaAxes = ToSulco(body.InertiaTensorRotation),
        }, dt);
        force = ToUnity(wrench.Force);
        torque = SpinToUnity(wrench.Torque);
    }

    public void Dispose() => Wheels.Dispose();
}
