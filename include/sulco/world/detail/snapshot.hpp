#pragma once
#include <algorithm>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sulco/world/detail/saved_contacts.hpp"
#include "sulco/world/detail/snapshot_header.hpp"

// A world's state as bytes: its rovers, their contacts and links, then its terrain. docs/snapshot-format.md
// has the layout.
namespace sulco::detail {

template <Scalar Real>
[[nodiscard]] std::uint32_t count_of(const Vehicles<Real>& vehicles) {
    std::uint32_t count = 0;
    vehicles.for_each([&](const Vehicle<Real>&) { ++count; });
    return count;
}

template <Scalar Real>
void write_world(Bytes& bytes, const WorldHeader& header, const Vehicles<Real>& vehicles,
                 const Contacts& contacts, const Terrain<Real>& terrain) {
    ByteWriter writer(bytes);
    header.write(writer);
    writer.write(count_of(vehicles));
    vehicles.for_each([&](const Vehicle<Real>& vehicle) {
        const std::string& name = vehicle.model.def().name;
        writer.write(static_cast<std::uint32_t>(name.size()));
        writer.write(name.data(), name.size());
        writer.write(vehicle.model.fingerprint());
        for (const ColliderState& collider : vehicle.colliders) writer.write(collider.shape.index);
        vehicle.write(writer);
    });
    write_contacts(writer, contacts, vehicles);
    terrain.append_payload(bytes);
}

/// Reads a snapshot into copies, and changes the world only once all of it has proved good.
template <Scalar Real>
class WorldReader {
public:
    WorldReader(const Unsealed& snapshot, Vehicles<Real>& vehicles, Contacts& contacts,
                Terrain<Real>& terrain)
        : reader_(snapshot.payload),
          version_(snapshot.version),
          vehicles_(vehicles),
          contacts_(contacts),
          terrain_(terrain) {}

    /// Returns the world's time.
    Result<double> load() {
        const WorldHeader header = WorldHeader::read(reader_, version_);
        if (header.real_size != sizeof(Real)) {
            return Error{sizeof(Real) == sizeof(float)
                             ? "the snapshot is in double precision, but the world is in float"
                             : "the snapshot is in float precision, but the world is in double"};
        }
        const auto count = reader_.read<std::uint32_t>();
        if (count != count_of(vehicles_)) {
            return Error{"the snapshot has " + std::to_string(count) + (count == 1 ? " rover" : " rovers") +
                         ", but the world has " + std::to_string(count_of(vehicles_))};
        }
        Require valid;
        valid.not_negative("the snapshot's time", header.time);
        loaded_.reserve(count);
        vehicles_.for_each([&](const Vehicle<Real>& vehicle) { valid.also(read_vehicle(vehicle)); });
        SavedContacts<Real> contacts(reader_, contacts_, vehicles_);
        if (valid.result()) valid.also(contacts.read(version_));
        if (!valid.result()) return valid.result().error();

        if (const Result<> read = load_terrain(); !read) return read.error();
        if (restore_slots()) valid.also(load_terrain());
        auto next = loaded_.begin();
        vehicles_.for_each([&](Vehicle<Real>& vehicle) { vehicle = std::move(*next++); });
        contacts.restore();
        if (!valid.result()) return valid.result().error();
        return header.time;
    }

private:
    /// A shape, and the terrain's slot in which it was saved.
    struct SavedShape {
        std::uint32_t slot;
        Vehicle<Real>* vehicle;
        std::size_t index;  ///< Among the rover's colliders.

        [[nodiscard]] ShapeId& id() const { return vehicle->colliders[index].shape; }
    };
    static constexpr std::uint32_t not_saved = std::numeric_limits<std::uint32_t>::max();

    Result<> load_terrain() { return terrain_.load_payload(reader_.rest(), version_); }

    Result<> read_vehicle(const Vehicle<Real>& present) {
        const auto length = reader_.read<std::uint32_t>();
        std::string name(std::min<std::size_t>(length, reader_.remaining()), ' ');
        reader_.read(name.data(), name.size());
        const auto fingerprint = reader_.read<std::uint64_t>();
        std::optional<SavedColliders> saved;
        if (fingerprint == present.model.fingerprint()) {
            saved.emplace();
        } else if (version_ == 1 && name == present.model.def().name) {
            saved =
                saved_in_version_1(present.model, fingerprint, reader_, signature(present.multibody.state()));
        }
        if (!saved) {
            std::replace_if(
                name.begin(), name.end(), [](unsigned char c) { return c < ' '; }, '?');
            return Error{"the snapshot has a rover \"" + name.substr(0, 80) +
                         "\" that is built differently from the world's \"" + present.model.def().name +
                         "\""};
        }
        Vehicle<Real>& vehicle = loaded_.emplace_back(present);
        for (std::size_t i = 0; i < vehicle.colliders.size(); ++i)
            shapes_.push_back({saved->has(i) ? reader_.read<std::uint32_t>() : not_saved, &vehicle, i});
        if (Result<> read = vehicle.read(reader_, version_, *saved, terrain_.frame()); !read) return read;
        const Vec3 gravity = vehicle.multibody.gravity();
        if (glm::distance(gravity, present.multibody.gravity()) < 1e-9) return {};
        return Error{"the snapshot was saved under a gravity of " + to_text(glm::length(gravity)) +
                     " m/s2, whose size or direction is not this world's"};
    }

    /// The terrain gives a shape the state of its slot. Where rovers came and went before the save, the slots
    /// differ from those of the same rovers added afresh. Returns whether any shape was moved to its old one.
    bool restore_slots() {
        constexpr std::size_t most_gaps = 4096;
        const auto is_in_place = [](const SavedShape& saved) {
            return saved.slot == saved.id().index || saved.slot == not_saved;
        };
        if (std::all_of(shapes_.begin(), shapes_.end(), is_in_place)) return false;
        std::stable_sort(shapes_.begin(), shapes_.end(),
                         [](const SavedShape& a, const SavedShape& b) { return a.slot < b.slot; });
        for (const SavedShape& saved : shapes_) static_cast<void>(terrain_.remove(saved.id()));
        std::vector<ShapeId> gaps;
        for (const SavedShape& saved : shapes_) {
            const Shape shape = saved.vehicle->shape_on(saved.index, terrain_.cell());
            ShapeId& id = saved.id();
            id = *terrain_.add(shape);
            while (saved.slot != not_saved && id.index < saved.slot && gaps.size() < most_gaps) {
                static_cast<void>(terrain_.remove(id));
                gaps.push_back(*terrain_.add(Box{Vec3(4 * terrain_.cell())}));
                id = *terrain_.add(shape);
            }
        }
        for (const ShapeId gap : gaps) static_cast<void>(terrain_.remove(gap));
        return true;
    }

    ByteReader reader_;
    std::uint32_t version_;
    Vehicles<Real>& vehicles_;
    Contacts& contacts_;
    Terrain<Real>& terrain_;
    std::vector<Vehicle<Real>> loaded_;
    std::vector<SavedShape> shapes_;
};

}  // namespace sulco::detail
