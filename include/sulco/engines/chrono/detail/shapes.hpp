#pragma once
#include <chrono/assets/ChVisualShapes.h>
#include <chrono/collision/ChCollisionShapes.h>
#include <chrono/physics/ChBody.h>

#include <optional>
#include <vector>

#include "sulco/engines/chrono/convert.hpp"
#include "sulco/scene/tessellate.hpp"
#include "sulco/scene/visual.hpp"

// A Chrono body's shapes as sulco's, in its reference frame. Its centre of mass has a frame of its own.
namespace sulco::detail::in_chrono {

[[nodiscard]] inline Mesh scaled(Mesh mesh, const Vec3& scale) {
    for (Vec3& vertex : mesh.vertices) vertex *= scale;
    if (scale.x * scale.y * scale.z < 0) {
        for (auto& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
    }
    return mesh;
}

[[nodiscard]] inline Mesh triangles_of(const chrono::ChTriangleMesh& source) {
    Mesh mesh;
    if (const auto* connected = dynamic_cast<const chrono::ChTriangleMeshConnected*>(&source)) {
        for (const auto& vertex : connected->GetCoordsVertices())
            mesh.vertices.push_back(from_chrono(vertex));
        for (const auto& face : connected->GetIndicesVertexes()) {
            const glm::uvec3 corners(face.x(), face.y(), face.z());
            mesh.triangles.push_back({corners.x, corners.y, corners.z});
        }
        return mesh;
    }
    for (std::uint32_t i = 0; i < source.GetNumTriangles(); ++i) {
        const chrono::ChTriangle face = source.GetTriangle(i);
        for (const auto& corner : {face.p1, face.p2, face.p3}) mesh.vertices.push_back(from_chrono(corner));
        mesh.triangles.push_back({3 * i, 3 * i + 1, 3 * i + 2});
    }
    return mesh;
}

/// Chrono has each primitive twice, to collide and to be seen, with the same getters.
template <class BoxKind, class SphereKind, class CylinderKind, class CapsuleKind, class EllipsoidKind>
struct Primitives {
    [[nodiscard]] static std::optional<Visual> read(const auto* shape, const Pose& pose) {
        const Pose y_along_z = pose * Pose{.rotation = rotation_by({degrees(90), 0, 0})};
        if (const auto* box = dynamic_cast<const BoxKind*>(shape))
            return Visual{Box{from_chrono(box->GetLengths())}, pose};
        if (const auto* ball = dynamic_cast<const SphereKind*>(shape))
            return Visual{Sphere{ball->GetRadius()}, pose};
        if (const auto* drum = dynamic_cast<const CylinderKind*>(shape)) {
            return Visual{Wheel{drum->GetRadius(), drum->GetHeight()}, y_along_z};
        }
        if (const auto* capsule = dynamic_cast<const CapsuleKind*>(shape)) {
            return Visual{Capsule{capsule->GetRadius(), capsule->GetHeight()}, y_along_z};
        }
        if (const auto* egg = dynamic_cast<const EllipsoidKind*>(shape)) {
            return Visual{scaled(tessellate(Sphere{1}), from_chrono(egg->GetSemiaxes())), pose};
        }
        return std::nullopt;
    }
};

using Colliding =
    Primitives<chrono::ChCollisionShapeBox, chrono::ChCollisionShapeSphere, chrono::ChCollisionShapeCylinder,
               chrono::ChCollisionShapeCapsule, chrono::ChCollisionShapeEllipsoid>;
using Seen = Primitives<chrono::ChVisualShapeBox, chrono::ChVisualShapeSphere, chrono::ChVisualShapeCylinder,
                        chrono::ChVisualShapeCapsule, chrono::ChVisualShapeEllipsoid>;

/// None if one of them is of a kind that sulco does not have, such as a convex hull.
[[nodiscard]] inline std::vector<Visual> collision_shapes_of(const chrono::ChBody& body) {
    std::vector<Visual> found;
    if (!body.GetCollisionModel()) return found;
    for (const auto& [shape, frame] : body.GetCollisionModel()->GetShapeInstances()) {
        std::optional<Visual> piece = Colliding::read(shape.get(), from_chrono(frame));
        if (auto* mesh = dynamic_cast<chrono::ChCollisionShapeTriangleMesh*>(shape.get())) {
            piece = {triangles_of(*mesh->GetMesh()), from_chrono(frame)};
        }
        if (!piece) return {};
        found.push_back(std::move(*piece));
    }
    return found;
}

/// Those that are not solids, such as lines and glyphs, are left out.
[[nodiscard]] inline std::vector<Visual> visual_shapes_of(const chrono::ChBody& body) {
    std::vector<Visual> found;
    if (!body.GetVisualModel()) return found;
    for (const auto& instance : body.GetVisualModel()->GetShapeInstances()) {
        const Pose pose = from_chrono(instance.frame);
        std::optional<Visual> piece = Seen::read(instance.shape.get(), pose);
        if (auto* mesh = dynamic_cast<chrono::ChVisualShapeTriangleMesh*>(instance.shape.get())) {
            piece = {scaled(triangles_of(*mesh->GetMesh()), from_chrono(mesh->GetScale())), pose};
        }
        if (const auto* file = dynamic_cast<const chrono::ChVisualShapeModelFile*>(instance.shape.get())) {
            piece = {MeshFile{file->GetFilename(), from_chrono(file->GetScale())}, pose};
        }
        if (!piece || !instance.shape->IsVisible()) continue;
        const chrono::ChColor colour = instance.shape->GetColor();
        piece->colour = {colour.R, colour.G, colour.B};
        found.push_back(std::move(*piece));
    }
    return found;
}

}  // namespace sulco::detail::in_chrono
