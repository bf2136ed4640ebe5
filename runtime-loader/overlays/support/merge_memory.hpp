#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>

#include "runtime-loader/memory/stack.hpp"
#include "worldbake/detail/bytes.hpp"
#include "worldbake/detail/search.hpp"

namespace worldbake::detail {

/// How long a block of a merge's memory lives.
enum class Life : std::uint8_t {
  kept,     ///< For as long as the merged files are read.
  passing,  ///< Until the innermost `MergeMemory::Scope` ends, or else the merge.
};

/// The memory in which overlays are merged. What is kept lies at the low end. Once anything has not
/// fitted, it stays full, so a step can fill several tables and then ask once.
class MergeMemory {
 public:
  /// Frees, as it ends, the passing memory that was taken meanwhile. A passing table from outside
  /// the scope must therefore not grow inside it.
  class Scope {
   public:
    explicit Scope(MergeMemory& memory)
        : stack_(memory.stack), start_(memory.stack.mark(Stack::End::high)) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { stack_.reset(start_); }

   private:
    Stack& stack_;
    Stack::Marker start_;
  };

  explicit MergeMemory(std::span<std::byte> buffer) : stack(buffer) {}

  /// Makes an array of `count` copies of `value`, or returns false.
  template <class T>
  [[nodiscard]] bool make(std::span<T>& array, std::uint64_t count, Life life = Life::passing,
                          const std::type_identity_t<T>& value = {}) {
    static_assert(std::is_trivially_destructible_v<T>);
    const Stack::End end = life == Life::kept ? Stack::End::low : Stack::End::high;
    auto* first = !is_full && count < no_index
                      ? reinterpret_cast<T*>(stack.allocate(count * sizeof(T[1]), end))
                      : nullptr;
    is_full = first == nullptr;
    array = {first, is_full ? 0 : static_cast<std::size_t>(count)};
    std::uninitialized_fill(array.begin(), array.end(), value);
    return !is_full;
  }

  /// Gives a copy, which is empty if there is no room.
  template <class T>
  std::span<std::remove_const_t<T>> copy(std::span<T> items, Life life) {
    std::span<std::remove_const_t<T>> array;
    if (make(array, items.size(), life)) {
      std::ranges::copy(items, array.begin());
    }
    return array;
  }

  Stack stack;
  bool is_full = false;
};

/// An array that grows in a merge's memory. What there is no room for is left out.
template <class T>
class Table {
 public:
  explicit Table(MergeMemory& memory, Life life = Life::passing) : memory_(&memory), life_(life) {}

  std::span<T> items() const { return room_.first(size_); }
  std::uint32_t size() const { return size_; }
  T& operator[](std::size_t index) const { return items()[index]; }
  auto begin() const { return items().begin(); }
  auto end() const { return items().end(); }
  Bytes bytes() const { return std::as_bytes(items()); }

  /// The items that were added since there were `first`.
  Range since(std::uint32_t first) const { return {first, size_ - first}; }

  void add(const T& item) { append({&item, 1}); }

  Range append(std::span<const T> more) {
    const std::uint32_t first = size_;
    if (reserve(std::uint64_t{size_} + more.size())) {
      std::ranges::copy(more, room_.data() + size_);
      size_ += static_cast<std::uint32_t>(more.size());
    }
    return since(first);
  }

  bool reserve(std::uint64_t count) {
    std::span<T> larger;
    if (count > room_.size() &&
        memory_->make(larger, std::max(count, 2 * std::uint64_t{size_}), life_)) {
      std::ranges::copy(items(), larger.begin());
      room_ = larger;
    }
    return count <= room_.size();
  }

  void shorten_to(std::uint32_t size) { size_ = size; }

  template <class KeyOf>
  void sort(KeyOf key_of) {
    sort_from(0, key_of);
  }

  template <class KeyOf>
  void sort_from(std::uint32_t first, KeyOf key_of) {
    std::sort(begin() + first, end(),
              [&](const T& one, const T& other) { return key_of(one) < key_of(other); });
  }

  /// Keeps the first of each run of items that have one key.
  template <class KeyOf>
  void drop_repeats(KeyOf key_of) {
    const auto are_alike = [&](const T& one, const T& other) {
      return key_of(one) == key_of(other);
    };
    size_ = static_cast<std::uint32_t>(std::unique(begin(), end(), are_alike) - begin());
  }

 private:
  MergeMemory* memory_;
  Life life_;
  std::span<T> room_;
  std::uint32_t size_ = 0;
};

template <class T>
std::uint32_t count_of(std::span<T> items) {
  return static_cast<std::uint32_t>(items.size());
}

}  // namespace worldbake::detail
