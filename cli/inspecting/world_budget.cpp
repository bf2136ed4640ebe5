#include "cli/inspecting/world_budget.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include <fmt/ranges.h>

#include "baker/budget/contents.hpp"
#include "cli/baked/landscape.hpp"
#include "cli/baked/resource_loading.hpp"
#include "formats/file/memory_plan.hpp"

namespace worldbake::cli {
namespace {

namespace plan = detail::plan;
using baker::Content;
using detail::LevelRecord;

std::uint64_t base_bytes(const BakedFolder& folder) {
  const detail::Manifest& manifest = folder.manifest();
  return plan::base_bytes(manifest.world, manifest.extras, manifest.schema.types.size(),
                          folder.manifest_file().head.header().head_size);
}

Table parts_of(const BakedFolder& folder, const LevelRecord& level) {
  const detail::Manifest& manifest = folder.manifest();
  const std::uint64_t on_demand =
      plan::room_bytes(manifest.extras.on_demand_bytes, manifest.extras.on_demand_blocks);
  const std::uint64_t uploads = plan::uploading_bytes(manifest.extras);
  const std::uint64_t shared = manifest.schema.shared.size_bytes();
  Table table{{"parts", "Where it goes"}, {{"name", "part"}, {"bytes", "size"}}};
  const auto add = [&](const char* name, std::uint64_t bytes) {
    table.rows.push_back({std::string(name), Size{bytes}});
  };
  add("pools", level.streamed_bytes);
  add("loaded with the level", level.fixed_bytes);
  add("directory and index", plan::bookkeeping_bytes(level, manifest.extras_of(level)));
  add("resident level", manifest.bytes_of(manifest.levels.front()));
  add("manifest and decoder", base_bytes(folder) - on_demand - uploads - shared);
  if (shared != 0) {
    add("shared values (settings.share_values)", shared);
  }
  if (on_demand != 0) {
    add("room for what loads on demand", on_demand);
  }
  if (uploads != 0) {
    add("room for uploads", uploads);
  }
  return table;
}

std::uint64_t placed_bytes_of(const BakedLevel& level) {
  std::uint64_t rest = level.record->streamed_bytes;
  for (const detail::PoolRecord& pool : level.directory.pools) {
    rest -= std::min(rest, pool.block_size * pool.block_count);
  }
  return rest;
}

Table pools_of(const detail::Directory& directory) {
  Table table{{"pools", "Pools"},
              {{"block_size", "block size"}, {"block_count", "blocks"}, {"bytes", "size"}}};
  for (const detail::PoolRecord& pool : directory.pools) {
    table.rows.push_back(
        {Size{pool.block_size}, pool.block_count, Size{pool.block_size * pool.block_count}});
  }
  return table;
}

std::string name_of(const BakedLevel& level, const Content& content) {
  const detail::Directory& directory = level.directory;
  if (content.kind == Content::Kind::resource) {
    return level.names.text_of({directory.resources[content.index].id});
  }
  const bool is_chunk = content.kind == Content::Kind::chunk;
  return std::string(
      level.name_of((is_chunk ? directory.chunks : directory.prefabs)[content.index]));
}

/// Lists what a level and the resident level can have at a place, in the buffer or on the GPU.
Table contents_of(const BakedFolder& folder, const BakedLevel& level,
                  const std::optional<detail::Point>& place, bool is_gpu) {
  Table table{is_gpu ? Heading{"gpu_contents", "What it has on the GPU"}
                     : Heading{"contents", "What fills it"},
              {{"name", "name"}, {"kind", "kind"}, {"loads", "loads"}, {"bytes", "size"}}};
  const detail::GroundAxes ground = detail::ground_axes(folder.manifest().world.up_axis);
  for (const BakedLevel* each : {&level, level.resident}) {
    for (const Content& content : baker::contents_at(each->directory, ground, place)) {
      const char* stay = content.is_streamed ? "streamed" : "with the level";
      if (content.is_on_gpu == is_gpu) {
        table.rows.push_back({name_of(*each, content), std::string(name_of(content.kind)),
                              std::string(each == level.resident ? "resident" : stay),
                              Size{content.bytes}});
      }
    }
  }
  // The report lists things of one size by name too, so that the two can be read side by side.
  std::ranges::stable_sort(table.rows, {}, [](const std::vector<Cell>& row) {
    return std::string_view(std::get<std::string>(row.front()));
  });
  table.sort_by_size("bytes");
  return table;
}

/// The indices of the chunks that a level can have at a place.
std::set<std::uint32_t> chunks_at(const BakedFolder& folder, const BakedLevel& level,
                                  const std::optional<detail::Point>& place) {
  const detail::GroundAxes ground = detail::ground_axes(folder.manifest().world.up_axis);
  std::set<std::uint32_t> loaded;
  for (const Content& content : baker::contents_at(level.directory, ground, place)) {
    if (content.kind == Content::Kind::chunk) {
      loaded.insert(content.index);
    }
  }
  return loaded;
}

/// A row for the cells of a layer that are among `loaded`, with the resources that they use.
std::vector<Cell> row_of_layer(const BakedLevel& level, const detail::LayerRecord& layer,
                               const std::set<std::uint32_t>& loaded) {
  const detail::Directory& directory = level.directory;
  std::uint64_t count = 0;
  std::map<detail::ResourceHome, std::uint64_t> bytes;
  std::set<const detail::ResourceRecord*> resources;
  for (const detail::CellRecord& cell : layer.cells.of(directory.cells)) {
    if (loaded.contains(cell.chunk)) {
      ++count;
      bytes[detail::ResourceHome::buffer] += directory.memory_bytes(directory.chunks[cell.chunk]);
      for (const std::uint32_t index : directory.chunks[cell.chunk].resources.of(directory.links)) {
        resources.insert(LevelResource{&level, &directory.resources[index]}.owner().record);
      }
    }
  }
  for (const detail::ResourceRecord* resource : resources) {
    bytes[resource->home] += resource->blob.memory_size;
  }
  return {std::string(layer.name.of(directory.text)), count,
          Size{bytes[detail::ResourceHome::buffer]}, Size{bytes[detail::ResourceHome::gpu]},
          fmt::format("{}", fmt::join(stood_in_for_by(layer, directory), ", "))};
}

Table layers_of(const BakedLevel& level, const std::set<std::uint32_t>& loaded) {
  Table table{{"layers", "Its layers there, each with the resources that it uses"},
              {{"name", "layer"},
               {"chunks", "chunks"},
               {"bytes", "in the buffer"},
               {"gpu_bytes", "on the GPU"},
               {"stands_in_for", "stands in for"}}};
  for (const detail::LayerRecord& layer : level.directory.layers) {
    if (layer.cells.count != 0) {
      table.rows.push_back(row_of_layer(level, layer, loaded));
    }
  }
  table.sort_by_size("bytes");
  return table;
}

std::vector<std::string> names_of(const BakedLevel& level, const std::set<std::uint32_t>& loaded) {
  std::vector<std::string> names;
  names.reserve(loaded.size());
  for (const std::uint32_t chunk : loaded) {
    names.emplace_back(level.name_of(level.directory.chunks[chunk]));
  }
  std::ranges::sort(names);
  return names;
}

std::optional<detail::Point> read_place(BakedFolder& folder, const BakedLevel& level,
                                        detail::Tag tag) {
  const std::span<const detail::Point> places = level.file.head.table<detail::Point>(tag);
  if (places.empty()) {
    return std::nullopt;
  }
  const auto is_finite = [](double number) { return std::isfinite(number); };
  folder.reader().expect(std::ranges::all_of(places.front(), is_finite), level.file.name);
  return places.front();
}

LevelBudget budget_of(BakedFolder& folder, const BakedLevel& level,
                      const detail::SceneExtras& scene) {
  const detail::Manifest& manifest = folder.manifest();
  const auto at = read_place(folder, level, detail::Tag::worst_place);
  const auto gpu_at = read_place(folder, level, detail::Tag::worst_gpu_place);
  const std::set<std::uint32_t> loaded = chunks_at(folder, level, at);
  return {.name = std::string(level.name),
          .is_airlock = level.record->role == detail::LevelRole::airlock,
          .peak_bytes = peak_bytes_of(folder, *level.record),
          .at = at,
          .chunks = names_of(level, loaded),
          .parts = parts_of(folder, *level.record),
          .pools = pools_of(level.directory),
          .layers = layers_of(level, loaded),
          .contents = contents_of(folder, level, at, false),
          .placed_bytes = placed_bytes_of(level),
          .gpu_bytes = manifest.extras_of(*level.record).gpu_bytes +
                       manifest.extras_of(manifest.levels.front()).gpu_bytes +
                       manifest.extras.on_demand_gpu_bytes + scene.gpu_bytes,
          .gpu_at = gpu_at,
          .gpu_contents = contents_of(folder, level, gpu_at, true)};
}

}  // namespace

std::uint64_t peak_bytes_of(const BakedFolder& folder, const LevelRecord& level) {
  const detail::Manifest& manifest = folder.manifest();
  const bool is_resident = level.role == detail::LevelRole::resident;
  return base_bytes(folder) + manifest.bytes_of(manifest.levels.front()) +
         (is_resident ? 0 : manifest.bytes_of(level));
}

WorldBudget read_budget(BakedFolder& folder) {
  const detail::Manifest& manifest = folder.manifest();
  const std::optional figures =
      detail::SceneFigures::open(folder.manifest_file().head, manifest.schema);
  folder.reader().expect(figures.has_value(), {});
  WorldBudget budget;
  budget.scene = *figures;
  for (const LevelRecord* record : folder.level_records()) {
    if (record->role != detail::LevelRole::resident) {
      budget.levels.push_back(budget_of(folder, folder.level(*record), figures->extras));
    }
  }
  budget.peak_bytes = base_bytes(folder) + manifest.bytes_of_levels();
  budget.decoder_bytes = plan::decoder_bytes(manifest.world, manifest.schema.types.size());
  return budget;
}

}  // namespace worldbake::cli
