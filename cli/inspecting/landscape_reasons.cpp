#include <algorithm>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "cli/inspecting/reasons.hpp"
#include "formats/landscape/stand_in_cells.hpp"

namespace worldbake::cli {
namespace {

/// The layer that a chunk is a cell of, and which cell.
detail::CellPlace place_of_chunk(const detail::ChunkRecord& chunk,
                                 const detail::Directory& directory) {
  for (std::uint32_t layer = 0; layer < directory.layers.size(); ++layer) {
    for (const detail::CellRecord& cell : directory.layers[layer].cells.of(directory.cells)) {
      if (&directory.chunks[cell.chunk] == &chunk) {
        return {layer, cell.index};
      }
    }
  }
  return {};
}

}  // namespace

std::vector<std::string> describe_stand_ins(const BakedLevel& level,
                                            const detail::ChunkRecord& chunk) {
  const detail::Directory& directory = level.directory;
  const detail::CellPlace place = place_of_chunk(chunk, directory);
  std::vector<std::string> lines;
  if (place.layer == detail::no_index) {
    return lines;
  }
  if (const auto finer = stood_in_for_by(directory.layers[place.layer], directory);
      !finer.empty()) {
    lines.push_back("a stand-in for the cells of " + baker::listed(finer) + " that lie under it");
  }
  for (const detail::CellPlace& coarser : stand_ins_over(place, directory)) {
    if (const std::uint32_t over = find_cell(directory, coarser); over != detail::no_index) {
      lines.push_back(fmt::format("shown from further off by the stand-in {}",
                                  baker::quote(level.name_of(directory.chunks[over]))));
    }
  }
  return lines;
}

void explain_entry(const BakedLevel& level, const LandscapeEntry& entry,
                   std::vector<Reason>& reasons) {
  const detail::Directory& directory = level.directory;
  std::uint64_t bytes = 0;
  for (const detail::ChunkRecord* chunk : entry.chunks) {
    bytes += directory.memory_bytes(*chunk);
  }
  reasons.push_back({0, fmt::format("The {} {}, in the level {}, is", name_of(entry.source),
                                    baker::quote(entry.name), baker::quote(level.name))});
  if (entry.copy_count != 0) {
    const std::string whose = entry.source == LandscapePiece::Source::stand_in
                                  ? "what it stands in for"
                                  : "the prefab " + baker::quote(entry.prefab);
    reasons.push_back({1, fmt::format("{} cop{} of {}", baker::counted(entry.copy_count, ""),
                                      entry.copy_count == 1 ? "y" : "ies", whose)});
  }
  reasons.push_back(
      {1, fmt::format("in {} of {} in all, such as {}",
                      baker::counted(entry.chunks.size(), "chunk"), baker::readable_size(bytes),
                      baker::quote(level.name_of(*entry.chunks.front())))});
  const detail::CellPlace place = place_of_chunk(*entry.chunks.front(), directory);
  const auto add_reach = [&](const char* verb, const detail::CellPlace& cell) {
    const detail::LayerRecord& layer = directory.layers[cell.layer];
    reasons.push_back({1, fmt::format("{} within {} by the layer {}", verb, layer.load_distance,
                                      baker::quote(layer.name.of(directory.text)))});
  };
  if (place.layer != detail::no_index && directory.layers[place.layer].cell_size > 0) {
    add_reach("wanted", place);
  }
  for (const detail::CellPlace& coarser : stand_ins_over(place, directory)) {
    add_reach("stood in for", coarser);
  }
}

}  // namespace worldbake::cli
