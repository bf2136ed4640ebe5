#include "runtime-loader/level/loaded_level.hpp"

#include <algorithm>

#include "formats/file/memory_plan.hpp"
#include "worldbake/objects.hpp"

namespace worldbake::detail {

bool LoadedLevel::set_up(const Directory& directory, Stack& stack) {
  directory_ = directory;
  const bool fits =
      stack.allocate_array<plan::chunk_state_bytes>(record_.chunk_count, chunks_) &&
      stack.allocate_array<plan::resource_state_bytes>(record_.resource_count, resources_) &&
      stack.allocate_array<1>(record_.layer_count, layers_) &&
      stack.allocate_array<plan::pointer_bytes>(record_.page_count, pages_) &&
      stack.allocate_array<plan::pointer_bytes>(record_.page_count, live_pages_) &&
      ids_.set_up(stack, record_.named_count, pages_) && pools_.set_up(directory.pools, stack);
  for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
    layers_[layer] = directory.layers[layer].starts_enabled != 0;
  }
  return fits;
}

void LoadedLevel::place_page(std::uint32_t index, std::byte* memory) {
  pages_[index] = reinterpret_cast<PageHeader*>(memory);
}

Status LoadedLevel::read_pages(const ChunkRecord& chunk, const BakedFile& file, Decoder& decoder,
                               const std::atomic<bool>& is_cancelled) const {
  Status status;
  for (std::uint32_t page = chunk.pages.first; status && page < chunk.pages.end(); ++page) {
    auto* memory = const_cast<std::byte*>(reinterpret_cast<const std::byte*>(pages_[page]));
    status = is_cancelled ? Status(Code::loading)
                          : decoder.decode_page(file, directory_.pages[page], schema(), memory);
  }
  return status;
}

Status LoadedLevel::read_resource(std::uint32_t resource, Files& files, Decoder& decoder,
                                  const std::atomic<bool>& is_cancelled) const {
  const ResourceRecord& record = directory_.resources[resource];
  return decoder.decode({files, {FileKind::resources, record.file}}, record.blob,
                        resources_[resource].memory, &is_cancelled);
}

bool LoadedLevel::publish(std::uint32_t chunk) {
  const ChunkRecord& record = directory_.chunks[chunk];
  if (!ids_.add(record.pages)) {
    return false;
  }
  for (const PageHeader* each : pages_of(record)) {
    live_pages_[live_page_count_++] = each;
  }
  chunks_[chunk].outcome = Code::ok;
  return true;
}

void LoadedLevel::withdraw(std::uint32_t chunk) {
  const Range pages = directory_.chunks[chunk].pages;
  if (is_loaded(chunk) && pages.count != 0) {
    ids_.remove(pages);
    // A chunk's pages are together in the list, and after all that loaded with the level.
    const PageHeader** const end = live_pages_.data() + live_page_count_;
    const PageHeader** first = end - 1;
    while (*first != pages_[pages.first]) {
      --first;
    }
    std::copy(first + pages.count, end, first);
    live_page_count_ -= pages.count;
  }
  chunks_[chunk].outcome = Code::not_loaded;
}

Status LoadedLevel::status_of(std::uint32_t chunk) const {
  const Code code = chunks_[chunk].outcome;
  const bool concerns_a_file = code != Code::ok && code != Code::not_loaded &&
                               code != Code::loading && code != Code::dependency_failed;
  return concerns_a_file ? status_of_parts(chunk) : Status(code, directory_.name_of(chunk));
}

Status LoadedLevel::status_of_parts(std::uint32_t chunk) const {
  Code code = chunks_[chunk].pages.outcome;
  if (code != Code::ok && code != Code::loading) {
    return Status(code, FileName(FileKind::chunk, directory_.chunks[chunk].key).view());
  }
  for (const std::uint32_t resource : directory_.resources_of(chunk)) {
    const Code each = resources_[resource].part.outcome;
    if (each == Code::loading) {
      code = each;
    } else if (each != Code::ok) {
      return Status(each,
                    FileName(FileKind::resources, directory_.resources[resource].file).view());
    }
  }
  return Status(code);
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
  if (index == no_index || resources_[index].part.outcome != Code::ok) {
    return std::nullopt;
  }
  return Resource{kind, {resources_[index].memory, directory_.resources[index].blob.memory_size}};
}

}  // namespace worldbake::detail
