#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <limits>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace worldbake::baker {

/// Memory for many small things that are all freed together. Only one thread at a time may add to
/// it.
class Arena {
 public:
  /// Each block that the arena takes from the heap is twice as large as the last, up to
  /// `largest_block`.
  explicit Arena(std::size_t largest_block = std::numeric_limits<std::size_t>::max())
      : largest_block_(largest_block) {}

  /// The result is aligned to eight bytes, and has an address of its own even if `size` is zero.
  std::byte* allocate(std::size_t size) {
    size = (std::max<std::size_t>(size, 1) + 7) / 8 * 8;
    if (size > free_.size()) {
      add_block(size);
    }
    std::byte* memory = free_.data();
    free_ = free_.subspan(size);
    return memory;
  }

  /// An array of default values.
  template <class T>
  std::span<T> make(std::size_t count) {
    T* first = allocate_for<T>(count);
    std::uninitialized_value_construct_n(first, count);
    return {first, count};
  }

  template <class Range>
  auto copy_all(const Range& items) {
    auto* first = allocate_for<std::ranges::range_value_t<Range>>(items.size());
    std::uninitialized_copy(items.begin(), items.end(), first);
    return std::span(first, items.size());
  }

  template <class T>
  const T* keep(const T& item) {
    return std::construct_at(allocate_for<T>(1), item);
  }

  std::string_view keep_text(std::string_view text) { return {copy_all(text).data(), text.size()}; }

  bool owns(const void* address) const;

  /// Frees all that is in the arena, and keeps one block for reuse.
  void clear();

 private:
  struct Block {
    std::unique_ptr<std::byte[]> bytes;
    std::size_t size;
  };

  template <class T>
  T* allocate_for(std::size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= 8);
    // `T` may be a pointer, and clang-tidy takes a bare `sizeof` of one for a slip.
    return reinterpret_cast<T*>(allocate(count * sizeof(T[1])));
  }

  void add_block(std::size_t least);

  std::size_t largest_block_;
  std::vector<Block> blocks_;
  std::span<std::byte> free_;
};

/// Erases the entries of a hash map whose keys point into an arena that is about to be cleared.
template <class Map>
void forget_addresses_in(const Arena& arena, Map& map) {
  for (auto entry = map.begin(); entry != map.end();) {
    entry = arena.owns(entry->first) ? map.erase(entry) : std::next(entry);
  }
}

/// Whether `address` is one of the `size` bytes from `first`.
inline bool lies_in(const void* address, const void* first, std::size_t size) {
  return reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(first) < size;
}

}  // namespace worldbake::baker
