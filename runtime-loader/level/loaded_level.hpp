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
#include "runtime-loader/memory/streaming_memory.hpp"
#include "worldbake/resource.hpp"

namespace worldbake::detail {

/// How far a unit's pages, or a resource's bytes, have come.
struct Part {
  Code outcome = Code::loading;  ///< This is `loading` until the part is in memory or has failed.
  bool has_blocks = false;
  bool is_requested = false;
};

struct UnitState {
  float distance = 0;               ///< From the nearest source that needs the unit.
  std::int16_t priority = 0;        ///< The unit's own, or that of a unit which waits for it.
  Code outcome = Code::not_loaded;  ///< This is `ok` while the unit is published.
  Part pages;
  bool is_needed = false;
  bool is_marked = false;
  bool is_held = false;  ///< A ticket or a spawned object keeps the unit loaded.
  bool is_told = false;  ///< A listener has heard that the chunk loaded.
};

/// A resource is a name and some bytes. Several names can share the bytes, and then only their
/// owner's state says how far the bytes have come.
struct ResourceState {
  // The members in this group are about the bytes.
  std::byte* memory = nullptr;  ///< For an upload, this is where its job decodes to.
  std::uint64_t handle = 0;
  std::uint32_t users = 0;       ///< How many needed units use the bytes, by any name.
  std::uint32_t next_piece = 0;  ///< The first piece of an upload that the game does not have.
  std::uint32_t end_piece = 0;   ///< The job is for the pieces from `next_piece` up to this one.
  Part part;
  bool has_upload = false;          ///< The observer has begun an upload, and not released it.
  bool is_in_games_memory = false;  ///< The observer has named the memory to decode to.
  bool is_outdated = false;  ///< The game has lost its device while the upload's job was running.

  // The members in this group are about the name.
  bool is_shown = false;  ///< The resource has arrived. This is kept only if there is an observer.
  bool is_told = false;   ///< The observer has heard of this copy, and not of another level's.
  std::uint32_t name_users = 0;
};

/// A level's directory, and the tables that say which of its parts are in memory and where. It
/// answers lookups. LevelLoader and Streamer decide what to load.
class LoadedLevel {
 public:
  /// `resident` is the level from which resources are borrowed. For that level itself it is null.
  LoadedLevel(const Manifest& manifest, const LevelRecord& record, LevelExtras extras,
              const LoadedLevel* resident)
      : manifest_(manifest), record_(record), extras_(extras), resident_(resident) {}

  /// Takes the tables and the memory for streaming from `stack`, and returns false if there is too
  /// little room.
  [[nodiscard]] bool set_up(const Directory& directory, Stack& stack);

  const LevelRecord& record() const { return record_; }
  LevelExtras extras() const { return extras_; }
  std::string_view name() const { return manifest_.name_of(record_); }
  const SchemaView& schema() const { return manifest_.schema; }
  const Directory& directory() const { return directory_; }
  GroundAxes ground() const { return ground_axes(manifest_.world.up_axis); }

  /// Each of these tables has an element for each record of the directory. A layer's element says
  /// whether the layer is on.
  std::span<UnitState> units() { return units_; }
  std::span<const UnitState> units() const { return units_; }
  std::span<ResourceState> resources() { return resources_; }
  std::span<bool> layers() { return layers_; }
  std::span<const bool> layers() const { return layers_; }

  StreamingMemory& memory() { return memory_; }
  const StreamingMemory& memory() const { return memory_; }

  /// Where a page of the directory lies or is to go, or null.
  const PageHeader* page(std::uint32_t index) const { return pages_[index]; }
  void place_page(std::uint32_t index, std::byte* memory);

  /// The file that holds the pages of a chunk, or else of a prefab.
  FileName file_of(const ChunkRecord& unit, bool is_chunk) const {
    return is_chunk ? FileName(FileKind::chunk, unit.key) : file_of_prefab(unit, record_.file);
  }

  /// Jobs call these methods, which fill memory that has already been set aside and change nothing
  /// else. They stop with `Code::loading` once `is_cancelled` is set.
  Status read_pages(const ChunkRecord& unit, const BakedFile& file, Decoder& decoder,
                    const std::atomic<bool>& is_cancelled) const;
  Status read_resource(std::uint32_t resource, Files& files, Decoder& decoder,
                       const std::atomic<bool>& is_cancelled) const;

  /// Makes a unit whose pages are in memory visible. If a chunk has more ids than the directory
  /// left room for, this changes nothing and returns false.
  [[nodiscard]] bool publish(std::uint32_t unit);

  /// Hides a unit, if it is visible, and forgets how its loading went.
  void withdraw(std::uint32_t unit);

  bool is_loaded(std::uint32_t unit) const { return units_[unit].outcome == Code::ok; }
  Status status_of(std::uint32_t unit) const;

  /// The status of a needed unit's own pages and resources. A failure comes first, then `loading`,
  /// and then success.
  Status status_of_parts(std::uint32_t unit) const;

  /// The status of the bytes of a resource that something needs.
  Status status_of_bytes(std::uint32_t resource) const;

  PageList pages_of(const ChunkRecord& unit) const { return unit.pages.of(pages_); }
  PageList live_pages() const { return live_pages_.first(live_page_count_); }

  /// The resident level's resource whose bytes this one borrows, or `no_index` if there is none.
  std::uint32_t lender_of(std::uint32_t resource) const;

  /// The index in `other` of the same resource, if it owns bytes for the GPU in both levels.
  /// Otherwise the result is `no_index`.
  std::uint32_t twin_in(const LoadedLevel& other, std::uint32_t resource) const;

  /// A view of a resource, however far its bytes have come.
  Resource view_of(std::uint32_t resource) const;

  /// A view of a resource, if something that is needed uses it and its bytes have arrived.
  std::optional<Resource> loaded_resource(std::uint32_t resource) const;

  std::optional<ObjectPlace> find_object(Id id) const { return ids_.find(id, schema()); }
  std::optional<ObjectPlace> find_prefab(Id id) const;
  std::optional<Resource> find_resource(Id id, ResourceKind kind) const;

  bool has_untold_arrivals = false;

 private:
  const Manifest& manifest_;
  const LevelRecord& record_;
  LevelExtras extras_;
  const LoadedLevel* resident_;
  Directory directory_;
  std::span<UnitState> units_;
  std::span<ResourceState> resources_;
  std::span<bool> layers_;
  std::span<const PageHeader*> pages_;
  std::span<const PageHeader*> live_pages_;
  std::size_t live_page_count_ = 0;
  IdIndex ids_;
  StreamingMemory memory_;
};

}  // namespace worldbake::detail
