#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "runtime-loader/memory/stack.hpp"
#include "runtime-loader/world/directory.hpp"
#include "runtime-loader/world/id_index.hpp"
#include "runtime-loader/world/manifest.hpp"
#include "worldbake/resource.hpp"

namespace worldbake::detail {

/// A level's directory, and the tables that say which of its parts are in memory and where. It
/// answers lookups; others do the loading.
class LoadedLevel {
 public:
  LoadedLevel(const Manifest& manifest, const LevelRecord& record)
      : manifest_(manifest), record_(record) {}

  /// Takes the tables' memory from `stack`. False if there is too little.
  [[nodiscard]] bool set_up(const Directory& directory, Stack& stack);

  const LevelRecord& record() const { return record_; }
  std::string_view name() const { return manifest_.name_of(record_); }
  const SchemaView& schema() const { return manifest_.schema; }
  const Directory& directory() const { return directory_; }

  /// Where each page and resource of the directory lies; null for one that is not in memory.
  std::span<const PageHeader*> pages() { return pages_; }
  std::span<const std::byte*> resources() { return resources_; }

  /// The index for the chunks that bring none of their own.
  IdIndex& ids() { return ids_; }

  /// Makes a chunk whose pages are in memory visible. False, with nothing changed, if `ids` has no
  /// room for its objects.
  [[nodiscard]] bool publish(std::uint32_t chunk, IdIndex& ids);

  /// Hides a published chunk. Its ids are the caller's to remove.
  void withdraw(std::uint32_t chunk);

  bool is_loaded(std::uint32_t chunk) const { return is_loaded_[chunk]; }
  PageList pages_of(const ChunkRecord& chunk) const { return chunk.pages.of(pages_); }
  PageList live_pages() const { return live_pages_.first(live_page_count_); }

  std::optional<ObjectPlace> find_object(Id id) const { return ids_.find(id, schema()); }
  std::optional<ObjectPlace> find_prefab(Id id) const;
  std::optional<Resource> find_resource(Id id, ResourceKind kind) const;

 private:
  const Manifest& manifest_;
  const LevelRecord& record_;
  Directory directory_;
  std::span<bool> is_loaded_;
  std::span<const PageHeader*> pages_;
  std::span<const PageHeader*> live_pages_;
  std::size_t live_page_count_ = 0;
  std::span<const std::byte*> resources_;
  IdIndex ids_;
};

}  // namespace worldbake::detail
