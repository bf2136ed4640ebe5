#include "runtime-loader/level/loaded_level.hpp"

#include <algorithm>

#include "formats/file/memory_plan.hpp"
#include "worldbake/objects.hpp"

namespace worldbake::detail {

bool LoadedLevel::set_up(const Directory& directory, Stack& stack) {
  directory_ = directory;
  const bool fits =
      stack.allocate_array<plan::unit_state_bytes>(directory.unit_count(), units_) &&
      stack.allocate_array<plan::resource_state_bytes>(record_.resource_count, resources_) &&
      stack.allocate_array<1>(record_.layer_count, layers_) &&
      stack.allocate_array<plan::pointer_bytes>(record_.page_count, pages_) &&
      stack.allocate_array<plan::pointer_bytes>(record_.page_count, live_pages_) &&
      ids_.set_up(stack, record_.named_count, pages_) &&
      memory_.set_up(directory.pools, record_.streamed_bytes, extras().most_placed, stack);
  for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
    layers_[layer] = directory.layers[layer].starts_enabled != 0;
  }
  return fits;
}

void LoadedLevel::place_page(std::uint32_t index, std::byte* memory) {
  pages_[index] = reinterpret_cast<PageHeader*>(memory);
}

Status LoadedLevel::read_pages(const ChunkRecord& unit, const BakedFile& file, Decoder& decoder,
                               const std::atomic<bool>& is_cancelled) const {
  Status status;
  for (std::uint32_t page = unit.pages.first; status && page < unit.pages.end(); ++page) {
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

bool LoadedLevel::publish(std::uint32_t unit) {
  if (directory_.is_chunk(unit)) {
    const ChunkRecord& record = directory_.chunks[unit];
    if (!ids_.add(record.pages)) {
      return false;
    }
    if (!ids_.has_rooted_families(record.pages)) {
      ids_.remove(record.pages);
      return false;
    }
    for (const PageHeader* each : pages_of(record)) {
      live_pages_[live_page_count_++] = each;
    }
  }
  units_[unit].outcome = Code::ok;
  return true;
}

void LoadedLevel::withdraw(std::uint32_t unit) {
  const Range pages = directory_.unit(unit).pages;
  if (is_loaded(unit) && directory_.is_chunk(unit) && pages.count != 0) {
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
  units_[unit].outcome = Code::not_loaded;
}

Status LoadedLevel::status_of(std::uint32_t unit) const {
  const Code code = units_[unit].outcome;
  const bool concerns_a_file = code != Code::ok && code != Code::not_loaded &&
                               code != Code::loading && code != Code::dependency_failed;
  return concerns_a_file ? status_of_parts(unit) : Status(code, directory_.name_of(unit));
}

Status LoadedLevel::status_of_parts(std::uint32_t unit) const {
  Code code = units_[unit].pages.outcome;
  if (code != Code::ok && code != Code::loading) {
    return Status(code, file_of(directory_.unit(unit), directory_.is_chunk(unit)).view());
  }
  for (const std::uint32_t resource : directory_.resources_of(unit)) {
    const Code each = resources_[directory_.owner_of(resource)].part.outcome;
    if (each == Code::loading) {
      code = each;
    } else if (each != Code::ok) {
      return status_of_bytes(resource);
    }
  }
  return Status(code);
}

Status LoadedLevel::status_of_bytes(std::uint32_t resource) const {
  const std::uint32_t owner = directory_.owner_of(resource);
  return Status(resources_[owner].part.outcome,
                FileName(FileKind::resources, directory_.resources[owner].file).view());
}

std::optional<ObjectPlace> LoadedLevel::find_prefab(Id id) const {
  const ChunkRecord* prefab = directory_.find_prefab(id);
  if (prefab != nullptr &&
      (prefab->loads_with_level != 0 || is_loaded(directory_.unit_of(*prefab)))) {
    for (const Object object : Objects<>({&schema(), nullptr, {pages_of(*prefab)}})) {
      if (object.id() == id) {
        return object.place();
      }
    }
  }
  return std::nullopt;
}

std::uint32_t LoadedLevel::lender_of(std::uint32_t resource) const {
  const ResourceRecord& record = directory_.resources[resource];
  if (resident_ == nullptr) {
    return no_index;
  }
  const Directory& lenders = resident_->directory_;
  const std::uint32_t lender =
      lenders.find_resource({directory_.details[record.link].lender}, record.kind);
  return lender != no_index && lenders.resources[lender].is_streamed == 0 ? lender : no_index;
}

std::uint32_t LoadedLevel::twin_in(const LoadedLevel& other, std::uint32_t resource) const {
  const ResourceRecord& record = directory_.resources[resource];
  const std::uint32_t twin = other.directory_.find_resource({record.id}, record.kind);
  const bool are_both_for_gpu = twin != no_index && record.home == ResourceHome::gpu &&
                                other.directory_.resources[twin].home == ResourceHome::gpu;
  return are_both_for_gpu ? twin : no_index;
}

Resource LoadedLevel::view_of(std::uint32_t resource) const {
  const std::uint32_t owner = directory_.owner_of(resource);
  const ResourceRecord& record = directory_.resources[owner];
  Resource view{record.kind, {}, {}, record.blob.memory_size};
  if (record.home == ResourceHome::borrowed) {
    view = resident_->view_of(lender_of(owner));
  } else if (record.home != ResourceHome::buffer) {
    view.is_on_gpu = record.home == ResourceHome::gpu;
    view.handle = resources_[owner].handle;
    view.facts = directory_.details[record.link].facts.of(directory_.facts);
  } else if (resources_[owner].part.outcome == Code::ok) {
    view.bytes = {resources_[owner].memory, view.size};
  }
  view.id = {directory_.resources[resource].id};
  return view;
}

// A resource that is being uploaded again has been shown already, and its facts stay readable.
std::optional<Resource> LoadedLevel::loaded_resource(std::uint32_t resource) const {
  const ResourceState& name = resources_[resource];
  const bool has_arrived = resources_[directory_.owner_of(resource)].part.outcome == Code::ok;
  return name.is_shown || (name.name_users != 0 && has_arrived) ? std::optional(view_of(resource))
                                                                : std::nullopt;
}

std::optional<Resource> LoadedLevel::find_resource(Id id, ResourceKind kind) const {
  const std::uint32_t index = directory_.find_resource(id, kind);
  return index != no_index ? loaded_resource(index) : std::nullopt;
}

}  // namespace worldbake::detail
