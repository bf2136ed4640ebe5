#include "cli/baked/file_list.hpp"
#include "cli/inspecting/resource_list.hpp"
#include "cli/inspecting/summaries.hpp"
#include "cli/inspecting/tables.hpp"
#include "cli/inspecting/type_sizes.hpp"
#include "worldbake/world.hpp"

namespace worldbake::cli {
namespace {

struct Tally {
  std::uint64_t objects = 0;
  std::uint64_t memory_bytes = 0;
  TypeSizes types;
  Table chunks = chunks_table();
  Table resources = resources_table();
};

void tally_level(BakedFolder& folder, const BakedLevel& level, const Names& types, Tally& tally) {
  const detail::Directory& directory = level.directory;
  for (const detail::ChunkRecord& chunk : directory.chunks) {
    add_chunk_row(tally.chunks, level.name, directory, chunk);
    tally.objects += chunk.object_count;
    for (const detail::BlobRecord& page : chunk.pages.of(directory.pages)) {
      tally.memory_bytes += page.memory_size;
      tally.types.add(
          folder.reader().page(level.file_of(chunk), page, &folder.manifest().schema).page(),
          types);
    }
  }
}

void tally_resources(BakedFolder& folder, Tally& tally) {
  for (const ListedResource& resource : list_resources(folder)) {
    add_resource_row(tally.resources, resource.name, *resource.record,
                     read_resource_facts(folder.reader(), *resource.record));
    tally.memory_bytes += resource.record->blob.memory_size;
  }
}

}  // namespace

Summary summarise_world(BakedFolder& folder) {
  const detail::Manifest& manifest = folder.manifest();
  const detail::FileHeader& header = folder.manifest_file().head.header();
  const Names types = type_names(manifest.schema);
  Tally tally;
  for (const detail::LevelRecord* record : folder.level_records()) {
    tally_level(folder, folder.level(*record), types, tally);
  }
  tally_resources(folder, tally);
  std::uint64_t stored_bytes = 0;
  for (const ListedFile& file : list_files(folder)) {
    stored_bytes += file.size;
  }

  Summary summary;
  summary.add({"kind"}, std::string("world"));
  add_world_facts(summary, manifest);
  summary.add({"format_version", "Format version"}, std::uint64_t{header.version});
  summary.add({"objects", "Objects"}, tally.objects);
  summary.add({"stored_bytes", "On disk"}, Size{stored_bytes});
  summary.add({"memory_bytes", "Decoded"}, Size{tally.memory_bytes});
  summary.add({"peak_bytes", "Buffer needed"}, Size{folder.reader().buffer_size()});
  summary.add({"gpu_bytes", manifest.extras.gpu_bytes != 0 ? "GPU memory needed" : ""},
              Size{manifest.extras.gpu_bytes});
  add_overlay_facts(summary, folder);
  add_packs(summary, folder.source());
  summary.add(levels_table(manifest));
  summary.add(tally.types.table());
  summary.add(std::move(tally.chunks)).sort_by_size("memory_bytes");
  summary.add(std::move(tally.resources)).sort_by_size("memory_bytes");
  return summary;
}

}  // namespace worldbake::cli
