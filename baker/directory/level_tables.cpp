#include "baker/directory/level_tables.hpp"

namespace worldbake::baker {
namespace {

using detail::ChunkRecord;
using detail::Range;

/// Lists a level's resources, chunks and prefabs, and the links between them.
class LevelLister {
 public:
  LevelLister(LevelTables& tables, const StoredParts& parts)
      : tables_(tables), level_(*tables.level), parts_(parts) {}

  void add_resources() {
    const bool is_resident = level_.role == LevelRole::resident;
    for (const Resource* resource : with_needs(resources_named_in(level_))) {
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

  /// Their pages come last in the table of pages, and go into the level's own file.
  void add_prefabs(const ObjectIndex& objects, const EncodingOptions& encoding,
                   Compressor& compressor, Diagnostics& diagnostics) {
    std::map<Id, const Chunk*> by_id;
    for (const auto& [name, prefab] : level_.prefabs) {
      by_id.emplace(prefab.objects.front()->id(), &prefab);
    }
    for (const auto& [id, prefab] : by_id) {
      const OpenChunk open(*prefab, objects, diagnostics);
      const std::vector<Blob> pages =
          build_pages(open, encoding.page_size, compressor, diagnostics);
      list_names(open, encoding.strip_names, tables_.prefab_names);
      tables_.prefabs.push_back(describe(*prefab, id.value, size_of(pages)));
      tables_.prefab_sources.push_back(prefab);
      for (const Blob& page : pages) {
        tables_.pages.push_back(tables_.prefab_pages.emplace_back(page).record);
      }
    }
  }

 private:
  /// Makes the record for a chunk, whose pages must be the next to be added to the table.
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
    for (const Resource* resource : with_needs(chunk.resources)) {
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

}  // namespace

LevelTables list_level(const Level& level, const StoredParts& parts, const Model& model,
                       const EncodingOptions& encoding, Compressor& compressor,
                       Diagnostics& diagnostics) {
  LevelTables tables;
  tables.level = &level;
  LevelLister lister(tables, parts);
  lister.add_resources();
  lister.add_chunks();
  lister.add_prefabs(model.index, encoding, compressor, diagnostics);
  add_streaming_tables(tables, model.settings.up);
  return tables;
}

}  // namespace worldbake::baker
