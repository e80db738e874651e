#include <limits>
#include <set>
#include <unordered_set>

#include "approx.hpp"
#include "sulco/core/detail/require.hpp"
#include "sulco/core/detail/snapshot.hpp"
#include "sulco/core/flags.hpp"
#include "sulco/core/id.hpp"
#include "sulco/core/inertia.hpp"
#include "sulco/core/pose.hpp"

using namespace sulco;

TEST_CASE("an id stays stale when its slot is used again") {
    detail::Slots<struct Tag, int> slots;
    const auto first = slots.add(1);
    CHECK(slots.remove(first));
    const auto second = slots.add(2);
    CHECK(second.index == first.index);
    CHECK(slots.find(first) == nullptr);
    CHECK(*slots.find(second) == 2);
    CHECK_FALSE(slots.remove({}));
}

TEST_CASE("the first fault names its field, value and range") {
    const auto result =
        detail::Require().positive("a", 1).within("cell", 20, 0.5, 10).positive("b", -1).result();
    CHECK(result.error().message == "cell is 20, but must be from 0.5 to 10");
    CHECK_FALSE(detail::Require().not_negative("a", std::numeric_limits<double>::quiet_NaN()).result());
    CHECK_FALSE(detail::Require().positive("a", std::numeric_limits<double>::infinity()).result());
}

TEST_CASE("poses compose, invert and advance") {
    const Pose pose = advanced({}, {{1, 0, 0}, {0, 0, degrees(45)}}, 2);
    CHECK(glm::distance(pose * Vec3(1, 0, 0), Vec3(2, 1, 0)) < 1e-12);
    CHECK(glm::distance((inverse(pose) * pose) * Vec3(1, 2, 3), Vec3(1, 2, 3)) < 1e-12);
    CHECK(glm::angle(blend({}, pose, 0.5).rotation) == within(1e-9, degrees(45)));
}

TEST_CASE("a snapshot that is cut, changed, newer or of another kind is refused") {
    constexpr detail::SnapshotKind kind{"thing", 2};
    const std::array payload{1.5, -2.0, 3.25};
    Bytes sealed(1000);
    detail::seal(kind, sealed, [&](detail::ByteWriter& out) { out.write(payload.data(), payload.size()); });
    CHECK(sealed.size() == 28 + sizeof(payload) + 8);
    const auto written = std::as_bytes(std::span(payload));
    const auto read = detail::unseal(kind, sealed)->payload;
    CHECK(std::equal(written.begin(), written.end(), read.begin(), read.end()));
    for (std::size_t i = 0; i < sealed.size(); ++i) {
        Bytes changed = sealed;
        changed[i] ^= std::byte{0x10};
        CHECK_FALSE(detail::unseal(kind, changed));
        if (i >= 8)
            CHECK(detail::unseal(kind, std::span(sealed).first(i)).error().message ==
                  "the snapshot is cut short");
    }
    CHECK(detail::unseal({"thing", 1}, sealed).error().message.find("newer") != std::string::npos);
    CHECK(detail::unseal({"other", 2}, sealed).error().message.find("does not hold") != std::string::npos);
}

TEST_CASE("the checksum is that of xxhsum -H1, for the bytes 0, 1, 2...") {
    const auto hash_of_first = [](std::size_t count) {
        Bytes bytes(count);
        for (std::size_t i = 0; i < count; ++i) bytes[i] = static_cast<std::byte>(i);
        return detail::hash_of(bytes);
    };
    CHECK(hash_of_first(0) == 0xef46db3751d8e999);
    CHECK(hash_of_first(3) == 0xe5c7bb4533bc65dd);
    CHECK(hash_of_first(15) == 0xa948f5f0f6abac2d);
    CHECK(hash_of_first(32) == 0xcbf59c5116ff32b4);
    CHECK(hash_of_first(111) == 0x666cc5e38345de58);
}

TEST_CASE("solids have the inertia of the textbooks") {
    CHECK(inertia_of(Box{{1, 2, 3}}, 12) == principal_inertia(13, 10, 5));
    CHECK(inertia_of(Sphere{2}, 5)[2].z == within(1e-12, 8));
    CHECK(inertia_of(Wheel{.radius = 2, .width = 3}, 4)[1].y == within(1e-12, 8));
    CHECK(inertia_of(Capsule{2, 0}, 5)[0].x == within(1e-12, 8));
}

TEST_CASE("ids are keys, and flags combine") {
    using Thing = Id<struct ThingTag>;
    CHECK(std::set<Thing>{{1, 1}, {1, 2}, {1, 1}}.size() == 2);
    CHECK(std::unordered_set<Thing>{{1, 1}, {1, 2}, {1, 1}}.size() == 2);
    CHECK((Flag::buried | Flag::stale_id | Flag::buried).names() ==
          std::vector<std::string_view>{"stale_id", "buried"});
}
