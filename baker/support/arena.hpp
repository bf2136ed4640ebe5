#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>
#include <type_traits>

namespace worldbake::baker {

/// Memory for many small things that all die together. One thread at a time may add to it.
class Arena {
 public:
  /// An array of default values.
  template <class T>
  std::span<T> make(std::size_t count) {
    static_assert(std::is_trivially_destructible_v<T>);
    T* first = static_cast<T*>(
        memory_.allocate(std::max<std::size_t>(count * sizeof(T[1]), 1), alignof(T)));
    std::uninitialized_value_construct_n(first, count);
    return {first, count};
  }

  template <class Range>
  auto copy_all(const Range& items) {
    const auto kept = make<std::ranges::range_value_t<Range>>(items.size());
    std::ranges::copy(items, kept.begin());
    return kept;
  }

  template <class T>
  const T* keep(const T& item) {
    return copy_all(std::span(&item, 1)).data();
  }

  std::string_view keep_text(std::string_view text) { return {copy_all(text).data(), text.size()}; }

 private:
  std::pmr::monotonic_buffer_resource memory_;
};

}  // namespace worldbake::baker
