#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "formats/file/directory.hpp"
#include "formats/streaming/zone.hpp"
#include "runtime-loader/decoding/decoder.hpp"
#include "runtime-loader/level/id_index.hpp"
#include "runtime-loader/level/manifest.hpp"
#include "runtime-loader/memory/block_pools.hpp"
#include "worldbake/resource.hpp"

namespace worldbake::detail {

/// How far a chunk's pages, or a resource, have come.
struct Part {
  Code outcome = Code::loading;  ///< This is `loading` until the part is in memory or has failed.
  bool has_blocks = false;
  bool is_requested = false;
};

struct ChunkState {
  float distance = 0;               ///< From the nearest source that needs it.
  Code outcome = Code::not_loaded;  ///< This is `ok` while the chunk is published.
  Part pages;
  bool is_needed = false;
  bool is_marked = false;
  bool is_told = false;  ///< A listener has heard that the chunk loaded.
};

struct ResourceState {
  std::byte* memory = nullptr;
  std::uint32_t users = 0;  ///< How many needed chunks use the resource.
  Part part;
};

/// A level's directory, and the tables that say which of its parts are in memory and where. It
/// answers lookups. LevelLoader and Streamer decide what to load.
class LoadedLevel {
 public:
  LoadedLevel(const Manifest& manifest, const LevelRecord& record)
      : manifest_(manifest), record_(record) {}

  /// Takes the tables and the pools from `stack`, and returns false if there is too little room.
  [[nodiscard]] bool set_up(const Directory& directory, Stack& stack);

  const LevelRecord& record() const { return record_; }
  std::string_view name() const { return manifest_.name_of(record_); }
  const SchemaView& schema() const { return manifest_.schema; }
  const Directory& directory() const { return directory_; }
  GroundAxes ground() const { return ground_axes(manifest_.world.up_axis); }

  /// Each of these tables has an element for each record of the directory. A layer's element says
  /// whether the layer is on.
  std::span<ChunkState> chunks() { return chunks_; }
  std::span<ResourceState> resources() { return resources_; }
  std::span<bool> layers() { return layers_; }
  std::span<const bool> layers() const { return layers_; }

  BlockPools& pools() { return pools_; }
  const BlockPools& pools() const { return pools_; }

  /// Where a page of the directory lies or is to go, or null.
  const PageHeader* page(std::uint32_t index) const { return pages_[index]; }
  void place_page(std::uint32_t index, std::byte* memory);

  /// Jobs call these methods, which fill memory that has already been set aside and change nothing
  /// else. They stop with `Code::loading` once `is_cancelled` is set.
  Status read_pages(const ChunkRecord& chunk, const BakedFile& file, Decoder& decoder,
                    const std::atomic<bool>& is_cancelled) const;
  Status read_resource(std::uint32_t resource, Files& files, Decoder& decoder,
                       const std::atomic<bool>& is_cancelled) const;

  /// Makes a chunk whose pages are in memory visible. If the chunk has more ids than the directory
  /// left room for, this changes nothing and returns false.
  [[nodiscard]] bool publish(std::uint32_t chunk);

  /// Hides a chunk, if it is visible, and forgets how its loading went.
  void withdraw(std::uint32_t chunk);

  bool is_loaded(std::uint32_t chunk) const { return chunks_[chunk].outcome == Code::ok; }
  Status status_of(std::uint32_t chunk) const;

  /// The status of a needed chunk's own pages and resources. A failure comes first, then `loading`,
  /// and then success.
  Status status_of_parts(std::uint32_t chunk) const;

  PageList pages_of(const ChunkRecord& chunk) const { return chunk.pages.of(pages_); }
  PageList live_pages() const { return live_pages_.first(live_page_count_); }

  std::optional<ObjectPlace> find_object(Id id) const { return ids_.find(id, schema()); }
  std::optional<ObjectPlace> find_prefab(Id id) const;
  std::optional<Resource> find_resource(Id id, ResourceKind kind) const;

  bool has_untold_arrivals = false;

 private:
  const Manifest& manifest_;
  const LevelRecord& record_;
  Directory directory_;
  std::span<ChunkState> chunks_;
  std::span<ResourceState> resources_;
  std::span<bool> layers_;
  std::span<const PageHeader*> pages_;
  std::span<const PageHeader*> live_pages_;
  std::size_t live_page_count_ = 0;
  IdIndex ids_;
  BlockPools pools_;
};

}  // namespace worldbake::detail
