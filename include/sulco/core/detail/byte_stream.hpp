#pragma once
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>

#include "sulco/core/bytes.hpp"

namespace sulco::detail {

static_assert(std::endian::native == std::endian::little, "sulco's stored formats are little-endian");

/// A number that can be stored as it lies in memory. Callers use the fixed-width integers.
template <class Number>
concept Storable = std::is_arithmetic_v<Number> && !std::same_as<Number, bool> && sizeof(Number) <= 8;

/// Passes each number of the vectors to `visit`, as snapshots store them.
void visit_vectors(const auto& visit, auto&... vectors) {
    ((visit(vectors.x), visit(vectors.y), visit(vectors.z)), ...);
}

/// Appends numbers to a buffer.
class ByteWriter {
public:
    explicit ByteWriter(Bytes& bytes) : bytes_(&bytes) {}

    template <Storable Number>
    void write(const Number* numbers, std::size_t count) {
        if (count == 0) return;
        const std::size_t end = bytes_->size();
        bytes_->resize(end + count * sizeof(Number));
        std::memcpy(bytes_->data() + end, numbers, count * sizeof(Number));
    }
    void write(Storable auto number) { write(&number, 1); }

    /// Writes many numbers with one resize of the buffer.
    /// @param for_each Passes each number to the function that it is given. It is called twice: to count, and
    /// to write.
    void write_each(const auto& for_each) {
        std::size_t size = 0;
        for_each([&](Storable auto number) { size += sizeof(number); });
        bytes_->resize(bytes_->size() + size);
        std::byte* next = bytes_->data() + bytes_->size() - size;
        for_each([&](Storable auto number) {
            std::memcpy(next, &number, sizeof(number));
            next += sizeof(number);
        });
    }

    void make_room(std::size_t more) { bytes_->reserve(bytes_->size() + more); }

private:
    Bytes* bytes_;
};

/// Reads what a `ByteWriter` wrote. Past the end it reads nothing and `failed()` turns true.
class ByteReader {
public:
    explicit ByteReader(std::span<const std::byte> bytes) : bytes_(bytes) {}

    template <Storable Number>
    void read(Number* numbers, std::size_t count) {
        failed_ = failed_ || count > remaining() / sizeof(Number);
        if (failed_ || count == 0) return;
        std::memcpy(numbers, bytes_.data(), count * sizeof(Number));
        bytes_ = bytes_.subspan(count * sizeof(Number));
    }
    template <Storable Number>
    [[nodiscard]] Number read() {
        Number number{};
        read(&number, 1);
        return number;
    }

    void skip(std::size_t size) {
        failed_ = failed_ || size > remaining();
        if (!failed_) bytes_ = bytes_.subspan(size);
    }

    [[nodiscard]] bool failed() const { return failed_; }
    [[nodiscard]] std::span<const std::byte> rest() const { return bytes_; }
    [[nodiscard]] std::size_t remaining() const { return bytes_.size(); }

private:
    std::span<const std::byte> bytes_;
    bool failed_ = false;
};

}  // namespace sulco::detail
