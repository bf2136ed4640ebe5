#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "worldbake/objects.hpp"
#include "worldbake/page.hpp"
#include "worldbake/resource.hpp"
#include "worldbake/result.hpp"
#include "worldbake/usage.hpp"

namespace worldbake {

namespace detail {

class LoadedLevel;

/// All that is left of a chunk which was unloaded in a call that had no listener.
struct Departure {
  std::string_view level;
  std::string_view chunk;
};

}  // namespace detail

/// A view of one chunk of a loaded level, whether or not the chunk is in memory. It lives as long
/// as the level is loaded.
///
/// A listener that hears late of a chunk's going gets a view with only the two names. That view has
/// no objects or resources, and lives only for the event.
class Chunk {
 public:
  Chunk(const detail::LoadedLevel& level, std::uint32_t index) : level_(&level), index_(index) {}
  explicit Chunk(const detail::Departure& departure) : departure_(&departure) {}

  std::string_view name() const;
  std::string_view level_name() const;

  /// False if it loads with its level.
  bool is_streamed() const;
  bool is_loaded() const;

  /// Success if it is loaded; else `not_loaded`, `loading`, or why it failed.
  Status status() const;

  /// How many objects it has, loaded or not.
  std::size_t object_count() const;

  /// None unless it is loaded.
  template <class T = void>
  Objects<T> objects() const {
    return Objects<T>(pages());
  }

  /// The same by a type's name, with no generated code.
  Objects<> objects(std::string_view type) const { return {pages(), type}; }

  /// The resources that load with it, resident ones included. `index` must be less than
  /// `resource_count()`. A resource fails with `not_loaded` unless something that uses it is
  /// loaded.
  std::size_t resource_count() const;
  Result<Resource> resource_at(std::size_t index) const;

  /// Zero unless it is loaded.
  std::size_t page_count() const { return pages().lists[0].size(); }

  /// `index` must be less than `page_count()`.
  Page page(std::size_t index) const;

 private:
  detail::PageSet pages() const;

  const detail::LoadedLevel* level_ = nullptr;
  const detail::Departure* departure_ = nullptr;
  std::uint32_t index_ = 0;
};

/// A view of a loaded level. It lives until the level is unloaded.
class Level {
 public:
  explicit Level(const detail::LoadedLevel& level) : level_(&level) {}

  std::string_view name() const;

  /// Its chunks by place, sorted by name. `index` must be less than `chunk_count()`.
  std::size_t chunk_count() const;
  Chunk chunk_at(std::size_t index) const;

  /// Fails with `unknown_chunk`.
  Result<Chunk> chunk(std::string_view name) const;

  /// Whether a layer that has the key `enabled` is on. Fails with `unknown_layer`.
  Result<bool> is_layer_on(std::string_view name) const;

  /// All its memory for streaming, since it was loaded. That is its pools, and the places that the
  /// baker has given to single pages and resources.
  Usage pool_memory() const;

  /// Its pools, smallest blocks first. `index` must be less than `pool_count()`.
  std::size_t pool_count() const;
  PoolUse pool_at(std::size_t index) const;

  /// Those of its loaded chunks.
  template <class T = void>
  Objects<T> objects() const {
    return Objects<T>(pages());
  }

  /// The same by a type's name, with no generated code.
  Objects<> objects(std::string_view type) const { return {pages(), type}; }

 private:
  friend class StandIn;

  detail::PageSet pages() const;

  const detail::LoadedLevel* level_;
};

}  // namespace worldbake
