#include "cli/comparing/difference.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cli/baked/file_list.hpp"
#include "cli/inspecting/resource_list.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::cli {
namespace {

std::map<std::string, ListedResource> resources_of(Bake& bake) {
  std::map<std::string, ListedResource> resources;
  for (const ListedResource& resource : list_resources(bake.folder)) {
    resources.emplace(fmt::format("{} ({})", resource.name, detail::name_of(resource.record->kind)),
                      resource);
  }
  return resources;
}

template <class T>
void note_if_different(Changed& changed, const char* key, const T& before, const T& after) {
  if (before != after) {
    changed.values.push_back({key, fmt::to_string(before), fmt::to_string(after)});
  }
}

Changes compare_resources(Bake& before, Bake& after) {
  Changes changes;
  auto earlier = resources_of(before);
  for (const auto& [name, now] : resources_of(after)) {
    const auto found = earlier.extract(name);
    if (!found) {
      changes.added.push_back(name);
      continue;
    }
    const ListedResource& old = found.mapped();
    Changed changed{name};
    if (old.record->blob.checksum != now.record->blob.checksum &&
        before.folder.load(*old.record).text() != after.folder.load(*now.record).text()) {
      changed.values.push_back({"bytes", std::to_string(old.record->blob.memory_size),
                                std::to_string(now.record->blob.memory_size)});
    }
    note_if_different(changed, "load", old.loading.load, now.loading.load);
    note_if_different(changed, "memory", old.loading.memory, now.loading.memory);
    if (!changed.values.empty()) {
      changes.changed.push_back(std::move(changed));
    }
  }
  for (const auto& [name, resource] : earlier) {
    changes.removed.push_back(name);
  }
  return changes;
}

std::vector<Changed> compare_chunks(Bake& before, Bake& after) {
  const auto load_of = [](const detail::ChunkRecord& chunk) {
    return std::string_view(chunk.is_on_demand != 0 ? "on_demand" : "automatic");
  };
  std::vector<Changed> changes;
  for (const detail::LevelRecord* record : after.folder.level_records()) {
    const BakedLevel& level = after.folder.level(*record);
    if (before.folder.manifest().find_level(level.name) == nullptr) {
      continue;
    }
    const detail::Directory& earlier = before.folder.level(level.name).directory;
    for (const detail::ChunkRecord& now : level.directory.chunks) {
      const std::uint32_t index = earlier.find_chunk(level.name_of(now));
      const detail::ChunkRecord& old = index != detail::no_index ? earlier.chunks[index] : now;
      Changed changed{fmt::format("{}:{}", level.name, level.name_of(now))};
      note_if_different(changed, "load", load_of(old), load_of(now));
      note_if_different(changed, "priority", old.priority, now.priority);
      if (!changed.values.empty()) {
        changes.push_back(std::move(changed));
      }
    }
  }
  return changes;
}

/// An overlay is fetched whole, unless the player has an earlier one of the same name.
void measure_patch(const BakedSource& earlier, const BakedSource& later, Difference& difference) {
  const auto add = [&](const std::vector<ListedFile>& files) {
    for (const ListedFile& file : files) {
      difference.patch_bytes += file.size;
      ++difference.patch_files;
    }
  };
  BakedFolder old_base(earlier.without_overlays());
  BakedFolder new_base(later.without_overlays());
  add(list_new_files(old_base, new_base));
  std::deque<BakedFolder> had(earlier.overlays.begin(), earlier.overlays.end());
  for (const std::string& path : later.overlays) {
    BakedFolder overlay(path);
    const auto old = std::ranges::find(had, overlay.world_name(), &BakedFolder::world_name);
    add(old != had.end() ? list_new_files(*old, overlay) : list_files(overlay));
  }
}

}  // namespace

void Changes::sort() {
  std::ranges::sort(added);
  std::ranges::sort(removed);
  std::ranges::sort(changed, {}, &Changed::name);
}

Difference compare_bakes(const BakedSource& earlier, const BakedSource& later,
                         std::size_t detailed_count) {
  Bake before(earlier);
  Bake after(later);
  before.folder.require_whole_world();
  after.folder.require_whole_world();
  Difference difference;
  Turnover turnover = compare_objects(before, after, detailed_count, difference);
  difference.resources = compare_resources(before, after);
  difference.chunks.changed = compare_chunks(before, after);
  measure_patch(earlier, later, difference);
  difference.peak_bytes_delta = static_cast<std::int64_t>(after.peak_bytes() - before.peak_bytes());
  difference.objects_bytes_delta = static_cast<std::int64_t>(
      after.folder.manifest().world.objects_bytes - before.folder.manifest().world.objects_bytes);
  difference.gpu_bytes_delta = static_cast<std::int64_t>(after.folder.manifest().extras.gpu_bytes -
                                                         before.folder.manifest().extras.gpu_bytes);
  difference.save_breaks = find_save_breaks(before, after, turnover);
  return difference;
}

}  // namespace worldbake::cli
