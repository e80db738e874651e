// `sulco.Batch`: many worlds with one rover each, for vector environments.
#include "parts.hpp"
#include "site.hpp"

namespace sulco::python {
namespace {

struct BatchReading {
    std::vector<Vec3> position{};
    std::vector<double> heading{}, pitch{}, roll{}, speed{}, turn_rate{}, slip{}, sinkage{}, energy{};
    std::vector<Outcome> outcome{};
    std::vector<Flags> flags{};
};

struct Slot {
    /// Shared with any `World` that looks into it, which a reset leaves behind.
    std::shared_ptr<Site> site{};
    RoverId rover{};
};

class Worlds {
public:
    Worlds(RoverModel<float> model, std::size_t count, ParallelFor workers)
        : model_(std::move(model)), slots_(count), workers_(std::move(workers)) {}

    [[nodiscard]] std::size_t size() const { return slots_.size(); }

    [[nodiscard]] Result<Slot> at(std::size_t index) const {
        if (Result<> valid = require_index(index); !valid) return valid.error();
        if (!slots_[index].site) return Error{"world " + std::to_string(index) + " has never been reset"};
        return slots_[index];
    }

    /// Replaces all of those worlds, or none.
    Result<> reset(const std::vector<std::size_t>& indices, const std::vector<TerrainDef>& terrains,
                   const std::vector<Placement>& placements) {
        if (terrains.size() != indices.size() || placements.size() != indices.size())
            return Error{"there must be one terrain and one placement for each index"};
        std::vector<Slot> fresh(indices.size());
        Result<> done = for_each(indices.size(), [&](std::size_t i) -> Result<> {
            if (Result<> valid = require_index(indices[i]); !valid) return valid;
            auto site = Site::make({.terrain = terrains[i]});
            const auto rover = site ? site->add(model_, placements[i]) : site.error();
            if (!rover) return rover.error();
            fresh[i] = {std::make_shared<Site>(*std::move(site)), *rover};
            return {};
        });
        for (std::size_t i = 0; done && i < indices.size(); ++i) slots_[indices[i]] = std::move(fresh[i]);
        return done;
    }

    /// @param active Nonzero for each world that is to be stepped.
    Result<BatchReading> step(const std::vector<DriveCommand>& commands,
                              const std::vector<std::int64_t>& active, double dt, int count) {
        for (std::size_t i = 0; i < size(); ++i) {
            if (!slots_[i].site) return at(i).error();
            if (Result<> valid = validate(commands[i]); !valid) return valid.error();
        }
        BatchReading reading = blank_reading();
        const Result<> done = for_each(size(), [&](std::size_t i) -> Result<> {
            World<float>& world = slots_[i].site->world;
            if (active[i] != 0) {
                if (Result<> told = world.drive(slots_[i].rover, commands[i]); !told) return told;
                for (int step = 0; step < count; ++step) reading.flags[i] |= world.step(dt).flags;
            }
            const auto now = world.telemetry(slots_[i].rover);
            if (!now) return now.error();
            note(*now, i, reading);
            return {};
        });
        if (!done) return done.error();
        return reading;
    }

private:
    [[nodiscard]] Result<> require_index(std::size_t index) const {
        return detail::Require().within("the index", double(index), 0, double(size()) - 1).result();
    }

    /// Shares the work out, and gives the error of the lowest index.
    template <std::invocable<std::size_t> Work>
    Result<> for_each(std::size_t count, const Work& work) const {
        std::vector<Result<>> results(count);
        detail::for_each_index(workers_, count, 2, [&](std::size_t i) { results[i] = work(i); });
        const auto failed = std::ranges::find_if(results, [](const Result<>& result) { return !result; });
        return failed == results.end() ? Result<>() : *failed;
    }

    [[nodiscard]] BatchReading blank_reading() const {
        BatchReading all{.position = std::vector<Vec3>(size()),
                         .outcome = std::vector<Outcome>(size()),
                         .flags = std::vector<Flags>(size())};
        for (auto* column : {&all.heading, &all.pitch, &all.roll, &all.speed, &all.turn_rate, &all.slip,
                             &all.sinkage, &all.energy})
            column->resize(size());
        return all;
    }

    static void note(const Telemetry& now, std::size_t i, BatchReading& all) {
        all.position[i] = now.position;
        all.heading[i] = now.heading;
        all.pitch[i] = now.pitch;
        all.roll[i] = now.roll;
        all.speed[i] = now.speed;
        all.turn_rate[i] = glm::dot(now.twist.angular, now.pose.rotation * Vec3(0, 0, 1));
        all.energy[i] = now.energy;
        all.outcome[i] = now.outcome;
        for (const WheelTelemetry& wheel : now.wheels) {
            all.slip[i] += wheel.slip / double(now.wheels.size());
            all.sinkage[i] += wheel.sinkage / double(now.wheels.size());
        }
    }

    RoverModel<float> model_;
    std::vector<Slot> slots_;
    ParallelFor workers_;
};

using PyBatch = Guarded<Worlds>;

std::size_t size_of(const PyBatch& self) {
    return self.use([](const Worlds& worlds) { return worlds.size(); });
}

BatchReading step_batch(const PyBatch& self, nb::handle commands, double dt, int count, nb::handle mask,
                        nb::handle mode) {
    const std::size_t size = size_of(self);
    take(detail::Require().within("dt", dt, 1e-9, 1000).not_negative("count", count).result());
    const auto drive_mode = from_python<DriveMode>(mode, {"mode"});
    const std::vector rows = read_array<double>(commands, {"commands"}, {size, 3}).numbers;
    const std::vector active = mask.is_none() ? std::vector<std::int64_t>(size, 1)
                                              : read_array<std::int64_t>(mask, {"mask"}, {size}).numbers;
    std::vector<DriveCommand> each(size);
    for (std::size_t i = 0; i < size; ++i)
        each[i] = {rows[3 * i], rows[3 * i + 1], rows[3 * i + 2], 0, drive_mode};
    return take(self.run([&](Worlds& worlds) { return worlds.step(each, active, dt, count); }));
}

}  // namespace

void bind_batch(nb::module_& module) {
    using All = BatchReading;
    record<All>(module, "The rovers of a `Batch`, with an item for each.",
                {{"position", &All::position, "In the terrain's frame [m]."},
                 {"heading", &All::heading, "[rad]"},
                 {"pitch", &All::pitch, "[rad]"},
                 {"roll", &All::roll, "[rad]"},
                 {"speed", &All::speed, "Along the chassis's x [m/s]."},
                 {"turn_rate", &All::turn_rate, "About its z [rad/s]."},
                 {"slip", &All::slip, "The mean of its wheels."},
                 {"sinkage", &All::sinkage, "The mean of its wheels [m]."},
                 {"energy", &All::energy, "The net work of its motors since the reset [J]."},
                 {"outcome", &All::outcome, "Whether each is moving, stopped, stuck or overturned."},
                 {"flags", &All::flags, "Trouble in the steps of this call."}});

    nb::class_<PyBatch> type(module, "Batch", "Separate worlds with one rover each, stepped in one call.");
    type.def(
        "__init__",
        [](PyBatch* self, const RoverDef& rover, int count, std::optional<int> workers) {
            take(detail::Require().within("count", count, 1, 1e6).result());
            Worlds worlds(take(RoverModel<float>::make(rover)), std::size_t(count), workers_of(workers));
            new (self) PyBatch(TerrainDef{}, [&] { return Result<Worlds>(std::move(worlds)); });
        },
        "rover"_a, "count"_a, "workers"_a = nb::none(),
        "Makes `count` worlds, which must be reset before a step. `workers` is by default one for each "
        "core.");
    type.def("__len__", &size_of);
    type.def(
        "reset",
        [](const PyBatch& self, const std::vector<std::size_t>& indices,
           const std::vector<TerrainDef>& terrains, const std::vector<Placement>& placements) {
            for (const TerrainDef& terrain : terrains) self.watch(terrain);
            take(self.run([&](Worlds& worlds) { return worlds.reset(indices, terrains, placements); }));
        },
        "indices"_a, "terrains"_a, "placements"_a,
        "Makes those worlds anew, each with a terrain and a placement.");
    type.def(
        "step", &step_batch, "commands"_a, "dt"_a = 1.0 / 60, "count"_a = 1, "mask"_a = nb::none(),
        "mode"_a = "speed",
        nb::sig("def step(self, commands: numpy.typing.ArrayLike, dt: float = 1 / 60, count: int = 1, "
                "mask: numpy.typing.ArrayLike | None = None, mode: sulco._core.DriveMode = 'speed') "
                "-> sulco._core.BatchReading"),
        "Drives each rover by a row of speed [m/s], curvature [1/m] and turn rate [rad/s], for `count` steps "
        "of `dt` [s]. Worlds outside the mask are only read.");
    type.def(
        "world",
        [](const PyBatch& self, std::size_t index) {
            return PyWorld(self, take(self.use([&](const Worlds& worlds) { return worlds.at(index); })).site);
        },
        "index"_a, "One of its worlds, until that is next reset.");
}

}  // namespace sulco::python
