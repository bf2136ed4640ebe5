#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "baker/base/support/members.hpp"
#include "formats/resources/texture_records.hpp"
#include "worldbake/values/resource_formats.hpp"

namespace worldbake::baker {

// clang-tidy 14 finds fault with the code that the compiler writes for `<=>`.
// NOLINTBEGIN(modernize-use-nullptr, readability-implicit-bool-conversion)

/// How a material uses a texture. That decides the texture's colour space, whatever a rule says.
enum class TextureRole : std::uint8_t {
  none,    ///< No material asked for the texture.
  opaque,  ///< Colour, whose alpha is not opacity.
  color,
  cutout,
  data,
  normal,
};

/// How hard an encoder looks for the best block.
enum class Quality : std::uint8_t { fastest, fast, medium, thorough, exhaustive };

struct TextureOptions {
  std::optional<TextureFormat> format;  ///< With none, the image decides.
  bool has_mipmaps = false;
  std::optional<bool> is_srgb;  ///< With none, the format decides.
  bool premultiplies = false;
  std::uint32_t max_size = detail::longest_texture_side;
  Quality quality = Quality::medium;
  bool is_normal_map = false;
  /// The least alpha that is drawn, out of 255. It is zero unless the texture is a cut-out.
  std::uint8_t alpha_cutoff = 0;
  TextureRole role = TextureRole::none;

  auto operator<=>(const TextureOptions&) const = default;

  static auto members(auto& self) { return tie_members<9>(self); }
};

struct MeshOptions {
  bool optimizes = true;
  bool has_materials = true;
  std::vector<float> lods{};  ///< The share of the triangles that each simpler level is to have.
  bool quantizes = false;

  auto operator<=>(const MeshOptions&) const = default;

  static auto members(auto& self) { return tie_members<4>(self); }
};

struct SoundOptions {
  bool stays_encoded = false;

  auto operator<=>(const SoundOptions&) const = default;

  static auto members(auto& self) { return tie_members<1>(self); }
};

/// For a raw resource that one of a studio's own programs cooks.
struct ProgramOptions {
  std::string name;
  std::string json;  ///< It is empty if no options are written.

  auto operator<=>(const ProgramOptions&) const = default;

  static auto members(auto& self) { return tie_members<2>(self); }
};

/// All that decides a resource's cooked bytes, besides its kind and the files that are read.
struct CookOptions {
  /// What follows the `#` in `town.glb#3` or `town.glb#mesh:Mill`. It is empty for a whole file.
  std::string part;
  TextureOptions texture;
  MeshOptions mesh;
  SoundOptions sound;
  ProgramOptions program;

  auto operator<=>(const CookOptions&) const = default;

  static auto members(auto& self) { return tie_members<5>(self); }
};

// NOLINTEND(modernize-use-nullptr, readability-implicit-bool-conversion)

}  // namespace worldbake::baker
