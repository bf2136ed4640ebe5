#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>

#include "worldbake/detail/offset.hpp"

namespace worldbake {

/// A `list<T>` field: items that live in the same page. It cannot be copied; copy its `view()`.
template <class T>
class List {
 public:
  using value_type = T;

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  const T* data() const { return items_.target<T>(); }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size_; }
  std::span<const T> view() const { return {data(), size()}; }

  const T& operator[](std::size_t index) const {
    assert(index < size_);
    return data()[index];
  }

 private:
  detail::Offset items_;
  std::uint32_t size_ = 0;
};

}  // namespace worldbake
