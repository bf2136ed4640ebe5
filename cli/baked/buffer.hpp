#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <string_view>

#include "worldbake/detail/page_records.hpp"

namespace worldbake::cli {

/// Memory on the heap, aligned for a page. It is not cleared, so a large size that a damaged file
/// claims costs nothing until it is written to.
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(std::uint64_t size)
      : size_(size), units_(new (std::nothrow) Unit[size / sizeof(Unit) + 1]) {
    // This does not use the `new` that throws, because a sanitizer's version of that ends the
    // process instead.
    if (units_ == nullptr) {
      throw std::bad_alloc();
    }
  }

  std::span<std::byte> bytes() const { return {reinterpret_cast<std::byte*>(units_.get()), size_}; }
  std::string_view text() const { return detail::text_of(bytes()); }

  const detail::PageHeader& page() const {
    return *reinterpret_cast<const detail::PageHeader*>(units_.get());
  }

 private:
  struct alignas(detail::page_alignment) Unit {
    std::byte bytes[detail::page_alignment];
  };

  std::size_t size_ = 0;
  std::unique_ptr<Unit[]> units_;
};

}  // namespace worldbake::cli
