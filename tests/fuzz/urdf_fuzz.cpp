#include "sulco/io/urdf.hpp"

#include "fuzz.hpp"
#include "sulco/io/obj_writer.hpp"
#include "sulco/scene/tessellate.hpp"

/// Every mesh is a small wheel from memory, so no input reaches the disk.
static sulco::Result<sulco::Bytes> load_wheel(const std::filesystem::path&) {
    static const std::string obj =
        sulco::ObjWriter().add("wheel", sulco::tessellate(sulco::Wheel{1, 1}, 8)).text();
    const auto bytes = sulco::bytes_of(obj);
    return sulco::Bytes(bytes.begin(), bytes.end());
}

void fuzz(std::span<const std::byte> input) {
    sulco::UrdfOptions options{.couple_rockers = input.size() % 2 == 0, .loader = load_wheel};
    if (input.size() % 5 == 0) options.wheels = {"1", "2", "3"};
    if (input.size() % 7 == 0) options.steering = std::vector<std::string>{"k"};
    if (input.size() % 3 == 0) options.mass = 20;
    const auto read = sulco::parse_urdf(input, "input", options);
    if (!accepted(read)) return;
    expect(read->cell >= 0.001 && read->cell <= 0.05, "a usable cell");
    expect(!read->rover.wheels.empty(), "wheels");
    for (const sulco::BodyDef& body : read->rover.multibody.bodies)
        expect(body.mass > 0, "mass in every body");
}
