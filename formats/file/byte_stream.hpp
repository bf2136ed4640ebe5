#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "worldbake/detail/bytes.hpp"

namespace worldbake::detail {

/// Writes a varint by calling `put(byte)`. Each byte holds seven bits of the number, the lowest
/// first, and its high bit says that more follow.
template <class Put>
[[gnu::always_inline]] inline void write_varint(std::uint64_t value, Put put) {
  for (; value >= 0x80; value >>= 7U) {
    put(static_cast<std::uint8_t>(value | 0x80U));
  }
  put(static_cast<std::uint8_t>(value));
}

/// Reads a varint from the bytes that `take()` gives. Nothing if it is longer than any u64 needs.
template <class Take>
[[gnu::always_inline]] inline std::optional<std::uint64_t> read_varint(Take take) {
  std::uint64_t value = 0;
  for (unsigned shift = 0; shift < 64; shift += 7) {
    const std::uint8_t part = take();
    value |= std::uint64_t{part & 0x7FU} << shift;
    if (part < 0x80) {
      return value;
    }
  }
  return std::nullopt;
}

/// Writes into a buffer that the caller owns. Bytes that do not fit are only counted, so writing
/// with no buffer at all measures the output.
class ByteWriter {
 public:
  explicit ByteWriter(std::span<std::byte> target = {}) : target_(target) {}

  std::size_t size() const { return size_; }
  bool fits() const { return size_ <= target_.size(); }

  void bytes(Bytes more) {
    size_ += more.size();
    if (fits()) {
      std::copy_n(more.data(), more.size(), target_.data() + (size_ - more.size()));
    }
  }

  template <class T>
  void plain(const T& value) {
    bytes(std::as_bytes(std::span(&value, 1)));
  }

  void number(std::uint64_t value) {
    write_varint(value, [this](std::uint8_t byte) { plain(byte); });
  }

 private:
  std::span<std::byte> target_;
  std::size_t size_ = 0;
};

/// Reads what a ByteWriter wrote. After a failure, the reader gives zeros and has no bytes left.
class ByteReader {
 public:
  explicit ByteReader(Bytes source) : rest_(source) {}

  bool ok() const { return ok_; }
  bool has_more() const { return !rest_.empty(); }
  Bytes rest() const { return rest_; }

  /// What has been read since `rest()` was `earlier`.
  Bytes since(Bytes earlier) const { return earlier.first(earlier.size() - rest_.size()); }

  void fail() {
    ok_ = false;
    rest_ = {};
  }

  Bytes bytes(std::uint64_t size) {
    if (size > rest_.size()) {
      fail();
      return {};
    }
    const Bytes taken = rest_.first(static_cast<std::size_t>(size));
    rest_ = rest_.subspan(taken.size());
    return taken;
  }

  template <class T>
  T plain() {
    const Bytes taken = bytes(sizeof(T));
    return taken.empty() ? T() : load<T>(taken.data());
  }

  std::uint64_t number() {
    const auto value = read_varint([this] { return plain<std::uint8_t>(); });
    if (!value) {
      fail();
    }
    return value.value_or(0);
  }

 private:
  Bytes rest_;
  bool ok_ = true;
};

}  // namespace worldbake::detail
