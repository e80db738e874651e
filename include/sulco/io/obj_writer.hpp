#pragma once
/// @file
/// Writes meshes and height maps as Wavefront OBJ. Needs glm alone.

#include <string>
#include <string_view>

#include "sulco/core/result.hpp"
#include "sulco/core/shapes.hpp"
#include "sulco/terrain/height_map.hpp"

namespace sulco {

/// The surface of a map, as two triangles between each four samples. Those that touch a hole are left out.
Result<Mesh> tessellate(const HeightMap& map);

/// Builds the text of an OBJ file object by object, for `write_file`. Its axes are those of the meshes.
class ObjWriter {
public:
    /// Vertices are placed by `pose`, and rounded to a micrometre.
    ObjWriter& add(std::string_view name, const Mesh& mesh, const Pose& pose = {});

    /// All that has been written.
    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string text_;
    std::size_t vertices_ = 0;
};

}  // namespace sulco

#ifndef SULCO_COMPILED
#include "sulco/io/impl/obj_writer.hpp"
#endif
