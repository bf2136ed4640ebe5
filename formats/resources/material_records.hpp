#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "worldbake/detail/bytes.hpp"
#include "worldbake/values/id.hpp"
#include "worldbake/values/resource_formats.hpp"

namespace worldbake::detail {

inline constexpr std::array<std::string_view, 3> alpha_mode_names{"opaque", "mask", "blend"};
inline constexpr std::array<std::string_view, 3> wrap_names{"repeat", "clamp", "mirror"};
inline constexpr std::array<std::string_view, 3> filter_names{"linear", "nearest", "none"};

struct SlotRecord {
  Id texture;
  Range name;  ///< In the material's text.
  UvTransform transform;
  float scale = 1;
  std::uint8_t uv_set = 0;
  Sampler sampler;
  std::uint8_t reserved[6] = {};
};

/// Starts a cooked material. Its slots follow, and then its text.
struct alignas(8) MaterialHeader {
  std::array<char, 4> tag{'W', 'B', 'M', 'T'};
  AlphaMode alpha_mode = AlphaMode::opaque;
  std::uint8_t is_double_sided = 0;
  std::uint8_t is_unlit = 0;
  std::uint8_t reserved = 0;
  Vec4 base_color{1, 1, 1, 1};
  Vec3 emissive;
  float emissive_strength = 1;
  float metallic = 1;
  float roughness = 1;
  float alpha_cutoff = 0.5F;
  std::uint32_t slot_count = 0;
  std::uint32_t text_size = 0;
  Range name;
  Range extras;
  Range extensions;
  std::uint32_t padding = 0;

  std::uint64_t text_offset() const {
    return sizeof(MaterialHeader) + std::uint64_t{slot_count} * sizeof(SlotRecord);
  }

  std::uint64_t total_size() const { return text_offset() + text_size; }
};

static_assert(sizeof(SlotRecord) == 56 && sizeof(MaterialHeader) == 88);

}  // namespace worldbake::detail
