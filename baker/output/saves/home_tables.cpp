#include <algorithm>
#include <map>

#include "baker/output/saves/scene_tables.hpp"

namespace worldbake::baker {
namespace {

using detail::LayerUse;

/// A level that is made of maps, or of regions alone, has nowhere else for an object to stream by.
bool streams_by_regions(const Level& level) {
  const auto is_streamed_map = [](const auto& entry) {
    return entry.second.is_generated && entry.second.is_streamed;
  };
  const auto is_in_main = [](const auto& entry) {
    const Layer* layer = entry.second.layer;
    return layer != nullptr && layer->name.name == "main" && !entry.second.is_streamed;
  };
  return std::ranges::any_of(level.chunks, is_streamed_map) ||
         (!level.regions.empty() && std::ranges::none_of(level.chunks, is_in_main));
}

class HomeLister {
 public:
  HomeLister(const Levels& levels, const SchemaTables& schema) : schema_(schema) {
    for (const Level& level : levels) {
      for (const auto& [name, layer] : level.layers) {
        layer_numbers_.emplace(name, size_of(layer_numbers_));
      }
    }
    tables_.layer_names.resize(layer_numbers_.size());
    for (const auto& [name, number] : layer_numbers_) {
      tables_.layer_names[number] = id_of(name).value;
    }
  }

  void add(const LevelTables& level, std::uint32_t number) {
    for (std::uint32_t unit = 0; unit < level.chunks.size(); ++unit) {
      add_chunk(*level.chunk_sources[unit], number, unit);
    }
    for (std::uint32_t unit = 0; unit < level.prefabs.size(); ++unit) {
      const auto layer = layer_numbers_.find(level.prefab_sources[unit]->layer_name);
      tables_.homes.push_back({level.prefabs[unit].key, number, unit,
                               layer != layer_numbers_.end() ? layer->second : 0,
                               size_of(tables_.ids), 1});
    }
    add_layers(*level.level, number);
  }

  HomeTables finish() {
    std::ranges::sort(tables_.fingerprints);
    return std::move(tables_);
  }

 private:
  void add_chunk(const Chunk& chunk, std::uint32_t level, std::uint32_t unit) {
    if (chunk.summary.named_count() == 0) {
      return;
    }
    const std::uint32_t layer =
        chunk.layer != nullptr ? layer_numbers_.at(chunk.layer->name.name) : detail::no_index;
    tables_.homes.push_back({id_of(chunk.name).value, level, unit, layer, size_of(tables_.ids)});
    std::uint32_t first_id = size_of(tables_.ids);
    for (const TypeGroup& group : chunk.summary.groups) {
      const std::uint32_t type = schema_.indices[group.type];
      if (!group.ids.empty() && (tables_.types.empty() || tables_.types.back().type != type)) {
        tables_.types.push_back({first_id, type});
      }
      first_id += size_of(group.ids);
    }
    std::ranges::copy(chunk.summary.ids(), std::back_inserter(tables_.ids));
    for (const EarlierId& id : chunk.summary.earlier_ids) {
      if (id.is_fingerprint) {
        tables_.fingerprints.push_back({id.present, id.earlier});
      }
    }
  }

  // The directory lists the layers that stream in this same order.
  void add_layers(const Level& level, std::uint32_t number) {
    std::uint32_t next_listed = 0;
    for (const auto& [name, layer] : level.layers) {
      const std::uint32_t rule = layer.is_streamed() ? next_listed++
                                 : name == "main" && streams_by_regions(level)
                                     ? LayerUse::by_regions
                                     : LayerUse::always;
      tables_.layer_uses.push_back({number, layer_numbers_.at(name), rule});
    }
  }

  const SchemaTables& schema_;
  std::map<std::string_view, std::uint32_t> layer_numbers_{{"main", 0}};
  HomeTables tables_;
};

}  // namespace

HomeTables list_homes(const Levels& levels, std::span<const LevelTables> tables,
                      const SchemaTables& schema) {
  HomeLister lister(levels, schema);
  for (std::uint32_t level = 0; level < tables.size(); ++level) {
    lister.add(tables[level], level);
  }
  return lister.finish();
}

}  // namespace worldbake::baker
