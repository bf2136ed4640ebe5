#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "worldbake/values/links.hpp"

namespace worldbake {

/// A view of a loaded resource. It lives as long as something that uses the resource is loaded.
struct Resource {
  ResourceKind kind = ResourceKind::raw;

  /// In one piece, aligned to 16 bytes. For a `raw` resource, the file as it was. For the other
  /// kinds, see Texture, Mesh and Sound.
  std::span<const std::byte> bytes;

  std::string_view text() const {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
  }
};

}  // namespace worldbake
