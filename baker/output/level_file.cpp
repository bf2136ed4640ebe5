#include "baker/output/level_file.hpp"

#include <algorithm>

#include "baker/budget/pool_plan.hpp"
#include "baker/directory/streaming_tables.hpp"
#include "baker/proof/advice.hpp"
#include "formats/file/memory_plan.hpp"

namespace worldbake::baker {
namespace {

using detail::BlobRecord;
using detail::ChunkRecord;
using detail::Range;
using detail::Tag;

/// Lists a level's resources, chunks and prefabs, and the links between them.
class LevelLister {
 public:
  LevelLister(LevelTables& tables, const StoredParts& parts)
      : tables_(tables), level_(*tables.level), parts_(parts) {}

  void add_resources() {
    const bool is_resident = level_.role == LevelRole::resident;
    for (const Resource* resource : resources_used_by(level_)) {
      if (is_resident || !parts_.resident_resources.contains(resource)) {
        resource_numbers_.emplace(resource, size_of(tables_.resources));
        tables_.resources.emplace_back(parts_.resources.at(resource)).is_streamed =
            is_resident ? 0 : 1;
        tables_.resource_sources.push_back(resource);
      }
    }
  }

  void add_chunks() {
    for (const auto& [name, chunk] : level_.chunks) {
      tables_.chunk_numbers.emplace(&chunk, size_of(tables_.chunk_sources));
      tables_.chunk_sources.push_back(&chunk);
    }
    for (const Chunk* chunk : tables_.chunk_sources) {
      const StoredChunk& baked = parts_.chunks.at(chunk);
      tables_.chunks.push_back(describe(*chunk, baked.file, size_of(baked.pages)));
      tables_.chunks.back().file_size = baked.file_size;
      tables_.pages.insert(tables_.pages.end(), baked.pages.begin(), baked.pages.end());
    }
  }

  /// Gives their pages, which are the last in the table and go in the level's own file.
  std::vector<Blob> add_prefabs(const ObjectIndex& objects, const EncodingOptions& encoding,
                                Compressor& compressor, std::vector<std::string_view>& names,
                                Diagnostics& diagnostics) {
    std::map<Id, const Chunk*> by_id;
    for (const auto& [name, prefab] : level_.prefabs) {
      by_id.emplace(prefab.objects.front()->id(), &prefab);
    }
    std::vector<Blob> own_pages;
    for (const auto& [id, prefab] : by_id) {
      const OpenChunk open(*prefab, objects, diagnostics);
      const std::vector<Blob> pages =
          build_pages(open, encoding.page_size, compressor, diagnostics);
      list_names(open, encoding.strip_names, names);
      tables_.prefabs.push_back(describe(*prefab, id.value, size_of(pages)));
      tables_.prefab_sources.push_back(prefab);
      for (const Blob& page : pages) {
        tables_.pages.push_back(own_pages.emplace_back(page).record);
      }
    }
    return own_pages;
  }

 private:
  /// Its pages are to be the next in the table.
  ChunkRecord describe(const Chunk& chunk, std::uint64_t key, std::uint32_t page_count) {
    ChunkRecord record;
    record.key = key;
    record.name = tables_.text.add(chunk.name);
    record.pages = {size_of(tables_.pages), page_count};
    record.resources = link_resources(chunk);
    record.dependencies = {size_of(tables_.links), size_of(chunk.dependencies)};
    for (const auto& [name, dependency] : chunk.dependencies) {
      tables_.links.push_back(tables_.chunk_numbers.at(dependency.chunk));
    }
    record.object_count = chunk.summary.object_count();
    record.named_count = chunk.summary.named_count();
    record.is_streamed = chunk.is_streamed ? 1 : 0;
    record.loads_with_level = chunk.loads_with_level ? 1 : 0;
    return record;
  }

  Range link_resources(const Chunk& chunk) {
    const std::uint32_t first = size_of(tables_.links);
    for (const Resource* resource : chunk.resources) {
      if (const auto number = resource_numbers_.find(resource); number != resource_numbers_.end()) {
        tables_.links.push_back(number->second);
        if (chunk.loads_with_level) {
          tables_.resources[number->second].is_streamed = 0;
        }
      }
    }
    return {first, size_of(tables_.links) - first};
  }

  LevelTables& tables_;
  const Level& level_;
  const StoredParts& parts_;
  std::map<const Resource*, std::uint32_t> resource_numbers_;
};

void size_pools(LevelTables& tables, const Settings& settings, Diagnostics& diagnostics) {
  const detail::Directory directory = tables.directory();
  Demand demand(directory, detail::ground_axes(static_cast<std::size_t>(settings.up)));
  const ObjectCounter counter(directory, tables.chunk_sources);
  PoolPlan plan = plan_pools(demand, settings.sources, counter.weights());
  tables.object_counts = counter.finish(plan.other_bounds);
  warn_of_dragging_refs(tables, demand, diagnostics);
  warn_of_tiny_chunks(tables, diagnostics);
  tables.pools = std::move(plan.pools);
  tables.worst_place = plan.worst_place;
  tables.record.named_count = static_cast<std::uint32_t>(plan.named_count);
}

OutputFile assemble(LevelTables& tables, std::span<const Blob> own_pages,
                    std::vector<std::string_view> names, Compressor& compressor) {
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
  file.add_section(Tag::links, tables.links);
  file.add_section(Tag::layers, tables.layers);
  file.add_section(Tag::cells, tables.cells);
  file.add_section(Tag::regions, tables.regions);
  file.add_section(Tag::overhangs, tables.overhangs);
  file.add_section(Tag::corners, tables.corners);
  file.add_section(Tag::bounds, tables.bounds);
  file.add_section(Tag::pools, tables.pools);
  if (tables.worst_place) {
    file.add_section(Tag::worst_place, *tables.worst_place);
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
    count(resource.blob, resource.is_streamed == 0);
  }
  for (const ChunkRecord& chunk : tables.chunks) {
    record.named_count += chunk.loads_with_level != 0 ? chunk.named_count : 0;
  }
  for (const detail::PoolRecord& pool : tables.pools) {
    record.streamed_bytes += pool.block_size * pool.block_count;
  }
}

}  // namespace

OutputFile write_level_file(LevelTables& tables, const StoredParts& parts, const Model& model,
                            const EncodingOptions& encoding, Compressor& compressor,
                            Diagnostics& diagnostics) {
  LevelLister lister(tables, parts);
  lister.add_resources();
  lister.add_chunks();
  std::vector<std::string_view> names;
  const std::vector<Blob> own_pages =
      lister.add_prefabs(model.index, encoding, compressor, names, diagnostics);
  add_streaming_tables(tables, model.settings.up);
  size_pools(tables, model.settings, diagnostics);
  OutputFile file = assemble(tables, own_pages, std::move(names), compressor);
  add_up(tables, file);
  return file;
}

}  // namespace worldbake::baker
