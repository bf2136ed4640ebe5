#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "worldbake/values/links.hpp"

namespace worldbake {

/// A view of a loaded resource. It lives as long as something that uses the resource is loaded.
struct Resource {
  ResourceKind kind = ResourceKind::raw;

  /// In one piece, aligned to 16 bytes. For a `raw` resource, the file as it was. Each other kind
  /// has a view, such as Texture. They are empty if the resource is on the GPU, or is read in
  /// pieces.
  std::span<const std::byte> bytes;

  Id id{};
  std::size_t size = 0;  ///< The size of the cooked bytes, wherever they are.
  bool is_on_gpu = false;

  /// What the observer's `begin_upload` gave for these bytes. Resources with equal bytes share it.
  std::uint64_t handle = 0;

  /// What a view reads its facts from while `bytes` are elsewhere.
  std::span<const std::byte> facts{};

  std::string_view text() const {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
  }
};

/// Some consecutive bytes of a cooked resource, on their way to the GPU.
struct Piece {
  std::size_t offset = 0;  ///< Where the bytes start in the resource.
  std::span<const std::byte> bytes;
};

/// Where something lies in a cooked resource.
struct ByteRange {
  std::size_t offset = 0;
  std::size_t size = 0;
};

}  // namespace worldbake
