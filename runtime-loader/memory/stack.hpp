#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <type_traits>

namespace worldbake::detail {

/// A stack allocator that grows from both ends of someone else's buffer toward the middle.
///
/// Every block is aligned to 16 bytes. Nothing is freed on its own: take a marker, and reset to it.
class Stack {
 public:
  enum class End : std::uint8_t { low, high };

  struct Marker {
    End end = End::low;
    std::size_t depth = 0;
  };

  explicit Stack(std::span<std::byte> buffer);

  /// Returns null if there is no room, in which case nothing has changed.
  std::byte* allocate(std::uint64_t size, End end = End::low);

  /// Allocates `array` at the low end with `count` default values, or returns false. It takes
  /// `Stride` bytes for each element, whatever the element's size on this platform.
  template <std::size_t Stride, class T>
  [[nodiscard]] bool allocate_array(std::uint64_t count, std::span<T>& array) {
    // `T` may be a pointer, and clang-tidy takes a bare `sizeof` of one for a slip.
    static_assert(sizeof(T[1]) <= Stride && std::is_trivially_destructible_v<T>);
    auto* first = reinterpret_cast<T*>(allocate(count * Stride));
    if (first != nullptr) {
      array = {first, static_cast<std::size_t>(count)};
      std::uninitialized_value_construct(array.begin(), array.end());
    }
    return first != nullptr;
  }

  Marker mark(End end = End::low) const { return {end, end == End::low ? low_ : high_}; }

  /// Frees all that was allocated at the marker's end since it was taken.
  void reset(Marker marker);

  std::size_t capacity() const { return memory_.size(); }
  std::size_t used() const { return low_ + high_; }
  std::size_t peak() const { return peak_; }

 private:
  std::span<std::byte> memory_;
  std::size_t low_ = 0;
  std::size_t high_ = 0;
  std::size_t peak_ = 0;
};

}  // namespace worldbake::detail
