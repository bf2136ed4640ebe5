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

/// The figures of a world that format version 1 lacks.
struct alignas(8) WorldExtras {
  std::uint64_t gpu_budget = 0;           ///< `settings.gpu_budget`, or zero.
  std::uint64_t gpu_bytes = 0;            ///< The most that can be on the GPU at once.
  std::uint64_t on_demand_bytes = 0;      ///< The room in the buffer for what loads on demand.
  std::uint64_t on_demand_gpu_bytes = 0;  ///< The share of `gpu_bytes` for what loads on demand.
  std::uint64_t departure_bytes = 0;   ///< The room for the names of chunks that left unannounced.
  std::uint32_t on_demand_blocks = 0;  ///< The most pages and resources in `on_demand_bytes`.
  std::uint32_t upload_bytes = 0;      ///< The room for pieces on their way to the GPU.
};

enum class LevelRole : std::uint32_t { ordinary, resident, airlock };

/// One level. It holds counts rather than a total, so that a later runtime with other bookkeeping
/// can still work out what it needs.
struct alignas(8) LevelRecord {
  std::uint64_t file = 0;
  std::uint64_t head_checksum = 0;
  std::uint64_t fixed_bytes = 0;     ///< The pages and resources that load with it, each aligned.
  std::uint64_t streamed_bytes = 0;  ///< The size of the level's pools and places.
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

/// The figures of a level that format version 1 lacks.
struct alignas(8) LevelExtras {
  std::uint64_t gpu_bytes = 0;    ///< The most that it has on the GPU, less what loads on demand.
  std::uint32_t other_units = 0;  ///< How many of its units are not chunks.
  std::uint32_t most_placed = 0;  ///< The most pages and resources that are in its places at once.
};

/// The manifest lists one of these for each layer that a game can switch, sorted, so that a layer
/// can be named before its level has loaded.
constexpr std::uint64_t switch_key(std::uint64_t level_name_hash, std::uint64_t layer_name_hash) {
  return 3 * level_name_hash + layer_name_hash;
}

static_assert(sizeof(WorldRecord) == 40 && sizeof(LevelRecord) == 72);
static_assert(sizeof(WorldExtras) == 48 && sizeof(LevelExtras) == 16);

}  // namespace worldbake::detail
