#pragma once

#include <map>
#include <mutex>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "baker/base/support/workers.hpp"
#include "baker/model/levels/level.hpp"

namespace worldbake::baker {

/// Reports `cause` at `place`, if the level may not stream.
void check_may_stream(const Level& level, Location place, std::string_view cause,
                      Diagnostics& diagnostics);

/// Reports a streamed layer that has objects, if its level may not stream.
void check_layer_may_stream(const Level& level, const Layer& layer, Diagnostics& diagnostics);

/// The name of the chunk for a cell of a layer, or for the layer if it has no cells.
std::string name_of_chunk(const Layer& layer, const CellIndex& cell);

/// Returns the chunk for a cell of a layer, and adds it if the level lacks it. A layer with no
/// cells has one chunk.
Chunk& chunk_of_cell(Level& level, const Layer& layer, const CellIndex& cell);

/// Finds the chunk for each place in a level's layers, on many threads at once. It adds the chunks
/// that the level lacks.
class CellChunks {
 public:
  CellChunks(Level& level, Up up, unsigned worker_count, Diagnostics& diagnostics);

  /// A null `layer` means the layer `main`. Calls with the same `worker` must not overlap.
  Chunk& at(const Layer* layer, const Vector& position, unsigned worker = 0);

  /// The chunks that the level did not have before, from a landscape or from the last bake.
  std::span<const Chunk* const> added() const { return added_; }

 private:
  using Place = std::pair<const Layer*, CellIndex>;

  /// What one worker has found so far, so that it seldom takes the lock.
  struct alignas(worker_alignment) Found {
    std::map<Place, Chunk*> chunks;
    Place last_place;
    Chunk* last = nullptr;
  };

  CellIndex cell_at(const Layer& layer, const Vector& position) const;
  Chunk& add(const Layer& layer, const CellIndex& cell);

  Level& level_;
  Up up_;
  Diagnostics& diagnostics_;
  const Layer* main_ = nullptr;  ///< A level that no source declares has no layers, and no objects.
  std::vector<Found> found_;
  std::mutex mutex_;
  std::vector<const Chunk*> added_;
};

}  // namespace worldbake::baker
