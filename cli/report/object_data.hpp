#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/baked/links.hpp"
#include "cli/baked/type_sizes.hpp"
#include "cli/report/data_block.hpp"
#include "cli/report/outline.hpp"
#include "cli/report/tile_data.hpp"

namespace worldbake::cli {

/// What the page is told of one level's objects, which it numbers in the order of their chunks.
class ObjectData {
 public:
  /// How many objects a block holds, a line each.
  static constexpr std::uint64_t block_objects = 500;

  /// Reads every chunk and prefab. The blocks' ids are `block_name`, a dash and a number.
  ObjectData(BakedFolder& folder, const BakedLevel& level, std::string block_name);

  /// Writes the level's keys `objects`, `outlines`, `uses`, `types` and `patches`.
  void write(JsonWriter& json, Swatches& swatches) const;

  /// The elements that hold the objects as `dump` shows them.
  const std::string& blocks() const { return blocks_; }

 private:
  /// The first link in a chunk that makes something load.
  struct Use {
    std::uint64_t object = 0;
    std::string field;
    std::string_view kind;
    std::string target;
  };

  void add_chunk(const detail::ChunkRecord& record);
  void add_point(const Object& object, const Names& names);
  void add_uses(const BakedChunk& chunk);
  void end_block();
  void write_columns(JsonWriter& json) const;

  BakedFolder& folder_;
  const BakedLevel& level_;
  detail::GroundAxes ground_;
  LinkFinder finder_;
  Names type_names_;
  std::string block_name_;
  std::optional<DataBlock> block_;
  std::string blocks_;

  std::vector<std::uint64_t> chunk_ends_;
  std::map<std::string_view, std::uint64_t> type_numbers_;
  std::vector<std::string> types_;
  std::vector<std::uint64_t> type_column_;
  std::vector<std::string> ids_;
  std::array<std::vector<double>, 3> positions_;
  std::vector<double> radii_;
  std::map<std::uint64_t, Outline> outlines_;
  std::vector<Use> uses_;
  TypeSizes sizes_;
  TileData tiles_;
};

}  // namespace worldbake::cli
