#pragma once

#include <map>
#include <string>
#include <vector>

#include "cli/inspecting/type_sizes.hpp"
#include "cli/report/outline.hpp"
#include "cli/report/tile_data.hpp"
#include "cli/report/value_data.hpp"

namespace worldbake::cli {

/// What the page is told of one level's objects, which it numbers in the order of their chunks.
class ObjectData {
 public:
  /// Reads every chunk and prefab. `block_name` begins the ids of the blocks.
  ObjectData(BakedFolder& folder, const BakedLevel& level, const std::string& block_name);

  /// Writes the level's keys `objects`, `outlines`, `uses`, `types`, `patches` and `landscape`.
  void write(JsonWriter& json, Swatches& swatches) const;

  /// The elements that hold the objects' values.
  std::string blocks() { return values_.elements(); }

 private:
  struct SharedOutline {
    Outline outline;
    std::vector<std::uint64_t> objects;
  };

  void add_chunk(const detail::ChunkRecord& record);
  void add_point(const Object& object, const Names& names);
  void add_outline(const Object& object);
  void write_columns(JsonWriter& json) const;

  BakedFolder& folder_;
  const BakedLevel& level_;
  detail::GroundAxes ground_;
  Names type_names_;
  ValueData values_;

  std::vector<std::uint64_t> chunk_ends_;
  std::map<std::string_view, std::uint64_t> type_numbers_;
  std::vector<std::string> types_;
  std::vector<std::uint64_t> type_column_;
  std::vector<std::string> ids_;
  std::array<std::vector<double>, 3> positions_;
  std::vector<double> radii_;
  std::vector<SharedOutline> outlines_;
  /// This is for the chunk that is being added.
  std::map<OutlineKey, std::size_t> outline_numbers_;
  TypeSizes sizes_;
  TileData tiles_;
};

}  // namespace worldbake::cli
