#include "commands/rover_files.hpp"

#include <nlohmann/json.hpp>

#include "sulco/io/detail/mesh/buffer_path.hpp"
#include "sulco/io/detail/text/encoding.hpp"
#include "sulco/io/files.hpp"

namespace cli {
namespace {

/// The reader never opens a mesh that is only drawn, so it cannot name them.
std::vector<std::filesystem::path> buffers_of(const std::filesystem::path& gltf) {
    const auto bytes = sulco::read_file(gltf);
    const auto text = bytes ? sulco::detail::decode_text(*bytes, "") : bytes.error();
    if (!text) return {};
    const auto document = nlohmann::json::parse(*text, nullptr, false);
    if (!document.contains("buffers")) return {};

    std::vector<std::filesystem::path> files;
    for (const nlohmann::json& buffer : document["buffers"]) {
        if (!buffer.contains("uri") || !buffer["uri"].is_string()) continue;
        const auto& uri = buffer["uri"].get_ref<const std::string&>();
        if (!uri.starts_with("data:")) files.push_back(gltf.parent_path() / sulco::detail::path_of_uri(uri));
    }
    return files;
}

}  // namespace

std::vector<std::filesystem::path> files_of(const sulco::UrdfRover& rover) {
    std::vector<std::filesystem::path> files = rover.includes;
    for (const std::filesystem::path& mesh : rover.meshes) {
        files.push_back(mesh);
        if (sulco::detail::extension_of(sulco::detail::name_of(mesh)) == "gltf")
            std::ranges::copy(buffers_of(mesh), std::back_inserter(files));
    }
    return files;
}

}  // namespace cli
