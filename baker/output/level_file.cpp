#include <algorithm>

#include "baker/output/index_files.hpp"
#include "formats/file/memory_plan.hpp"

namespace worldbake::baker {
namespace {

using detail::BlobRecord;
using detail::ChunkRecord;
using detail::Tag;

OutputFile assemble(LevelTables& tables, Compressor& compressor) {
  const std::vector<Blob>& own_pages = tables.prefab_pages;
  std::vector<std::string_view> names = tables.prefab_names;
  for (const Resource* resource : tables.resource_sources) {
    names.emplace_back(resource->name);
  }
  FileWriter file(detail::FileKind::level);
  file.add_section(Tag::label, tables.level->name.name);
  file.add_names(std::move(names), compressor);
  const std::span<BlobRecord> own_records = std::span(tables.pages).last(own_pages.size());
  for (std::size_t index = 0; index < own_pages.size(); ++index) {
    file.add_blob(own_pages[index], own_records[index]);
  }
  file.add_section(Tag::chunks, tables.chunks);
  file.add_section(Tag::prefabs, tables.prefabs);
  file.add_section(Tag::pages, tables.pages);
  file.add_section(Tag::resources, tables.resources);
  if (!tables.requests.empty()) {
    file.add_section(Tag::requests, tables.requests);
  }
  if (!tables.details.empty()) {
    file.add_section(Tag::resource_details, tables.details);
    file.add_section(Tag::facts, tables.facts);
    file.add_section(Tag::pieces, tables.pieces);
  }
  file.add_section(Tag::links, tables.links);
  file.add_section(Tag::layers, tables.layers);
  file.add_section(Tag::cells, tables.cells);
  file.add_section(Tag::regions, tables.regions);
  file.add_section(Tag::overhangs, tables.overhangs);
  file.add_section(Tag::corners, tables.corners);
  file.add_section(Tag::bounds, tables.bounds);
  file.add_section(Tag::pools, tables.pools);
  file.add_section(Tag::places, tables.places);
  if (tables.worst_place) {
    file.add_section(Tag::worst_place, *tables.worst_place);
  }
  if (tables.worst_gpu_place) {
    file.add_section(Tag::worst_gpu_place, *tables.worst_gpu_place);
  }
  file.add_section(Tag::text, tables.text.text());
  return file.finish();
}

/// Completes the level's record for the manifest.
void add_up(LevelTables& tables, const OutputFile& file) {
  detail::LevelRecord& record = tables.record;
  record.file = file.name.content_hash();
  record.head_checksum = file.header.head_checksum;
  record.head_size = file.header.head_size;
  record.role = tables.level->role;
  record.chunk_count = size_of(tables.chunks);
  record.page_count = size_of(tables.pages);
  record.resource_count = size_of(tables.resources);
  record.layer_count = size_of(tables.layers);
  record.pool_count = size_of(tables.pools);
  tables.extras.other_units = tables.directory().unit_count() - record.chunk_count;
  const auto count = [&](const BlobRecord& blob, bool is_fixed) {
    record.fixed_bytes += is_fixed ? detail::plan::block(blob.memory_size) : 0;
    tables.scratch_size = std::max(tables.scratch_size, blob.scratch_size);
  };
  for (const std::vector<ChunkRecord>* table : {&tables.chunks, &tables.prefabs}) {
    for (const ChunkRecord& chunk : *table) {
      for (const BlobRecord& page : chunk.pages.of(std::span(tables.pages))) {
        count(page, chunk.loads_with_level != 0);
      }
    }
  }
  for (const detail::ResourceRecord& resource : tables.resources) {
    count(resource.blob,
          resource.is_streamed == 0 && resource.home == detail::ResourceHome::buffer);
  }
}

}  // namespace

OutputFile make_level_file(LevelTables& tables, Compressor& compressor) {
  OutputFile file = assemble(tables, compressor);
  add_up(tables, file);
  return file;
}

}  // namespace worldbake::baker
