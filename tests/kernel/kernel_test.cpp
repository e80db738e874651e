#include "sulco/terrain/detail/contact/contact_pass.hpp"
#include "sulco/terrain/detail/snapshot/terrain_reader.hpp"
#include "terrain/bed.hpp"

namespace {

namespace target = detail::SULCO_TARGET;

/// A shape in mid-drive, with a copy of its terrain's insides on which the kernel can run.
template <Scalar Real>
struct OpenBed : Underway<Real> {
    explicit OpenBed(const Shape& form) : Underway<Real>(form) {
        copy = state.shapes.add({*detail::make_geometry(form, cell), cell});
        Bytes payload;
        this->terrain.append_payload(payload);
        REQUIRE(detail::TerrainReader<Real>::load(state, payload, detail::terrain_snapshot.version));
    }

    /// @param margin Added around the active domain [m].
    template <target::LaneType V>
    Contact contact(const Twist& twist, double margin = 0) {
        const auto& found = *state.shapes.find(copy);
        detail::Sweep sweep(found.geometry, found.history, this->carriage.pose, twist, frame_step, cell);
        sweep.domain = {sweep.domain.lowest - margin, sweep.domain.highest + margin};
        return target::find_contact<V>(state.ground, found, sweep, {.derivative = true});
    }

    static constexpr double cell = 0.02;
    ShapeId copy;
    detail::TerrainState<Real> state{*detail::Ground<Real>::make({.cell = cell})};
};

}  // namespace

TEST_CASE_TEMPLATE("the active domain's size changes no force", Real, float, double) {
    using Wide = target::WideLanes<Real>;
    OpenBed<Real> bed(test_wheel);
    const Contact found = bed.template contact<Wide>(bed.carriage.twist);
    const Contact widened = bed.template contact<Wide>(bed.carriage.twist, 5);
    CHECK(found.force.z > 400);
    CHECK(widened.force == found.force);
    CHECK(widened.derivative == found.derivative);
}
