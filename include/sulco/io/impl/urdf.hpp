#pragma once
#include "sulco/core/detail/linkage.hpp"
#include "sulco/io/detail/text/encoding.hpp"
#include "sulco/io/detail/text/paths.hpp"
#include "sulco/io/detail/urdf/build.hpp"
#include "sulco/io/detail/urdf/xacro.hpp"
#include "sulco/io/urdf.hpp"

namespace sulco {

SULCO_FUNCTION Result<UrdfRover> parse_urdf(std::span<const std::byte> bytes, std::string_view name,
                                            const UrdfOptions& options) {
    namespace urdf = detail::urdf;
    if (bytes.size() > max_urdf_bytes) return detail::too_large(name, max_urdf_bytes);
    const auto text = detail::decode_text(bytes, name);
    if (!text) return text.error();
    UrdfRover result;
    urdf::Report report(name, result);
    tinyxml2::XMLDocument document;
    const auto robot = urdf::parse_document(document, *text, report);
    if (!robot) return robot.error();

    urdf::MeshLibrary meshes(detail::path_of(name).parent_path(), options);
    const auto built = urdf::build_rover(**robot, options, meshes, report, result);
    // An included file may hold only materials, or it may hold what is missing.
    for (const urdf::Element* include : urdf::children(**robot, "xacro:include")) {
        const Error unread = report.error(urdf::line_of(*include),
                                          std::string("<xacro:include> is not read: ") + urdf::xacro_advice);
        if (!built) return Error{built.error().message + "; " + unread.message};
        const std::string filename = urdf::attribute(include, "filename");
        if (const auto path = meshes.locate(filename)) result.includes.push_back(*path);
        const auto included = meshes.bytes_named(filename);
        if (!included) {
            report.warn(unread, "that file is not found, and any links in it are missing");
        } else if (urdf::may_add_links(detail::to_utf8(detail::text_of(*included)))) {
            return unread;
        }
    }
    if (!built) return built.error();
    return result;
}

SULCO_FUNCTION Result<UrdfRover> read_urdf(const std::filesystem::path& path, const UrdfOptions& options) {
    const auto bytes = read_file(path, max_urdf_bytes);
    if (!bytes) return bytes.error();
    const std::string name = detail::name_of(path);
    const auto as_it_is = [&] { return parse_urdf(*bytes, name, options); };
    if (detail::extension_of(name) != "xacro") {
        auto plain = as_it_is();
        if (plain.error().message.find(detail::urdf::xacro_advice) == std::string::npos) return plain;
    }
    const auto expanded = detail::urdf::expand_xacro(path, options);
    if (!expanded) return expanded.error();
    if (const auto& expansion = *expanded) {
        auto rover = parse_urdf(expansion->urdf, name + " (expanded)", options);
        if (rover) rover->includes = expansion->includes;
        return rover;
    }
    auto plain = as_it_is();
    if (plain) return plain;
    return Error{plain.error().message + " (the xacro program is not installed: pip install xacro)"};
}

}  // namespace sulco
