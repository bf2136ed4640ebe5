#include "baker/model/levels/cell_chunks.hpp"

#include <cmath>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/limits.hpp"
#include "baker/model/levels/level_reader.hpp"

namespace worldbake::baker {

void check_may_stream(const Level& level, Location place, std::string_view cause,
                      Diagnostics& diagnostics) {
  if (level.role != LevelRole::ordinary) {
    diagnostics.error(place, fmt::format("the {} {} may not have streamed chunks, but {}",
                                         level.role == LevelRole::airlock ? "air lock" : "level",
                                         quote(level.name.name), cause));
  }
}

void check_layer_may_stream(const Level& level, const Layer& layer, Diagnostics& diagnostics) {
  if (layer.is_streamed() && level.role != LevelRole::ordinary) {
    check_may_stream(level, layer.name.place,
                     fmt::format("its layer {} has {}", quote(layer.name.name),
                                 layer.cell_size ? "a cell_size" : "the key 'enabled'"),
                     diagnostics);
  }
}

std::string name_of_chunk(const Layer& layer, const CellIndex& cell) {
  return layer.cell_size ? cell_name(layer, cell) : std::string(layer.name.name);
}

Chunk& chunk_of_cell(Level& level, const Layer& layer, const CellIndex& cell) {
  const std::string name = name_of_chunk(layer, cell);
  Chunk& chunk = level.chunks[name];
  chunk.name = name;
  chunk.place = layer.name.place;
  chunk.level = &level;
  chunk.layer = &layer;
  chunk.cell = layer.cell_size ? std::optional(cell) : std::nullopt;
  chunk.is_streamed = layer.is_streamed();
  chunk.priority = layer.priority;
  return chunk;
}

CellChunks::CellChunks(Level& level, Up up, unsigned worker_count, Diagnostics& diagnostics)
    : level_(level), up_(up), diagnostics_(diagnostics), found_(worker_count) {
  if (const auto main = level.layers.find("main"); main != level.layers.end()) {
    main_ = &main->second;
  }
}

Chunk& CellChunks::at(const Layer* layer, const Vector& position, unsigned worker) {
  layer = layer != nullptr ? layer : main_;
  const Place place(layer, cell_at(*layer, position));
  Found& found = found_[worker];
  if (place != found.last_place) {
    Chunk*& chunk = found.chunks[place];
    found.last = chunk = chunk != nullptr ? chunk : &add(*layer, place.second);
    found.last_place = place;
  }
  return *found.last;
}

CellIndex CellChunks::cell_at(const Layer& layer, const Vector& position) const {
  const GroundPoint ground = ground_of(position, up_);
  CellIndex cell{};
  for (std::size_t axis = 0; layer.cell_size && axis < 2; ++axis) {
    if (std::abs(ground[axis]) <= limits::coordinate) {  // Linking reports any other place.
      cell[axis] = static_cast<std::int64_t>(std::floor(ground[axis] / *layer.cell_size));
    }
  }
  return cell;
}

Chunk& CellChunks::add(const Layer& layer, const CellIndex& cell) {
  check_layer_may_stream(level_, layer, diagnostics_);
  const std::scoped_lock lock(mutex_);
  const std::size_t count = level_.chunks.size();
  Chunk& chunk = chunk_of_cell(level_, layer, cell);
  if (level_.chunks.size() != count) {
    added_.push_back(&chunk);
  }
  return chunk;
}

}  // namespace worldbake::baker
