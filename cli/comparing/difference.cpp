#include "cli/comparing/difference.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "cli/inspecting/resource_list.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::cli {
namespace {

std::map<std::string, const detail::ResourceRecord*> resources_of(Bake& bake) {
  std::map<std::string, const detail::ResourceRecord*> records;
  for (const ListedResource& resource : list_resources(bake.folder)) {
    records.emplace(fmt::format("{} ({})", resource.name, detail::name_of(resource.record->kind)),
                    resource.record);
  }
  return records;
}

Changes compare_resources(Bake& before, Bake& after) {
  Changes changes;
  auto earlier = resources_of(before);
  for (const auto& [name, record] : resources_of(after)) {
    const auto old = earlier.extract(name);
    if (!old) {
      changes.added.push_back(name);
    } else if (old.mapped()->blob.checksum != record->blob.checksum &&
               before.folder.load(*old.mapped()).text() != after.folder.load(*record).text()) {
      changes.changed.push_back({name,
                                 {{"bytes", std::to_string(old.mapped()->blob.memory_size),
                                   std::to_string(record->blob.memory_size)}}});
    }
  }
  for (const auto& [name, record] : earlier) {
    changes.removed.push_back(name);
  }
  return changes;
}

/// Files are named by their contents, so a patch is those with new names, and the manifest.
void measure_patch(Bake& before, Bake& after, Difference& difference) {
  const auto present = before.file_sizes();
  auto wanted = after.file_sizes();
  const detail::FileHeader& manifest = after.folder.manifest_file().head.header();
  if (manifest.head_checksum != before.folder.manifest_file().head.header().head_checksum) {
    wanted.emplace("", manifest.file_size);
  }
  for (const auto& [name, size] : wanted) {
    if (!present.contains(name)) {
      difference.patch_bytes += size;
      ++difference.patch_files;
    }
  }
}

}  // namespace

void Changes::sort() {
  std::ranges::sort(added);
  std::ranges::sort(removed);
  std::ranges::sort(changed, {}, &Changed::name);
}

Difference compare_bakes(const std::string& old_path, const std::string& new_path,
                         std::size_t detailed_count) {
  Bake before(old_path);
  Bake after(new_path);
  Difference difference;
  Names names = compare_objects(before, after, detailed_count, difference);
  difference.resources = compare_resources(before, after);
  measure_patch(before, after, difference);
  difference.peak_bytes_delta = static_cast<std::int64_t>(after.peak_bytes() - before.peak_bytes());
  difference.objects_bytes_delta = static_cast<std::int64_t>(
      after.folder.manifest().world.objects_bytes - before.folder.manifest().world.objects_bytes);
  difference.save_breaks = find_save_breaks(before, after, names);
  return difference;
}

}  // namespace worldbake::cli
