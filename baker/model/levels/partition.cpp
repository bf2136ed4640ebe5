#include "baker/model/levels/partition.hpp"

#include <cmath>

#include <fmt/core.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/model/levels/hierarchy.hpp"
#include "baker/model/levels/level_reader.hpp"
#include "baker/model/objects/object_packing.hpp"

namespace worldbake::baker {
namespace {

class Partition {
 public:
  Partition(Level& level, Up up, Diagnostics& diagnostics)
      : level_(level), up_(up), diagnostics_(diagnostics) {}

  Chunk& chunk_of(const PackedObject& root) {
    if (root.parent != nullptr) {  // The object's parent is a stand-in.
      return *root.parent->chunk;
    }
    if (root.chunk != nullptr) {
      return *root.chunk;
    }
    const Layer& layer = *root.shared->layer;
    const GroundPoint ground = ground_of(position_of(root), up_);
    CellIndex cell{};
    for (std::size_t axis = 0; layer.cell_size && axis < 2; ++axis) {
      cell[axis] = static_cast<std::int64_t>(std::floor(ground[axis] / *layer.cell_size));
    }
    if (last_ == nullptr || last_->layer != &layer || last_->cell.value_or(cell) != cell) {
      Chunk*& chunk = made_[{&layer, cell}];
      last_ = chunk = chunk != nullptr ? chunk : &add_chunk(layer, cell);
    }
    return *last_;
  }

  /// A child goes where its parent does, and a declared chunk is in no layer.
  void check_own_layer(const PackedObject& object) const {
    const Mention* key = object.shared->own_layer;
    if (key == nullptr || !level_.layers.contains(key->name)) {
      return;
    }
    const Layer* layer = object.chunk->layer;
    if (layer != nullptr && layer->name.name == key->name) {
      return;
    }
    const std::string home = layer != nullptr ? "the layer " + quote(layer->name.name)
                                              : "the declared chunk " + quote(object.chunk->name);
    if (object.parent != nullptr) {
      diagnostics_.error_once(
          key->place,
          fmt::format("this object cannot be in the layer {}, since it goes with its parent into "
                      "{}; remove the 'layer', or place the object with no parent",
                      quote(key->name), home),
          {{object.parent->place(), "its parent is here"}});
    } else if (object.shared->parent_key == nullptr) {
      diagnostics_.error_once(
          key->place, fmt::format("this object cannot be in the layer {}, since it is in {}; "
                                  "remove the 'layer', or move the object to the level's 'objects'",
                                  quote(key->name), home));
    }
  }

  void find_chunks_of(Region& region) {
    for (const Mention& name : region.load) {
      const auto found = level_.chunks.find(name.name);
      if (found != level_.chunks.end() && found->second.is_on_demand) {
        diagnostics_.error(name.place,
                           fmt::format("a region cannot load the chunk {}, which loads on demand",
                                       quote(name.name)),
                           {{found->second.place, "declared here"}});
      } else if (found != level_.chunks.end()) {
        found->second.is_streamed = true;
        region.chunks.insert(found->first);
        check_may_stream(name.place, "a region lists " + quote(name.name));
      } else if (level_.layers.contains(name.name) ||
                 layer_with_cell(level_, name.name) != nullptr) {
        report_empty_chunk(name);
      } else if (diagnostics_.should_report_unknown(name.name, name.place)) {
        diagnostics_.error(name.place,
                           fmt::format("the level {} has no chunk {}{}", quote(level_.name.name),
                                       quote(name.name), did_you_mean(name.name, level_.chunks)));
      }
    }
  }

 private:
  void report_empty_chunk(const Mention& name) const {
    if (diagnostics_.has_read_everything()) {
      diagnostics_.error(name.place,
                         fmt::format("there is no chunk {}, since no object is in a layer or cell "
                                     "whose chunk has that name",
                                     quote(name.name)));
    }
  }

  Chunk& add_chunk(const Layer& layer, const CellIndex& cell) {
    Chunk& chunk = chunk_of_cell(level_, layer, cell);
    if (chunk.is_streamed) {
      check_may_stream(layer.name.place,
                       fmt::format("its layer {} has {}", quote(layer.name.name),
                                   layer.cell_size ? "a cell_size" : "the key 'enabled'"));
    }
    return chunk;
  }

  void check_may_stream(Location place, std::string_view cause) const {
    if (level_.role != LevelRole::ordinary) {
      diagnostics_.error(place,
                         fmt::format("the {} {} may not have streamed chunks, but {}",
                                     level_.role == LevelRole::airlock ? "air lock" : "level",
                                     quote(level_.name.name), cause));
    }
  }

  Level& level_;
  Up up_;
  Diagnostics& diagnostics_;
  std::map<std::pair<const Layer*, CellIndex>, Chunk*> made_;
  Chunk* last_ = nullptr;
};

}  // namespace

void check_layer_exists(const Object& object, const Level& level, Diagnostics& diagnostics) {
  const Mention* key = object.layer_key;
  if (key != nullptr && !level.layers.contains(key->name) &&
      diagnostics.should_report_unknown(key->name, key->place)) {
    diagnostics.error_once(
        key->place, fmt::format("the level {} declares no layer {}{}", quote(level.name.name),
                                quote(key->name), did_you_mean(key->name, level.layers)));
  }
}

const Layer& layer_of(const Object& root, const Level& level) {
  const auto found = level.layers.find(root.layer_key != nullptr ? root.layer_key->name : "main");
  return found != level.layers.end() ? found->second : level.layers.at("main");
}

Chunk& chunk_of_cell(Level& level, const Layer& layer, const CellIndex& cell) {
  const std::string name = layer.cell_size ? cell_name(layer, cell) : std::string(layer.name.name);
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

void partition(Level& level, const ObjectIndex& index, Up up, Diagnostics& diagnostics) {
  Partition chunks(level, up, diagnostics);
  find_parents(level.objects, level.name.name, index, diagnostics);
  place_families(
      level.objects, [&](const PackedObject& root) -> Chunk& { return chunks.chunk_of(root); },
      diagnostics);
  for (const PackedObject* object : level.objects) {
    chunks.check_own_layer(*object);
  }
  level.objects = std::vector<PackedObject*>();
  for (Region& region : level.regions) {
    chunks.find_chunks_of(region);
  }
}

}  // namespace worldbake::baker
