#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <tuple>

#include "worldbake/values/resource_formats.hpp"

namespace worldbake::baker {

// clang-tidy 14 finds fault with the code that the compiler writes for `<=>`.
// NOLINTBEGIN(modernize-use-nullptr, readability-implicit-bool-conversion)

struct TextureOptions {
  TextureFormat format = TextureFormat::rgba8;
  bool has_mipmaps = false;
  bool is_srgb = true;
  bool premultiplies = false;

  auto operator<=>(const TextureOptions&) const = default;
};

struct MeshOptions {
  std::optional<std::uint32_t> number;  ///< The 3 in `town.glb#3`. With none, the whole scene.
  bool optimizes = true;

  auto operator<=>(const MeshOptions&) const = default;
};

struct SoundOptions {
  bool stays_encoded = false;

  auto operator<=>(const SoundOptions&) const = default;
};

/// All that decides a resource's cooked bytes, besides its kind and the files that are read.
struct CookOptions {
  TextureOptions texture;
  MeshOptions mesh;
  SoundOptions sound;

  auto operator<=>(const CookOptions&) const = default;

  /// For cache keys. A new option does not compile until it is named here.
  static auto members(auto& self) {
    auto& [of_texture, of_mesh, of_sound] = self;
    auto& [format, has_mipmaps, is_srgb, premultiplies] = of_texture;
    auto& [number, optimizes] = of_mesh;
    auto& [stays_encoded] = of_sound;
    return std::tie(format, has_mipmaps, is_srgb, premultiplies, number, optimizes, stays_encoded);
  }
};

// NOLINTEND(modernize-use-nullptr, readability-implicit-bool-conversion)

}  // namespace worldbake::baker
