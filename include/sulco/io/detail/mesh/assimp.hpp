#pragma once
// Meshes as COLLADA and glTF, through Assimp where its headers are found.
#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "sulco/core/bytes.hpp"
#include "sulco/core/detail/byte_stream.hpp"
#include "sulco/io/detail/mesh/buffer_path.hpp"
#include "sulco/io/detail/mesh/scene_limits.hpp"
#include "sulco/io/detail/shared_library.hpp"
#include "sulco/io/detail/text/paths.hpp"

#if !defined(SULCO_NO_ASSIMP) && (defined(SULCO_ASSIMP_LIBRARY) || __has_include(<assimp/cimport.h>))
#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#ifndef SULCO_ASSIMP_LIBRARY
#define SULCO_ASSIMP_LIBRARY "libassimp.so"
#endif
#define SULCO_ASSIMP(function) SULCO_IMPORT(::sulco::detail::assimp_library(), function)
#endif

namespace sulco::detail {

/// Gives the bytes of a glTF's buffer from its path.
using BufferLoader = std::function<Result<Bytes>(const std::filesystem::path&)>;

#ifdef SULCO_ASSIMP

[[nodiscard]] inline void* assimp_library() {
    static void* const library = load_library(SULCO_ASSIMP_LIBRARY);
    return library;
}

/// All the files that Assimp may open: the mesh's own, and its buffers.
class AssimpFiles {
public:
    AssimpFiles(std::string_view content, std::string_view name, const BufferLoader& load)
        : content_(content),
          name_("mesh." + extension_of(name)),
          folder_(path_of(name).parent_path()),
          load_(load) {}

    [[nodiscard]] const char* name() const { return name_.c_str(); }
    [[nodiscard]] const std::optional<Error>& buffer_error() const { return buffer_error_; }

    aiFileIO callbacks() {
        return {[](aiFileIO* io, const char* file, const char*) -> aiFile* {
                    const auto bytes = reinterpret_cast<AssimpFiles*>(io->UserData)->find(file);
                    return bytes ? &(new File(*bytes))->calls : nullptr;
                },
                [](aiFileIO*, aiFile* file) { delete &File::of(file); }, reinterpret_cast<aiUserData>(this)};
    }

private:
    struct File {
        explicit File(std::string_view content) : bytes(content) {
            calls.UserData = reinterpret_cast<aiUserData>(this);
            calls.TellProc = [](aiFile* file) { return of(file).offset; };
            calls.FileSizeProc = [](aiFile* file) { return of(file).bytes.size(); };
            calls.ReadProc = [](aiFile* file, char* into, std::size_t size,
                                std::size_t count) -> std::size_t {
                const std::size_t copied = of(file).bytes.copy(into, size * count, of(file).offset);
                of(file).offset += copied;
                return size == 0 ? 0 : copied / size;
            };
            calls.SeekProc = [](aiFile* file, std::size_t by, aiOrigin from) {
                File& self = of(file);
                by += from == aiOrigin_END ? self.bytes.size() : from == aiOrigin_CUR ? self.offset : 0;
                if (by > self.bytes.size()) return aiReturn_FAILURE;
                self.offset = by;
                return aiReturn_SUCCESS;
            };
        }
        static File& of(aiFile* file) { return *reinterpret_cast<File*>(file->UserData); }

        aiFile calls{};
        std::string_view bytes;
        std::size_t offset = 0;
    };

    std::optional<std::string_view> find(std::string_view file) {
        if (file == name_) return content_;
        const auto path = buffer_path(file);
        if (!path || !load_) return std::nullopt;
        auto buffer = buffers_.find(*path);
        if (buffer == buffers_.end()) buffer = buffers_.emplace(*path, load_(folder_ / *path)).first;
        if (buffer->second) return text_of(*buffer->second);
        if (!buffer_error_) buffer_error_ = buffer->second.error();
        return std::nullopt;
    }

    std::string_view content_;
    std::string name_;
    std::filesystem::path folder_;
    const BufferLoader& load_;
    std::map<std::filesystem::path, Result<Bytes>> buffers_;
    std::optional<Error> buffer_error_;
};

/// Adds a node's triangles and those below it. An error is the cause alone.
inline Result<> add_node(Mesh& whole, const aiScene& scene, const aiNode& node, glm::dmat4 place) {
    const aiMatrix4x4& m = node.mTransformation;
    place *= glm::dmat4(m.a1, m.b1, m.c1, 0, m.a2, m.b2, m.c2, 0, m.a3, m.b3, m.c3, 0, m.a4, m.b4, m.c4, 1);
    const bool mirrored = glm::determinant(place) < 0;
    for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
        const aiMesh& part = *scene.mMeshes[index];
        if (!(part.mPrimitiveTypes & aiPrimitiveType_TRIANGLE)) continue;
        const auto first = static_cast<std::uint32_t>(whole.vertices.size());
        if (whole.triangles.size() + part.mNumFaces > max_file_triangles ||
            whole.vertices.size() + part.mNumVertices > 3 * max_file_triangles)
            return Error{"has more triangles than the limit of " + std::to_string(max_file_triangles)};
        for (const aiVector3D& at : std::span(part.mVertices, part.mNumVertices))
            if (!is_finite(whole.vertices.emplace_back(place * glm::dvec4(at.x, at.y, at.z, 1))))
                return Error{"has a vertex that is not finite"};
        for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
            if (face.mNumIndices != 3) continue;
            const unsigned* corners = face.mIndices;
            if (*std::max_element(corners, corners + 3) >= part.mNumVertices)
                return Error{"has a face without its vertices"};
            whole.triangles.push_back(
                {first + corners[0], first + corners[mirrored ? 2 : 1], first + corners[mirrored ? 1 : 2]});
        }
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
        if (auto added = add_node(whole, scene, *child, place); !added) return added;
    return {};
}

inline Result<Mesh> import_mesh(std::string_view content, std::string_view name, const BufferLoader& load) {
    static std::mutex one_at_a_time;  // Assimp's C interface keeps its error in a global
    const std::lock_guard lock(one_at_a_time);
    AssimpFiles files(content, name, load);
    aiFileIO callbacks = files.callbacks();
    // As in RViz and Gazebo, COLLADA's unit counts and its up axis does not.
    aiPropertyStore* settings = SULCO_ASSIMP(aiCreatePropertyStore)();
    SULCO_ASSIMP(aiSetImportPropertyInteger)(settings, AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, 1);
    SULCO_ASSIMP(aiSetImportPropertyInteger)(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    const std::unique_ptr<const aiScene, decltype(&aiReleaseImport)> scene(
        SULCO_ASSIMP(aiImportFileExWithProperties)(files.name(), aiProcess_Triangulate, &callbacks, settings),
        SULCO_ASSIMP(aiReleaseImport));
    SULCO_ASSIMP(aiReleasePropertyStore)(settings);
    if (const auto& unread = files.buffer_error(); unread && !scene) return error_in(name, unread->message);
    if (!scene) {
        std::string cause = SULCO_ASSIMP(aiGetErrorString)();
        if (cause.starts_with("No suitable reader"))
            cause = "its syntax is broken, or it is in another format";
        return error_in(name, "is not a valid mesh: " + cause);
    }

    Mesh mesh;
    if (scene->mRootNode) {
        const auto added = add_node(mesh, *scene, *scene->mRootNode, glm::dmat4(1.0));
        if (!added) return error_in(name, added.error().message);
    }
    if (mesh.triangles.empty()) return error_in(name, "has no triangles");
    return mesh;
}

#endif

[[nodiscard]] inline bool is_assimp_name(std::string_view name) {
    return is_one_of(extension_of(name), {"dae", "gltf", "glb"});
}

[[nodiscard]] inline bool has_assimp() {
#ifdef SULCO_ASSIMP
    return assimp_library() != nullptr;
#else
    return false;
#endif
}

/// The text of a COLLADA or glTF file, or the JSON chunk of a binary glTF, once it is within the limits.
inline Result<std::string> checked_scene_text(std::span<const std::byte> bytes, std::string_view name) {
    if (bytes.size() > max_scene_bytes) return too_large(name, max_scene_bytes);
    const bool binary =
        extension_of(name) == "glb" && bytes.size() >= 20 && text_of(bytes).starts_with("glTF");
    auto text =
        binary ? std::string(text_of(bytes).substr(20, ByteReader(bytes.subspan(12)).read<std::uint32_t>()))
               : decode_text(bytes, name);
    if (!text) return text;
    const auto within =
        extension_of(name) == "dae" ? check_collada_limits(*text, name) : check_gltf_limits(*text, name);
    if (!within) return within.error();
    return text;
}

inline Result<Mesh> parse_assimp_mesh(std::span<const std::byte> bytes, std::string_view name,
                                      [[maybe_unused]] const BufferLoader& load) {
    const auto text = checked_scene_text(bytes, name);
    if (!text) return text.error();
#ifdef SULCO_ASSIMP
    if (has_assimp()) return import_mesh(extension_of(name) == "glb" ? text_of(bytes) : *text, name, load);
#endif
    return needs_library(name, "Assimp");
}

}  // namespace sulco::detail
