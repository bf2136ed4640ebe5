#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

namespace worldbake::detail {

static_assert(std::endian::native == std::endian::little, "baked data is little-endian");

using Bytes = std::span<const std::byte>;

/// Stands for "no such record" wherever an index is stored.
inline constexpr std::uint32_t no_index = 0xFFFF'FFFF;

/// Consecutive records of a table, or bytes of a file's text section.
struct Range {
  std::uint32_t first = 0;
  std::uint32_t count = 0;

  std::uint32_t end() const { return first + count; }
  bool fits(std::size_t size) const { return std::uint64_t{first} + count <= size; }

  template <class T>
  std::span<T> of(std::span<T> table) const {
    return table.subspan(first, count);
  }

  std::string_view of(std::string_view text) const { return {text.data() + first, count}; }
};

constexpr std::uint64_t align_up(std::uint64_t size, std::uint64_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

/// Starts to fetch what is about to be read.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address);
#endif
}

/// Reads a value at any alignment.
template <class T>
T load(const std::byte* source) {
  T value;
  std::memcpy(static_cast<void*>(&value), source, sizeof(T));
  return value;
}

/// Writes a value at any alignment.
template <class T>
void store(std::byte* target, const T& value) {
  std::memcpy(target, &value, sizeof(T));
}

inline Bytes bytes_of(std::string_view text) {
  return std::as_bytes(std::span(text));
}

inline std::string_view text_of(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace worldbake::detail
