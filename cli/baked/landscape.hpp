#pragma once

// A landscape as the tools speak of it: by the entries and the layers that its objects came from.

#include <optional>
#include <string>
#include <vector>

#include "cli/baked/baked_folder.hpp"
#include "formats/landscape/packed_copies.hpp"
#include "formats/landscape/stand_in_cells.hpp"
#include "formats/streaming/zone.hpp"

namespace worldbake::cli {

/// The bytes of a `wb.Heights` or a `wb.Copies`. They are too many to go through as values.
std::optional<detail::Bytes> bulk_of(const Value& value);

/// What one object of a landscape is a piece of, and holds.
struct LandscapePiece {
  enum class Source { terrain, scatter, instances, stand_in };

  Source source = Source::terrain;
  std::string_view name;                       ///< That of its entry, or of a stand-in's layer.
  std::optional<detail::PackedCopies> copies;  ///< These point into the object's page.
  detail::Box bounds{};                        ///< Around its samples, or its copies' positions.

  std::uint64_t copy_count() const { return copies ? copies->header().count : 0; }
};

/// The key that declares it, or `stand-in`.
const char* name_of(LandscapePiece::Source source);

/// Gives nothing for any other object. One that a game's view would refuse is a BadInput.
std::optional<LandscapePiece> piece_of(const Object& object, const FileReader& reader,
                                       const detail::FileName& file);

/// All the pieces of one name in a level.
struct LandscapeEntry {
  LandscapePiece::Source source = LandscapePiece::Source::terrain;
  std::string name;
  std::vector<const detail::ChunkRecord*> chunks;
  std::uint64_t copy_count = 0;
  std::string prefab;
  detail::Box bounds{};
};

/// Reads every chunk of the level, unless the world has no landscape. The terrains come first.
std::vector<LandscapeEntry> list_landscape(BakedFolder& folder, const BakedLevel& level);

/// The names of the layers that a layer stands in for.
std::vector<std::string_view> stood_in_for_by(const detail::LayerRecord& layer,
                                              const detail::Directory& directory);

/// The cells that stand in for a cell, from the finest on.
std::vector<detail::CellPlace> stand_ins_over(detail::CellPlace place,
                                              const detail::Directory& directory);

}  // namespace worldbake::cli
