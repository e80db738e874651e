#include "reading.hpp"
#include "sulco/io/detail/text/text.hpp"
#include "sulco/io/meshes.hpp"

#ifndef SULCO_NO_ASSIMP
namespace sulco::test {
namespace {

/// From the origin to the furthest vertex, along each axis.
Vec3 half_size(const Result<Mesh>& mesh) {
    Vec3 half(0.0);
    for (const Vec3& vertex : accepted(mesh).vertices) half = glm::max(half, glm::abs(vertex));
    return half;
}

Result<Mesh> edited_tyre(const char* name, std::string_view from, std::string_view to) {
    return parse_mesh(bytes_of(edited_sample(name, from, to)), name, [](const std::filesystem::path& buffer) {
        return read_file(sample_file(buffer.string()));
    });
}

const Vec3 tyre_half_size(0.05, 0.02, 0.05);

TEST_CASE("COLLADA and glTF give their triangles where their nodes put them, in metres") {
    for (const char* name : {"tyre.dae", "tyre.gltf", "tyre.glb"})
        CHECK(glm::distance(half_size(read_mesh(sample_file(name))), tyre_half_size) < 1e-6);
    CHECK(glm::distance(half_size(edited_tyre("tyre.dae", "Z_UP", "Y_UP")), tyre_half_size) < 1e-6);
    CHECK(glm::distance(half_size(edited_tyre("tyre.dae", "meter=\"1\"", "meter=\"0.01\"")),
                        tyre_half_size / 100.0) < 1e-8);
    const auto placed = edited_tyre("tyre.gltf", R"("children")",
                                    R"("scale": [2, 1, 1], "translation": [0, 0, 1], "children")");
    CHECK(glm::distance(half_size(placed), Vec3(0.1, 0.02, 1.05)) < 1e-6);
    const std::string wide = in_utf16(detail::text_of(accepted(read_file(sample_file("tyre.dae")))));
    CHECK(glm::distance(half_size(parse_mesh(bytes_of(wide), "m.DAE")), tyre_half_size) < 1e-6);
}

TEST_CASE("a glTF reads only buffers in its own folder") {
    CHECK(edited_tyre("tyre.gltf", "tyre.bin", "./ty%72e.bin"));
    check_refused(edited_tyre("tyre.gltf", "tyre.bin", "absent.bin"), "absent.bin: cannot be read");
    for (const char* uri : {"../other/tyre.bin", "/other/tyre.bin", "a/../../tyre.bin", "tyre.txt"}) {
        const auto load = [](const std::filesystem::path& buffer) -> Result<Bytes> {
            CHECK(buffer.generic_string().starts_with("kit/"));
            CHECK(buffer.generic_string().find("..") == std::string::npos);
            CHECK(buffer.extension() == ".bin");
            return Error{"absent"};
        };
        CHECK_FALSE(parse_mesh(bytes_of(edited_sample("tyre.gltf", "tyre.bin", uri)), "kit/m.gltf", load));
    }
}

TEST_CASE("COLLADA and glTF past a limit are refused before they are loaded") {
    check_refused(edited_tyre("tyre.gltf", "\"count\": 48", "\"count\": 2000000000"),
                  "more triangles than the limit");
    check_refused(edited_tyre("tyre.gltf", "\"children\": [1]", "\"children\": [1, 1]"), "two parents");
    check_refused(edited_tyre("tyre.dae", "count=\"150\"", "count=\"2000000000\""),
                  "cannot hold the 2000000000 values");
    check_refused(edited_tyre("tyre.dae", "</mesh>", "<triangles count=\"3000000\"/></mesh>"),
                  "more triangles than the limit");
    for (const char* count : {"count=\"0\"", "count=\"149\"", ""})
        check_refused(edited_tyre("tyre.dae", "count=\"150\"", count), "reaches past its <float_array>");
    std::string doubling;
    for (int i = 0; i < 40; ++i) {
        const std::string next = "<instance_node url=\"#n" + std::to_string(i + 1) + "\"/>";
        doubling.append("<node id=\"n")
            .append(std::to_string(i))
            .append("\">")
            .append(next)
            .append(next)
            .append("</node>");
    }
    for (const std::string& nodes :
         {doubling, std::string(R"(<node id="a"><instance_node url="#a"/></node>)")})
        check_refused(edited_tyre("tyre.dae", "</visual_scene>", nodes + "</visual_scene>"),
                      "nodes past the limit");
    check_refused(parse_mesh(bytes_of("<COLLADA><broken"), "m.dae"), "m.dae: is not a valid mesh");
}

}  // namespace
}  // namespace sulco::test
#endif
