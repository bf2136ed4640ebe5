#include <algorithm>

#include <fmt/format.h>

#include "cli/inspecting/tables.hpp"
#include "cli/inspecting/world_budget.hpp"
#include "cli/report/data_block.hpp"
#include "cli/report/directory_data.hpp"
#include "cli/report/object_data.hpp"
#include "cli/report/report_page.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::cli {
namespace {

using detail::LevelRecord;
using detail::LevelRole;

const char* name_of(LevelRole role) {
  return role == LevelRole::resident  ? "resident"
         : role == LevelRole::airlock ? "airlock"
                                      : "level";
}

/// Adds what must fit in the budget beside a level and the resident level.
void add_neighbours(Table& parts, const detail::Manifest& manifest, const LevelRecord& level,
                    const detail::SceneExtras& scene) {
  std::uint64_t airlock = 0;
  for (const LevelRecord& other : manifest.levels) {
    if (other.role == LevelRole::airlock && level.role == LevelRole::ordinary) {
      airlock = std::max(airlock, manifest.bytes_of(other));
    }
  }
  parts.rows.push_back({std::string("largest air lock"), Size{airlock}});
  const std::uint64_t travellers =
      std::min(scene.copy_bytes + scene.resource_bytes, manifest.world.objects_bytes);
  parts.rows.push_back(
      {std::string("object layer"), Size{manifest.world.objects_bytes - travellers}});
  if (travellers != 0) {
    parts.rows.push_back({std::string("room for travellers"), Size{travellers}});
  }
}

void write_budget(JsonWriter& json, const detail::Manifest& manifest, const BakedLevel& level,
                  const WorldBudget& world) {
  const auto found = std::ranges::find(world.levels, level.name, &LevelBudget::name);
  const bool is_resident = found == world.levels.end();
  const LevelBudget budget = is_resident ? LevelBudget() : *found;
  json.key("peak").number(is_resident ? manifest.bytes_of(*level.record) : budget.peak_bytes);
  Table{{"parts"}, {{"name"}, {"bytes"}}, budget.parts.rows}.write_json(json);
  Table beside{{"beside"}, {{"name"}, {"bytes"}}};
  if (!is_resident) {
    add_neighbours(beside, manifest, *level.record, world.scene.extras);
  }
  beside.write_json(json);
  json.key("worst");
  budget.at ? write_numbers(json, *budget.at) : void(json.null());
  json.key("placed_bytes").number(budget.placed_bytes);
  json.key("gpu_peak")
      .number(is_resident ? manifest.extras_of(*level.record).gpu_bytes : budget.gpu_bytes);
  json.key("gpu_worst");
  budget.gpu_at ? write_numbers(json, *budget.gpu_at) : void(json.null());
}

/// Returns the elements that hold the objects' values.
std::string write_page_world(JsonWriter& json, BakedFolder& folder) {
  const detail::Manifest& manifest = folder.manifest();
  const WorldBudget budget = read_budget(folder);
  json.begin_object();
  Summary facts;
  add_world_facts(facts, manifest);
  facts.add({"budget"}, manifest.world.budget);
  facts.add({"needed"}, budget.peak_bytes + manifest.world.objects_bytes);
  facts.add({"gpu_budget"}, manifest.extras.gpu_budget);
  facts.add({"gpu_needed"}, manifest.extras.gpu_bytes);
  facts.add({"sources"}, std::uint64_t{manifest.world.source_count});
  facts.add({"block_items"}, BlockSeries::block_items);
  facts.write_json(json);
  json.key("resource_kinds").begin_array();
  for (const std::string_view kind : detail::resource_kind_names) {
    json.text(kind);
  }
  json.end_array();

  std::string object_blocks;
  Swatches swatches(folder);
  std::size_t number = 0;
  json.key("levels").begin_array();
  for (const LevelRecord* record : folder.level_records()) {
    const BakedLevel& level = folder.level(*record);
    json.begin_object().key("name").text(level.name).key("role").text(name_of(record->role));
    write_budget(json, manifest, level, budget);
    write_directory(json, folder, level);
    ObjectData objects(folder, level, fmt::format("level-{}", number++));
    objects.write(json, swatches);
    object_blocks += objects.blocks();
    json.end_object();
  }
  json.end_array();
  swatches.write(json);
  json.end_object();
  return object_blocks;
}

}  // namespace

std::string world_data(BakedFolder& folder) {
  std::string object_blocks;
  const std::string world =
      json_text([&](JsonWriter& json) { object_blocks = write_page_world(json, folder); });
  return block_element("world", world) + object_blocks;
}

}  // namespace worldbake::cli
