#pragma once

#include <compare>
#include <cstdint>
#include <optional>

#include "baker/base/support/members.hpp"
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

  static auto members(auto& self) { return tie_members<4>(self); }
};

struct MeshOptions {
  /// The 3 in `town.glb#3`. With no number, the mesh is the whole scene.
  std::optional<std::uint32_t> number;
  bool optimizes = true;

  auto operator<=>(const MeshOptions&) const = default;

  static auto members(auto& self) { return tie_members<2>(self); }
};

struct SoundOptions {
  bool stays_encoded = false;

  auto operator<=>(const SoundOptions&) const = default;

  static auto members(auto& self) { return tie_members<1>(self); }
};

/// All that decides a resource's cooked bytes, besides its kind and the files that are read.
struct CookOptions {
  TextureOptions texture;
  MeshOptions mesh;
  SoundOptions sound;

  auto operator<=>(const CookOptions&) const = default;

  static auto members(auto& self) { return tie_members<3>(self); }
};

// NOLINTEND(modernize-use-nullptr, readability-implicit-bool-conversion)

}  // namespace worldbake::baker
