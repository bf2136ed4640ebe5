#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>

#include "worldbake/objects.hpp"

namespace worldbake {

/// A view of one loaded page: some objects and all that they reach, with no address inside.
class Page {
 public:
  static constexpr std::size_t alignment = detail::page_alignment;

  Page(const detail::SchemaView& schema, const detail::PageHeader& header)
      : schema_(&schema), header_(&header) {}

  std::span<const std::byte> bytes() const { return {header_->bytes(), header_->size}; }

  /// A view of a copy of `bytes()` that the caller has made at an address aligned to `alignment`.
  /// It lives as long as the copy and the World do, whether or not the chunk stays loaded.
  Page moved_to(const void* copy) const {
    assert(reinterpret_cast<std::uintptr_t>(copy) % alignment == 0);
    return {*schema_, *static_cast<const detail::PageHeader*>(copy)};
  }

  template <class T = void>
  Objects<T> objects() const {
    return Objects<T>({schema_, header_, {}});
  }

 private:
  const detail::SchemaView* schema_;
  const detail::PageHeader* header_;
};

}  // namespace worldbake
