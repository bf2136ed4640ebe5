#pragma once

#include <cstdint>
#include <string_view>

#include "worldbake/detail/bytes.hpp"

namespace worldbake::detail {

inline constexpr std::string_view resident_level_name = "resident";

struct alignas(8) WorldRecord {
  Range name;
  std::uint32_t page_size = 0;
  /// The most working memory that any page or resource needs to be decoded.
  std::uint32_t scratch_size = 0;
  std::uint8_t up_axis = 1;  ///< 1 for y, 2 for z.
  std::uint8_t names_stripped = 0;
  std::uint16_t reserved = 0;
  std::uint32_t source_count = 1;
  std::uint64_t budget = 0;  ///< `settings.budget`, or zero.
  /// The memory that the object layer needs, besides the loader's.
  std::uint64_t objects_bytes = 0;
};

enum class LevelRole : std::uint32_t { ordinary, resident, airlock };

/// One level. It holds counts rather than a total, so that a later runtime with other bookkeeping
/// can still work out what it needs.
struct alignas(8) LevelRecord {
  std::uint64_t file = 0;
  std::uint64_t head_checksum = 0;
  std::uint64_t fixed_bytes = 0;     ///< The pages and resources that load with it, each aligned.
  std::uint64_t streamed_bytes = 0;  ///< The size of all the blocks of the level's pools.
  Range name;
  LevelRole role = LevelRole::ordinary;
  std::uint32_t head_size = 0;
  std::uint32_t chunk_count = 0;
  std::uint32_t page_count = 0;
  std::uint32_t resource_count = 0;
  std::uint32_t layer_count = 0;
  std::uint32_t pool_count = 0;
  std::uint32_t named_count = 0;  ///< The most objects with an id that are loaded at once.
};

static_assert(sizeof(WorldRecord) == 40 && sizeof(LevelRecord) == 72);

}  // namespace worldbake::detail
