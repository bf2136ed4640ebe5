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

#include "baker/base/geometry/transform.hpp"
#include "baker/base/support/digest.hpp"
#include "baker/model/levels/chunk_summary.hpp"
#include "baker/model/objects/packed_object.hpp"
#include "baker/model/resources/resource_table.hpp"
#include "formats/file/manifest_records.hpp"

namespace worldbake::baker {

using detail::LevelRole;
struct Level;

struct Layer {
  Mention name;
  std::optional<double> cell_size;
  double load_distance = 0;
  double unload_margin = 0;
  std::optional<bool> enabled;  ///< Set if the game can switch it.

  bool is_streamed() const { return cell_size || enabled; }
};

/// A hard ref from one chunk into another that is streamed.
struct Dependency {
  Chunk* chunk = nullptr;
  Location place;  ///< The first such ref.
};

using CellIndex = std::array<std::int64_t, 2>;

/// What a chunk's values name, which is known once it is linked.
struct Links {
  ResourceSet resources;
  std::map<std::string_view, const Prefab*> prefabs;
  std::map<std::string_view, Dependency> dependencies;
  std::vector<std::uint64_t> lookups;  ///< The ids that its refs tried, and did not find in it.
};

/// Objects that load together: a chunk of a level, or a prefab that is baked on its own.
struct Chunk : Links {
  std::string name;
  Location place;
  const Level* level = nullptr;
  const Layer* layer = nullptr;  ///< Null for one that is declared, and for a prefab.
  std::optional<CellIndex> cell;
  bool is_streamed = false;
  bool loads_with_level = false;  ///< It is not streamed, or such a chunk depends on it.
  bool is_prefab = false;
  std::vector<PackedObject*> objects;  ///< Each after its parent.

  ChunkSummary summary;
  Digest content;  ///< Stands for its objects, if there is a cache.
  Digest key;      ///< Of its file in that cache.

  /// A rebake has not made its objects. All else is as it was in the last bake.
  bool is_carried_over = false;

  /// As `level:chunk`.
  std::string label() const;
};

struct Region {
  enum class Shape { box, sphere, polygon };

  Mention name;
  Shape shape = Shape::box;
  Vector min{};  ///< A box's, or a sphere's centre.
  Vector max{};
  double radius = 0;
  std::vector<GroundPoint> corners;  ///< Turning from the first ground axis toward the second.
  double unload_margin = 1;
  std::vector<Mention> load;
  std::set<std::string_view> chunks;  ///< Those of `load` that exist.
};

struct Level {
  Mention name;
  LevelRole role = LevelRole::ordinary;
  std::map<std::string_view, Layer> layers;
  std::vector<Region> regions;
  std::map<std::string, Chunk, std::less<>> chunks;
  std::map<std::string_view, Chunk> prefabs;  ///< Those that load with it.
  std::vector<PackedObject*> objects;         ///< As written, until they are put in their chunks.
  ResourceSet resident_resources;
};

inline std::string Chunk::label() const {
  return std::string(level->name.name) + ':' + name;
}

/// The resources that a level's chunks and prefabs name, and its resident ones.
inline ResourceSet resources_named_in(const Level& level) {
  ResourceSet named = level.resident_resources;
  for (const auto& [name, chunk] : level.chunks) {
    named.insert(chunk.resources.begin(), chunk.resources.end());
  }
  for (const auto& [name, prefab] : level.prefabs) {
    named.insert(prefab.resources.begin(), prefab.resources.end());
  }
  return named;
}

/// The resident level, then the others by name.
using Levels = std::deque<Level>;

}  // namespace worldbake::baker
