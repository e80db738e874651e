// The cell kernel, and the arithmetic that it is made of.
#include <array>
#include <utility>

#include "runners/counting_lanes.hpp"
#include "runners/reference_scene.hpp"
#include "runners/serve.hpp"
#include "sulco/terrain/detail/contact/contact_pass.hpp"
#include "sulco/terrain/terrain.hpp"

namespace bench {
namespace {

/// A plate that sinks and slides, so wide that nearly every lane of the kernel has a cell to work on. It is
/// never committed, so each step does the same work.
class PressedPlate final : public Simulation {
public:
    explicit PressedPlate(Fields& /*settings*/) {
        terrain_.move(plate_, {pose_.position + sulco::Vec3(0, 0, 0.001)}, twist_, counted_step);
        terrain_.commit(counted_step);
    }

    void step(double dt) override { contact_ = terrain_.evaluate(plate_, pose_, twist_, dt); }

    void read(Fields& readings) override {
        const Operations operations = count_operations();
        readings.set("cells", contact_.area / (reference::cell * reference::cell));
        readings.set("quick", operations.quick).set("slow", operations.slow).set("lanes", Lanes::count);
    }

private:
    static constexpr double counted_step = 0.0005;  // [s]

    /// Of one `evaluate`.
    Operations count_operations() {
        const auto ground = *sulco::detail::Ground<float>::make(reference::terrain());
        const sulco::detail::ContactShape<float> plate(*sulco::detail::make_geometry(box, reference::cell),
                                                       reference::cell);
        const sulco::detail::Sweep sweep(plate.geometry, plate.history, pose_, twist_, counted_step,
                                         reference::cell);
        Counting::done = {};
        kernel::find_contact<kernel::Lanes<Counting>, float>(ground, plate, sweep, {.derivative = true});
        return Counting::done;
    }

    const sulco::Box box{{1.92, 1.92, 0.2}};
    sulco::Terrain<float> terrain_ = *sulco::Terrain<float>::make(reference::terrain());
    sulco::ShapeId plate_ = *terrain_.add(box);
    sulco::Pose pose_{{0, 0, 0.08}};
    sulco::Twist twist_{{0.1, 0, -0.05}};
    sulco::Contact contact_;
};

/// The processor's own pace on the kernel's lanes: chains that do not wait for each other, in registers. As
/// in the kernel, a product and a sum are two instructions.
class Arithmetic final : public Simulation {
public:
    explicit Arithmetic(Fields& settings) : slow_(settings.take("slow", false)) {
        for (std::size_t i = 0; i < chains; ++i) values_[i] = 1.0 + static_cast<double>(i);
    }

    void step(double dt) override {
        const Lanes half = 0.5 + dt;  // Unknown to the compiler. Both sequences converge.
        if (slow_) return repeat([half](Lanes x) { return half / sqrt(x); }, each_chain);
        repeat([half](Lanes x) { return x * half + half; }, each_chain);
    }

    void read(Fields& readings) override {
        double checksum = 0;
        for (const Lanes value : values_) checksum += sum(value);
        readings.set("operations", 2 * chains * rounds).set("checksum", checksum);
    }

private:
    static constexpr std::size_t chains = 14;
    static constexpr std::size_t rounds = 1000;
    static constexpr std::make_index_sequence<chains> each_chain{};

    template <std::size_t... Chain>
    void repeat(const std::invocable<Lanes> auto& pair_of_operations, std::index_sequence<Chain...>) {
        const auto run = [&](auto... value) {
            for (std::size_t round = 0; round < rounds; ++round) ((value = pair_of_operations(value)), ...);
            values_ = {value...};
        };
        run(values_[Chain]...);
    }

    bool slow_;
    std::array<Lanes, chains> values_{};
};

}  // namespace
}  // namespace bench

int main(int count, char** arguments) {
    using namespace bench;
    return serve(count, arguments, {{"plate", make<PressedPlate>}, {"arithmetic", make<Arithmetic>}});
}
