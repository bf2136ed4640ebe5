#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>

#include "worldbake/detail/bytes.hpp"
#include "worldbake/resource.hpp"
#include "worldbake/result.hpp"

namespace worldbake::detail {

/// Whether a resource has only its facts here, because its bytes are on the GPU or on disk.
inline bool has_only_facts(const Resource& resource) {
  return !resource.facts.empty();
}

inline std::size_t cooked_size(const Resource& resource) {
  return has_only_facts(resource) ? resource.size : resource.bytes.size();
}

/// The header that a resource starts with, if it is of that kind and has that header's tag.
template <class Header>
Result<const Header&> cooked_header(const Result<Resource>& resource, ResourceKind kind,
                                    const char* subject) {
  if (!resource) {
    return resource.status();
  }
  if (resource->kind != kind) {
    return Status(Code::wrong_type, subject);
  }
  const std::span<const std::byte> bytes =
      has_only_facts(*resource) ? resource->facts : resource->bytes;
  assert(reinterpret_cast<std::uintptr_t>(bytes.data()) % alignof(Header) == 0);
  const auto* header = reinterpret_cast<const Header*>(bytes.data());
  if (bytes.size() < sizeof(Header) || header->tag != Header().tag) {
    return Status(Code::damaged, subject);
  }
  return *header;
}

/// Like `cooked_header`, for a kind whose facts are all its bytes. It checks that they are there.
template <class Header>
Result<const Header&> whole_header(const Result<Resource>& resource, ResourceKind kind,
                                   const char* subject) {
  const Result<const Header&> header = cooked_header<Header>(resource, kind, subject);
  if (header && header->total_size() !=
                    (has_only_facts(*resource) ? resource->facts : resource->bytes).size()) {
    return Status(Code::damaged, subject);
  }
  return header;
}

/// The array that is `size` bytes long and starts `offset` bytes after the start of `header`.
template <class T, class Header>
std::span<const T> cooked_array(const Header& header, std::uint64_t offset, std::uint64_t size) {
  const auto* start = reinterpret_cast<const std::byte*>(&header);
  return {reinterpret_cast<const T*>(start + static_cast<std::size_t>(offset)),
          static_cast<std::size_t>(size / sizeof(T))};
}

template <class T, class Header>
std::span<const T> cooked_items(const Header& header, std::uint64_t offset, std::uint32_t count) {
  return cooked_array<T>(header, offset, std::uint64_t{count} * sizeof(T));
}

template <class Header>
std::string_view cooked_text(const Header& header, Range range) {
  return text_of(cooked_array<std::byte>(header, header.text_offset() + range.first, range.count));
}

}  // namespace worldbake::detail
