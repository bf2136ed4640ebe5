#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "baker/base/geometry/height_field.hpp"
#include "baker/base/geometry/transform.hpp"
#include "baker/base/support/digest.hpp"
#include "baker/model/levels/chunk_summary.hpp"
#include "baker/model/levels/split_parents.hpp"
#include "baker/model/objects/packed_object.hpp"
#include "baker/model/resources/resource_table.hpp"
#include "formats/file/manifest_records.hpp"
#include "formats/saves/scene_records.hpp"

namespace worldbake::baker {

using detail::LevelRole;
struct Level;

struct Layer {
  Mention name;
  std::optional<double> cell_size;
  double load_distance = 0;
  double unload_margin = 0;
  std::optional<bool> enabled;  ///< This is set only if the game can switch the layer.
  std::int16_t priority = 0;
  std::vector<Mention> earlier_names{};

  const Layer* stand_in = nullptr;   ///< The layer that stands in for this one.
  std::uint16_t stand_in_ratio = 0;  ///< How many cells lie along the side of one of that layer's.

  // These two are for a layer that stands in for others.
  std::optional<double> tolerance{};
  std::optional<bool> is_for_gpu{};

  bool is_streamed() const { return cell_size || enabled; }
};

/// A hard ref from one chunk into another that is streamed.
struct Dependency {
  Chunk* chunk = nullptr;
  Location place;  ///< Where the first such ref is written.
};

using CellIndex = std::array<std::int64_t, 2>;

/// What a chunk's values name. This is known once the chunk has been linked.
struct Links {
  /// Adds a resource to one of the two sets. `is_on_demand` says that the field which names it is.
  void add(const Resource& resource, bool is_on_demand = false) {
    (is_on_demand || resource.options.load == Load::on_demand ? offered : resources)
        .insert(&resource);
  }

  ResourceSet resources;  ///< The resources that load with the chunk.
  ResourceSet offered;    ///< The resources that the chunk names, and that load only on demand.
  std::map<std::string_view, const Prefab*> prefabs;
  std::map<std::string_view, Dependency> dependencies;
  /// The ids that the chunk's refs looked up and did not find in the chunk itself.
  std::vector<std::uint64_t> lookups;
  /// What each ref names, in the order in which linking meets them.
  std::vector<const PackedObject*> targets;
};

/// What decides a chunk's file, besides the options. The digests are set only if there is a cache.
struct ChunkKeys {
  Digest content;  ///< The digest of the objects.
  /// The hashes of the roots of shared values that the objects inherit from, in order.
  std::vector<std::uint64_t> shared_roots;
  std::uint64_t id_list = 0;  ///< The key of the chunk's ids, if the manifest has those.
  Digest file{};              ///< The file's key in the cache.

  static auto members(auto& self) { return tie_members<4>(self); }
};

/// Objects that load together: a chunk of a level, or a prefab that is baked on its own.
struct Chunk : Links {
  std::string name;
  Location place;
  const Level* level = nullptr;
  const Layer* layer = nullptr;  ///< The layer is null for a declared chunk and for a prefab.
  std::optional<CellIndex> cell;
  bool is_streamed = false;
  /// The chunk is not streamed, or a chunk that is not streamed depends on it.
  bool loads_with_level = false;
  bool is_prefab = false;
  std::string_view layer_name;  ///< The `layer` that a prefab names, if any.
  bool is_generated = false;    ///< The chunk is a map of an editor.
  /// The chunk or prefab loads only while a game holds a ticket for it, or for one that names it.
  bool is_on_demand = false;
  std::int16_t priority = 0;
  /// The prefabs that load on demand, and with this chunk or prefab.
  std::vector<const Chunk*> own_prefabs;
  std::vector<PackedObject*> objects;   ///< Each object comes after its parent.
  std::vector<PackedObject*> left_out;  ///< The members of a prefab that the profile leaves out.

  ChunkSummary summary;
  ChunkKeys keys;

  /// A partial rebake has not built the chunk's objects. All its other members are as they were in
  /// the last bake.
  bool is_carried_over = false;

  bool is_always_loaded() const { return !is_streamed && !is_on_demand; }

  /// The chunk's name as `level:chunk`.
  std::string label() const;
};

struct Region {
  enum class Shape { box, sphere, polygon };

  Mention name;
  Shape shape = Shape::box;
  Vector min{};  ///< A box's lowest corner, or a sphere's centre.
  Vector max{};
  double radius = 0;
  /// A polygon's corners, which turn from the first ground axis toward the second.
  std::vector<GroundPoint> corners;
  double unload_margin = 1;
  std::vector<Mention> load;
  std::set<std::string_view> chunks;  ///< The chunks in the region's `load` that exist.
};

struct Level {
  Mention name;
  std::vector<Mention> earlier_names;
  LevelRole role = LevelRole::ordinary;
  std::map<std::string_view, Layer> layers;
  std::vector<Region> regions;
  std::map<std::string, Chunk, std::less<>> chunks;
  std::map<std::string_view, Chunk> prefabs;  ///< The prefabs that are baked into the level.
  std::vector<PackedObject*> objects;         ///< As written, until they are put in their chunks.
  std::vector<PackedObject*> left_out;        ///< The objects that the profile leaves out.
  SplitParents split_parents;

  Up up = Up::y;
  std::map<std::string_view, HeightField> grounds;  ///< The surface of each terrain.
  std::vector<detail::CopyGroupRecord> copy_groups;
  std::vector<detail::RenameRecord> renamed_groups;  ///< For the level's earlier names.

  ResourceSet resident_resources;   ///< These load with the level, whatever its chunks need.
  ResourceSet on_demand_resources;  ///< Only the resident level has these.

  // The members in this group are about an overlay's changes to the base's objects in this level.
  std::vector<TypeGroup> changed_objects;  ///< Those that may gain a component with saved fields.
  std::vector<std::string_view> ids_of_changes;
  std::vector<std::string_view> tags_of_changes;
};

inline std::string Chunk::label() const {
  return std::string(level->name.name) + ':' + name;
}

/// The resources that load with a level's chunks and prefabs, and those that it has for itself.
inline ResourceSet resources_named_in(const Level& level) {
  ResourceSet named = level.resident_resources;
  named.insert(level.on_demand_resources.begin(), level.on_demand_resources.end());
  for (const auto& [name, chunk] : level.chunks) {
    named.insert(chunk.resources.begin(), chunk.resources.end());
  }
  for (const auto& [name, prefab] : level.prefabs) {
    named.insert(prefab.resources.begin(), prefab.resources.end());
  }
  return named;
}

/// The resident level comes first, and then the others in order of name.
using Levels = std::deque<Level>;

}  // namespace worldbake::baker
