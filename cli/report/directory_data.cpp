#include "cli/report/directory_data.hpp"

#include <algorithm>

#include "baker/budget/demand.hpp"
#include "cli/baked/landscape.hpp"
#include "cli/baked/resource_facts.hpp"
#include "cli/baked/resource_loading.hpp"
#include "formats/file/memory_plan.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::cli {
namespace {

using detail::Directory;

void write_pools(JsonWriter& json, const Directory& directory) {
  json.key("pools").begin_array();
  for (const detail::PoolRecord& pool : directory.pools) {
    json.begin_object().key("size").number(pool.block_size);
    json.key("count").number(pool.block_count).end_object();
  }
  json.end_array();
}

void write_chunk(JsonWriter& json, const BakedLevel& level, const detail::ChunkRecord& chunk) {
  const Directory& directory = level.directory;
  const bool is_prefab = level.is_prefab(chunk);
  std::uint64_t stored = 0;
  std::uint64_t blocks = 0;
  for (const detail::BlobRecord& page : chunk.pages.of(directory.pages)) {
    stored += page.stored_size;
    blocks += detail::plan::streamed_block(page.memory_size);
  }
  json.begin_object().key("name").text(level.name_of(chunk));
  json.key("kind").text(is_prefab ? "prefab" : "chunk");
  json.key("streamed").boolean(!is_prefab && baker::streams(chunk));
  json.key("on_demand").boolean(chunk.is_on_demand != 0);
  json.key("priority").number(std::int64_t{chunk.priority});
  json.key("bytes").number(directory.memory_bytes(chunk)).key("blocks").number(blocks);
  json.key("stored").number(is_prefab ? stored : chunk.file_size);
  write_numbers(json.key("resources"), chunk.resources.of(directory.links));
  write_numbers(json.key("needs"), chunk.dependencies.of(directory.links));
  json.end_object();
}

void write_resource(JsonWriter& json, BakedFolder& folder, const BakedLevel& level,
                    const detail::ResourceRecord& resource) {
  json.begin_object().key("name").text(level.names.text_of({resource.id}));
  json.key("kind").text(detail::name_of(resource.kind));
  json.key("streamed").boolean(resource.is_streamed != 0 && resource.is_on_demand == 0);
  json.key("on_demand").boolean(resource.is_on_demand != 0);
  const auto [owners_level, owner] = LevelResource{&level, &resource}.owner();
  json.key("home").text(owner->home == detail::ResourceHome::gpu    ? "gpu"
                        : owner->home == detail::ResourceHome::disk ? "disk"
                                                                    : "buffer");
  json.key("is_borrowed").boolean(owners_level != &level);
  json.key("owner").number(
      static_cast<std::uint64_t>(owner - owners_level->directory.resources.data()));
  json.key("bytes").number(std::uint64_t{resource.blob.memory_size});
  json.key("blocks").number(detail::plan::streamed_block(resource.blob.memory_size));
  json.key("stored").number(std::uint64_t{resource.blob.stored_size});
  json.key("facts").text(read_resource_facts(folder.reader(), resource).text).end_object();
}

void write_layer(JsonWriter& json, const Directory& directory, const detail::LayerRecord& layer) {
  json.begin_object().key("name").text(layer.name.of(directory.text));
  json.key("cell_size").number(layer.cell_size).key("distance").number(layer.load_distance);
  json.key("margin").number(layer.unload_margin);
  const std::vector<std::string_view> finer = stood_in_for_by(layer, directory);
  json.key("stands_in_for").texts(std::vector<std::string>(finer.begin(), finer.end()));
  json.key("switchable").boolean(layer.is_switchable != 0).key("cells").begin_array();
  for (const detail::CellRecord& cell : layer.cells.of(directory.cells)) {
    write_numbers(json, std::array<std::int64_t, 3>{cell.index[0], cell.index[1], cell.chunk});
  }
  json.end_array().end_object();
}

/// JSON has no infinity, and nothing in a world is this far out.
detail::Point finite(detail::Point point) {
  constexpr double far = 1e30;
  for (double& number : point) {
    number = std::clamp(number, -far, far);
  }
  return point;
}

void write_region(JsonWriter& json, const Directory& directory,
                  const detail::RegionRecord& region) {
  json.begin_object().key("name").text(region.name.of(directory.text));
  write_numbers(json.key("min"), finite(region.core.min));
  write_numbers(json.key("max"), finite(region.core.max));
  json.key("distance").number(region.radius).key("margin").number(region.unload_margin);
  json.key("corners").begin_array();
  for (const detail::Corner& corner : region.corners.of(directory.corners)) {
    write_numbers(json, std::array{corner.first, corner.second});
  }
  write_numbers(json.end_array().key("chunks"), region.chunks.of(directory.links));
  json.end_object();
}

void write_overhang(JsonWriter& json, const Directory& directory,
                    const detail::RegionRecord& region, const detail::OverhangRecord& overhang) {
  write_numbers(json.begin_object().key("centre"), finite(region.core.min));
  json.key("radius").number(overhang.radius);
  json.key("objects").number(std::uint64_t{overhang.object_count});
  json.key("layer").number(std::uint64_t{overhang.layer});
  write_numbers(json.key("chunks"), region.chunks.of(directory.links));
  json.end_object();
}

}  // namespace

void write_directory(JsonWriter& json, BakedFolder& folder, const BakedLevel& level) {
  const Directory& directory = level.directory;
  write_pools(json, directory);
  json.key("chunks").begin_array();
  for (const auto table : {directory.chunks, directory.prefabs}) {
    for (const detail::ChunkRecord& chunk : table) {
      write_chunk(json, level, chunk);
    }
  }
  json.end_array().key("resources").begin_array();
  for (const detail::ResourceRecord& resource : directory.resources) {
    write_resource(json, folder, level, resource);
  }
  json.end_array().key("layers").begin_array();
  for (const detail::LayerRecord& layer : directory.layers) {
    write_layer(json, directory, layer);
  }
  json.end_array().key("regions").begin_array();
  for (const detail::RegionRecord& region : directory.regions) {
    if (directory.overhang_of(region) == nullptr) {
      write_region(json, directory, region);
    }
  }
  json.end_array().key("overhangs").begin_array();
  for (const detail::RegionRecord& region : directory.regions) {
    if (const detail::OverhangRecord* overhang = directory.overhang_of(region)) {
      write_overhang(json, directory, region, *overhang);
    }
  }
  json.end_array();
}

}  // namespace worldbake::cli
