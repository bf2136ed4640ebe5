#include "baker/model/levels/partition.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/model/levels/cell_chunks.hpp"
#include "baker/model/levels/grounding.hpp"
#include "baker/model/levels/hierarchy.hpp"
#include "baker/model/levels/left_out.hpp"
#include "baker/model/levels/level_reader.hpp"
#include "baker/model/objects/object_packing.hpp"

namespace worldbake::baker {
namespace {

bool needs_only_a_chunk(const PackedObject& object) {
  const SharedParts& shared = *object.shared;
  return object.parent == nullptr && shared.parent_key == nullptr && shared.own_layer == nullptr &&
         shared.omission == nullptr;
}

class Partition {
 public:
  Partition(Level& level, Up up, const Workers& workers, Diagnostics& diagnostics)
      : level_(level),
        workers_(workers),
        diagnostics_(diagnostics),
        cells_(level, up, workers.threads, diagnostics) {}

  /// Most objects need only a chunk. This points each of those at its own, on all threads, and
  /// lists the chunks in the order of the objects, with null for the others.
  std::vector<Chunk*> find_simple_chunks() {
    constexpr std::size_t batch_size = 4096;
    const std::span objects(level_.objects);
    std::vector<Chunk*> chunks(objects.size());
    const auto find = [&](std::size_t batch, unsigned worker) {
      const std::size_t end = std::min((batch + 1) * batch_size, objects.size());
      for (std::size_t index = batch * batch_size; index < end; ++index) {
        if (PackedObject& object = *objects[index]; needs_only_a_chunk(object)) {
          chunks[index] = object.chunk =
              object.chunk != nullptr
                  ? object.chunk
                  : &cells_.at(object.shared->layer, transform_of(object).position, worker);
        }
      }
    };
    workers_.run_in_stretches("placing", (objects.size() + batch_size - 1) / batch_size, find);
    return chunks;
  }

  Chunk& chunk_of(const PackedObject& root) {
    if (root.family_parent() != nullptr) {  // The object's parent is a placeholder.
      return *root.parent->chunk;
    }
    Vector position = transform_of(root).position;
    if (root.parent != nullptr) {
      position = (place_ancestors(root) * transform_of(root)).split().position;
    }
    const Home home = home_of(root);
    return home.declared != nullptr ? *home.declared : cells_.at(home.layer, position);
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
                      "{}; remove the 'layer', or place the object with no parent, or give the "
                      "parent 'split: true'",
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
        check_may_stream(level_, name.place, "a region lists " + quote(name.name), diagnostics_);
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

  /// Takes out what the profile leaves out. A cell or a layer that this empties has no chunk, and a
  /// region that lists it loads the rest.
  void leave_out(std::span<PackedObject* const> involved) {
    level_.left_out = take_out_tagged(involved);
    for (const PackedObject* object : level_.left_out) {
      level_.split_parents.span_files |=
          object->parent != nullptr &&
          (object->parent->is_placeholder() ||
           object->parent->list_item().shared->file != object->list_item().shared->file);
    }
    for (const Chunk* chunk : cells_.added()) {
      if (chunk->objects.empty()) {
        for (Region& region : level_.regions) {
          region.chunks.erase(chunk->name);
        }
        level_.chunks.erase(level_.chunks.find(chunk->name));
      }
    }
  }

 private:
  /// A declared chunk, or else a layer. With neither, it is the layer `main`.
  struct Home {
    Chunk* declared = nullptr;
    const Layer* layer = nullptr;
  };

  /// The object's ancestors must have been placed.
  Home home_of(const PackedObject& object) const {
    const Home inherited = object.parent != nullptr ? homes_.at(object.parent) : Home();
    if (object.family_parent() != nullptr) {
      return inherited;
    }
    const bool is_declared = object.chunk != nullptr && object.chunk->layer == nullptr;
    return {is_declared ? object.chunk : inherited.declared,
            object.shared->layer != nullptr ? object.shared->layer : inherited.layer};
  }

  /// Works out where the ancestors of a split object's child stand, and gives its parent's place.
  const WorldTransform& place_ancestors(const PackedObject& child) {
    SplitParents& split = level_.split_parents;
    split.span_files |= child.lister() == nullptr;
    std::vector<const PackedObject*> unplaced;
    for (const PackedObject* each = child.parent; each != nullptr && !homes_.contains(each);
         each = each->parent) {
      unplaced.push_back(each);
    }
    for (; !unplaced.empty(); unplaced.pop_back()) {
      const PackedObject& object = *unplaced.back();
      const Transform local = object.is_placeholder() ? Transform() : transform_of(object);
      split.span_files |= object.shared->parent_key != nullptr;
      const WorldTransform placed = object.parent != nullptr
                                        ? split.transforms.at(object.parent) * local
                                        : WorldTransform(local);
      split.transforms.emplace(&object, grounded(placed, local, object, level_, diagnostics_));
      homes_.emplace(&object, home_of(object));
    }
    return split.transforms.at(child.parent);
  }

  void report_empty_chunk(const Mention& name) const {
    if (diagnostics_.has_read_everything()) {
      diagnostics_.error(name.place,
                         fmt::format("there is no chunk {}, since no object is in a layer or cell "
                                     "whose chunk has that name",
                                     quote(name.name)));
    }
  }

  Level& level_;
  const Workers& workers_;
  Diagnostics& diagnostics_;
  CellChunks cells_;
  std::map<const PackedObject*, Home> homes_;  ///< Of split objects and their ancestors.
};

}  // namespace

const Layer* find_layer(const Mention& name, const Level& level, Diagnostics& diagnostics) {
  if (const auto found = level.layers.find(name.name); found != level.layers.end()) {
    return &found->second;
  }
  if (diagnostics.should_report_unknown(name.name, name.place)) {
    diagnostics.error_once(
        name.place, fmt::format("the level {} declares no layer {}{}", quote(level.name.name),
                                quote(name.name), did_you_mean(name.name, level.layers)));
  }
  return nullptr;
}

void partition(Level& level, const ObjectIndex& index, Up up, const Workers& workers,
               Diagnostics& diagnostics) {
  Partition chunks(level, up, workers, diagnostics);
  const std::vector<Chunk*> simple_chunks = chunks.find_simple_chunks();
  std::vector<PackedObject*> involved;
  for (std::size_t at = 0; at < simple_chunks.size(); ++at) {
    if (simple_chunks[at] == nullptr) {
      involved.push_back(level.objects[at]);
    }
  }
  find_parents(involved, level.name.name, index, diagnostics);
  const Families families(involved);
  for (std::size_t at = 0; at < simple_chunks.size(); ++at) {
    PackedObject& object = *level.objects[at];
    if (simple_chunks[at] != nullptr) {
      families.add_to(*simple_chunks[at], object, diagnostics);
    } else if (counts_as_root(object)) {
      object.chunk = &chunks.chunk_of(object);
      families.add_to(*object.chunk, object, diagnostics);
    }
  }
  for (const PackedObject* object : involved) {
    chunks.check_own_layer(*object);
  }
  if (!level.split_parents.transforms.empty()) {
    level.split_parents.dropped_ids = list_dropped_ids(involved);
  }
  for (Region& region : level.regions) {
    chunks.find_chunks_of(region);
  }
  chunks.leave_out(involved);
  level.objects = std::vector<PackedObject*>();
}

}  // namespace worldbake::baker
