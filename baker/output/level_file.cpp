#include <algorithm>

#include "baker/encoding/content_cuts.hpp"
#include "baker/encoding/head_cutter.hpp"
#include "baker/output/index_files.hpp"
#include "formats/file/fragments.hpp"
#include "formats/file/level_counts.hpp"
#include "formats/page/page_assembly.hpp"

namespace worldbake::baker {
namespace {

using detail::BlobRecord;
using detail::ChunkRecord;
using detail::Tag;

/// The names of a large level are cut into files that have at most this much text.
constexpr std::uint64_t most_name_bytes = 12 * 1024;

std::vector<std::string_view> names_in(const LevelTables& tables) {
  std::vector<std::string_view> names = tables.names;
  for (const Resource* resource : tables.resource_sources) {
    names.emplace_back(resource->name);
  }
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

OutputFile finish_with_tables(FileWriter& file, const LevelTables& tables) {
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
  if (!tables.needs.empty()) {
    file.add_section(Tag::needs, tables.needs);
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

OutputFile assemble_whole(LevelTables& tables, Compressor& compressor) {
  const std::vector<Blob>& own_pages = tables.prefab_pages;
  FileWriter file(detail::FileKind::level);
  file.add_section(Tag::label, tables.level->name.name);
  file.add_names(names_in(tables), compressor);
  const std::span<BlobRecord> own_records = std::span(tables.pages).last(own_pages.size());
  for (std::size_t index = 0; index < own_pages.size(); ++index) {
    file.add_blob(own_pages[index], own_records[index]);
  }
  return finish_with_tables(file, tables);
}

/// Nothing in a prefab's file speaks of its level, so levels that have the same prefab share it.
void add_prefab_files(LevelTables& tables, std::vector<OutputFile>& files) {
  auto page = tables.prefab_pages.begin();
  for (ChunkRecord& prefab : tables.prefabs) {
    const std::string label = ':' + std::string(prefab.name.of(tables.text.text()));
    const std::span<BlobRecord> records = prefab.pages.of(std::span(tables.pages));
    FileWriter file(detail::FileKind::chunk);
    file.add_section(Tag::label, label);
    for (BlobRecord& record : records) {
      file.add_blob(*page++, record);
    }
    file.add_section(Tag::pages, records);
    prefab.file_size = files.emplace_back(file.finish()).name.content_hash();
  }
}

std::vector<std::uint64_t> add_name_files(const LevelTables& tables, Compressor& compressor,
                                          std::vector<OutputFile>& files) {
  const std::vector<std::string_view> names = names_in(tables);
  std::vector<CutItem> items;
  items.reserve(names.size());
  for (const std::string_view name : names) {
    items.push_back({detail::hash(name), name.size() + 1});
  }
  std::vector<std::uint64_t> hashes;
  std::size_t start = 0;
  for (const std::size_t end : cut_by_content(items, most_name_bytes)) {
    const std::span run = std::span(names).first(end).subspan(start);
    FileWriter file(detail::FileKind::names);
    file.add_names({run.begin(), run.end()}, compressor);
    hashes.push_back(files.emplace_back(file.finish()).name.content_hash());
    start = end;
  }
  return hashes;
}

/// Any edit to a level gives its file another name, so a large level keeps nothing much in it.
OutputFile assemble_in_parts(LevelTables& tables, Compressor& compressor) {
  std::vector<OutputFile> parts;
  add_prefab_files(tables, parts);
  const std::vector<std::uint64_t> name_files = add_name_files(tables, compressor, parts);
  FileWriter file(detail::FileKind::level);
  file.add_section(Tag::label, tables.level->name.name);
  file.add_section(Tag::name_files, name_files);
  OutputFile whole = finish_with_tables(file, tables);
  whole.parts = std::move(parts);
  return cut_head(std::move(whole), compressor);
}

/// Completes the level's record for the manifest.
void add_up(LevelTables& tables, const OutputFile& file) {
  detail::LevelRecord& record = tables.record;
  record.file = file.name.content_hash();
  record.head_checksum = file.header.head_checksum;
  record.head_size = file.header.head_size;
  record.role = tables.level->role;
  count_level(tables.directory(), record, tables.extras);
  for (const BlobRecord& page : tables.pages) {
    tables.scratch_size = std::max(tables.scratch_size,
                                   static_cast<std::uint32_t>(detail::room_before_assembly(page)));
  }
  for (const detail::ResourceRecord& resource : tables.resources) {
    tables.scratch_size = std::max(tables.scratch_size, resource.blob.scratch_size);
  }
}

}  // namespace

OutputFile make_level_file(LevelTables& tables, Compressor& compressor) {
  OutputFile file = assemble_whole(tables, compressor);
  if (file.bytes.size() > detail::most_uncut_bytes) {
    file = assemble_in_parts(tables, compressor);
  }
  add_up(tables, file);
  return file;
}

std::string make_level_head(LevelTables& tables, Compressor& compressor) {
  const OutputFile file = assemble_whole(tables, compressor);
  return file.bytes.substr(0, file.header.head_size);
}

}  // namespace worldbake::baker
