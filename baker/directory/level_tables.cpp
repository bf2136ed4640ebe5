#include "baker/directory/level_tables.hpp"

#include <algorithm>

namespace worldbake::baker {
namespace {

using detail::ChunkRecord;
using detail::Range;

/// Lists a level's chunks, prefabs and requests, and the links between them.
class LevelLister {
 public:
  LevelLister(LevelTables& tables, const StoredParts& parts)
      : tables_(tables), level_(*tables.level), parts_(parts) {}

  /// Units link to each other by number, so all are numbered before any is described.
  void number_units() {
    for (const auto& [name, chunk] : level_.chunks) {
      tables_.chunk_sources.push_back(&chunk);
    }
    for (const auto& [name, prefab] : level_.prefabs) {
      tables_.prefab_sources.push_back(&prefab);
    }
    std::ranges::sort(tables_.prefab_sources, {}, id_of_prefab);
    for (const auto* sources : {&tables_.chunk_sources, &tables_.prefab_sources}) {
      for (const Chunk* unit : *sources) {
        tables_.unit_numbers.emplace(unit, size_of(tables_.unit_numbers));
      }
    }
  }

  void add_chunks() {
    for (const Chunk* chunk : tables_.chunk_sources) {
      const StoredChunk& baked = parts_.chunks.at(chunk);
      tables_.chunks.push_back(describe(*chunk, baked.file, size_of(baked.pages)));
      tables_.chunks.back().file_size = baked.file_size;
      tables_.pages.insert(tables_.pages.end(), baked.pages.begin(), baked.pages.end());
    }
  }

  /// Their pages come last in the table of pages.
  void add_prefabs(const ObjectIndex& objects, const EncodingOptions& encoding,
                   Compressor& compressor, Diagnostics& diagnostics) {
    for (const Chunk* prefab : tables_.prefab_sources) {
      const auto [pages, names] =
          encode_objects(*prefab, objects, encoding, nullptr, compressor, diagnostics);
      tables_.names.insert(tables_.names.end(), names.begin(), names.end());
      tables_.prefabs.push_back(describe(*prefab, id_of_prefab(prefab), size_of(pages)));
      for (const Blob& page : pages) {
        tables_.pages.push_back(tables_.prefab_pages.emplace_back(page).record);
      }
    }
  }

  void add_requests() {
    const auto key_of = [](const Resource* resource) {
      return detail::request_key(resource->id.value, resource->kind);
    };
    tables_.request_sources.assign(level_.on_demand_resources.begin(),
                                   level_.on_demand_resources.end());
    std::ranges::sort(tables_.request_sources, {}, key_of);
    for (const Resource* resource : tables_.request_sources) {
      ChunkRecord& record = tables_.requests.emplace_back();
      record.key = key_of(resource);
      record.name = tables_.text.add(resource->name);
      record.pages = {size_of(tables_.pages), 0};
      record.resources = link_resources({resource});
      record.dependencies = {size_of(tables_.links), 0};
      record.is_streamed = 1;
      record.is_on_demand = 1;
    }
  }

 private:
  static std::uint64_t id_of_prefab(const Chunk* prefab) {
    return prefab->objects.front()->id().value;
  }

  /// Makes the record for a chunk, whose pages must be the next to be added to the table.
  ChunkRecord describe(const Chunk& chunk, std::uint64_t key, std::uint32_t page_count) {
    ChunkRecord record;
    record.key = key;
    record.name = tables_.text.add(chunk.name);
    record.pages = {size_of(tables_.pages), page_count};
    record.resources = link_resources(chunk.resources);
    record.dependencies = {size_of(tables_.links),
                           size_of(chunk.dependencies) + size_of(chunk.own_prefabs)};
    for (const auto& [name, dependency] : chunk.dependencies) {
      tables_.links.push_back(tables_.unit_numbers.at(dependency.chunk));
    }
    for (const Chunk* prefab : chunk.own_prefabs) {
      tables_.links.push_back(tables_.unit_numbers.at(prefab));
    }
    record.object_count = chunk.summary.object_count();
    record.named_count = chunk.summary.named_count();
    record.is_streamed = chunk.is_streamed || chunk.is_on_demand ? 1 : 0;
    record.loads_with_level = chunk.loads_with_level ? 1 : 0;
    record.is_on_demand = chunk.is_on_demand ? 1 : 0;
    record.priority = chunk.priority;
    return record;
  }

  Range link_resources(const ResourceSet& resources) {
    const std::vector<const Resource*>& listed = tables_.resource_sources;
    const std::uint32_t first = size_of(tables_.links);
    for (const Resource* resource : with_needs(resources)) {
      const auto found = std::ranges::lower_bound(listed, resource, ByIdAndKind());
      tables_.links.push_back(static_cast<std::uint32_t>(found - listed.begin()));
    }
    return {first, size_of(tables_.links) - first};
  }

  LevelTables& tables_;
  const Level& level_;
  const StoredParts& parts_;
};

}  // namespace

Mention LevelTables::source_of(std::uint32_t unit) const {
  const std::size_t past_chunks = unit - chunks.size();
  if (unit >= chunks.size() + prefabs.size()) {
    const Resource& resource = *request_sources[past_chunks - prefabs.size()];
    return {resource.name, resource.place};
  }
  const Chunk& chunk = unit < chunks.size() ? *chunk_sources[unit] : *prefab_sources[past_chunks];
  return {chunk.name, chunk.place};
}

// The count is even so that the table adds to the level's memory just what it takes, with no
// rounding.
void LevelTables::make_room_for_places() {
  places.resize(detail::align_up(pages.size() + resources.size(), 2), detail::no_place);
}

LevelTables list_level(const Level& level, const StoredParts& parts, const Model& model,
                       const EncodingOptions& encoding, Compressor& compressor,
                       Diagnostics& diagnostics) {
  LevelTables tables;
  tables.level = &level;
  tables.names = level.tags_of_changes;
  if (!encoding.strip_names) {
    std::ranges::copy(level.ids_of_changes, std::back_inserter(tables.names));
  }
  LevelLister lister(tables, parts);
  add_resource_tables(tables, parts);
  lister.number_units();
  lister.add_chunks();
  lister.add_prefabs(model.index, encoding, compressor, diagnostics);
  lister.add_requests();
  add_streaming_tables(tables, model.settings.up);
  return tables;
}

}  // namespace worldbake::baker
