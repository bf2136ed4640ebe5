#include "runtime-loader/world/loaded_level.hpp"

#include <algorithm>

#include "formats/file/memory_plan.hpp"
#include "worldbake/objects.hpp"

namespace worldbake::detail {

bool LoadedLevel::set_up(const Directory& directory, Stack& stack) {
  directory_ = directory;
  return stack.allocate_array<1>(record_.chunk_count, is_loaded_) &&
         stack.allocate_array<plan::pointer_bytes>(record_.page_count, pages_) &&
         stack.allocate_array<plan::pointer_bytes>(record_.page_count, live_pages_) &&
         stack.allocate_array<plan::pointer_bytes>(record_.resource_count, resources_) &&
         ids_.set_up(stack, record_.named_count, pages_);
}

bool LoadedLevel::publish(std::uint32_t chunk, IdIndex& ids) {
  const ChunkRecord& record = directory_.chunks[chunk];
  if (!ids.add(record.pages)) {
    return false;
  }
  for (const PageHeader* page : pages_of(record)) {
    live_pages_[live_page_count_++] = page;
  }
  is_loaded_[chunk] = true;
  return true;
}

void LoadedLevel::withdraw(std::uint32_t chunk) {
  const ChunkRecord& record = directory_.chunks[chunk];
  if (record.pages.count != 0) {
    // A chunk's pages stay together in the list, and the newest are the likeliest to go.
    auto first = live_pages_.begin() + static_cast<std::ptrdiff_t>(live_page_count_);
    const auto end = first;
    while (*--first != pages_[record.pages.first]) {
    }
    std::copy(first + record.pages.count, end, first);
    live_page_count_ -= record.pages.count;
  }
  is_loaded_[chunk] = false;
}

std::optional<ObjectPlace> LoadedLevel::find_prefab(Id id) const {
  if (const ChunkRecord* prefab = directory_.find_prefab(id)) {
    for (const Object object : Objects<>({&schema(), nullptr, {pages_of(*prefab)}})) {
      if (object.id() == id) {
        return object.place();
      }
    }
  }
  return std::nullopt;
}

std::optional<Resource> LoadedLevel::find_resource(Id id, ResourceKind kind) const {
  const std::uint32_t index = directory_.find_resource(id, kind);
  if (index == no_index || resources_[index] == nullptr) {
    return std::nullopt;
  }
  return Resource{kind, {resources_[index], directory_.resources[index].blob.memory_size}};
}

}  // namespace worldbake::detail
