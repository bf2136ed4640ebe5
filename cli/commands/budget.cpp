#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/budget/contents.hpp"
#include "cli/commands/commands.hpp"
#include "cli/inspecting/summaries.hpp"
#include "cli/inspecting/world_budget.hpp"
#include "cli/printing/json_writer.hpp"

namespace worldbake::cli {
namespace {

using baker::readable_size;

struct BudgetArguments {
  BakedSource baked;
  bool all = false;
  bool json = false;
};

Summary budget_totals(const WorldBudget& budget, const detail::Manifest& manifest) {
  const detail::WorldRecord& world = manifest.world;
  const detail::WorldExtras& extras = manifest.extras;
  Summary summary;
  // People are shown only the figures that the world has a use for.
  const auto add_if_used = [&](const char* key, const char* label, std::uint64_t bytes) {
    summary.add({key, bytes != 0 ? label : ""}, Size{bytes});
  };
  summary.add({"peak_bytes", "Loader's buffer"}, Size{budget.peak_bytes});
  summary.add({"objects_bytes", "Object layer"}, Size{world.objects_bytes});
  const detail::SceneExtras& scene = budget.scene.extras;
  add_if_used("state_bytes", "Of that, for changes", budget.scene.record.state_size);
  add_if_used("traveller_bytes", "Of that, for travellers",
              scene.copy_bytes + scene.resource_bytes);
  summary.add({"max_travellers", scene.max_travellers != 0 ? "Most travellers" : ""},
              std::uint64_t{scene.max_travellers});
  summary.add({"max_moved", "Most moved objects"}, std::uint64_t{scene.max_moved});
  summary.add({"budget_bytes", world.budget != 0 ? "Budget" : ""},
              world.budget != 0 ? Cell(Size{world.budget}) : Cell());
  const std::uint64_t needed = budget.peak_bytes + world.objects_bytes;
  summary.add(
      {"spare_bytes", world.budget != 0 ? "To spare" : ""},
      world.budget != 0 ? Cell(Size{world.budget - std::min(world.budget, needed)}) : Cell());
  add_if_used("on_demand_bytes", "Room for on demand", extras.on_demand_bytes);
  add_if_used("gpu_bytes", "On the GPU", extras.gpu_bytes);
  add_if_used("on_demand_gpu_bytes", "Of that, for on demand", extras.on_demand_gpu_bytes);
  add_if_used("traveller_gpu_bytes", "Of that, for travellers", scene.gpu_bytes);
  summary.add({"gpu_budget_bytes", extras.gpu_budget != 0 ? "GPU budget" : ""},
              extras.gpu_budget != 0 ? Cell(Size{extras.gpu_budget}) : Cell());
  summary.add({"sources", "Sources"}, std::uint64_t{world.source_count});
  summary.add({"decoder_bytes", "Each parallel job more"}, Size{budget.decoder_bytes});
  return summary;
}

void write_place(JsonWriter& json, const std::optional<detail::Point>& place) {
  if (place) {
    json.begin_array().number((*place)[0]).number((*place)[1]).number((*place)[2]).end_array();
  } else {
    json.null();
  }
}

void write_level(JsonWriter& json, const LevelBudget& level) {
  json.begin_object(JsonWriter::Layout::lines).key("name").text(level.name);
  json.key("airlock").boolean(level.is_airlock);
  write_place(json.key("peak_bytes").number(level.peak_bytes).key("at"), level.at);
  write_place(json.key("gpu_bytes").number(level.gpu_bytes).key("gpu_at"), level.gpu_at);
  json.key("placed_bytes").number(level.placed_bytes);
  json.key("chunks").texts(level.chunks);
  for (const Table* table :
       {&level.parts, &level.pools, &level.layers, &level.contents, &level.gpu_contents}) {
    table->write_json(json);
  }
  json.end_object();
}

void print_budget_json(const Summary& totals, const WorldBudget& budget) {
  JsonWriter json;
  totals.write_json(json.begin_object(JsonWriter::Layout::lines));
  json.key("levels").begin_array(JsonWriter::Layout::lines);
  for (const LevelBudget& level : budget.levels) {
    write_level(json, level);
  }
  json.end_array().end_object().finish();
}

void print_need(const LevelBudget& level, const std::string& need,
                const std::optional<detail::Point>& place) {
  write_line("");
  write_line(fmt::format("The level {} needs {}{}.", baker::quote(level.name), need,
                         place ? ", most at " + baker::describe(*place) : ""));
}

void print_pools(const LevelBudget& level, bool shows_all) {
  Table pools = level.pools;
  if (level.placed_bytes != 0) {
    pools.rows.push_back({std::string("fixed places"), Cell(), Size{level.placed_bytes}});
  }
  pools.print_text(shows_all);
}

void print_text(Summary totals, const WorldBudget& budget, bool shows_all) {
  Table& levels = totals.add({{"levels", "Levels, each with the resident one"},
                              {{"name", "level"},
                               {"peak_bytes", "most memory"},
                               {"chunks", "chunks"},
                               {"at", "worst place"}}});
  for (const LevelBudget& level : budget.levels) {
    levels.rows.push_back({level.name + (level.is_airlock ? " (air lock)" : ""),
                           Size{level.peak_bytes}, std::uint64_t{level.chunks.size()},
                           level.at ? Cell(baker::describe(*level.at)) : Cell()});
  }
  levels.sort_by_size("peak_bytes");
  totals.print_text(shows_all);

  const auto largest = std::ranges::max_element(budget.levels, {}, &LevelBudget::peak_bytes);
  const auto most_on_gpu = std::ranges::max_element(budget.levels, {}, &LevelBudget::gpu_bytes);
  for (const LevelBudget& level : budget.levels) {
    if (shows_all || &level == &*largest) {
      print_need(level, readable_size(level.peak_bytes), level.at);
      level.parts.print_text(shows_all);
      print_pools(level, shows_all);
      if (level.layers.rows.size() > 1) {
        level.layers.print_text(shows_all);
      }
      level.contents.print_text(shows_all);
    }
  }
  for (const LevelBudget& level : budget.levels) {
    if (level.gpu_bytes != 0 && (shows_all || &level == &*most_on_gpu)) {
      print_need(level, readable_size(level.gpu_bytes) + " on the GPU", level.gpu_at);
      level.gpu_contents.print_text(shows_all);
    }
  }
}

Exit run_budget(const BudgetArguments& arguments) {
  BakedFolder folder(arguments.baked);
  folder.require_whole_world();
  const WorldBudget budget = read_budget(folder);
  Summary totals = budget_totals(budget, folder.manifest());
  add_overlay_facts(totals, folder);
  arguments.json ? print_budget_json(totals, budget) : print_text(totals, budget, arguments.all);
  return Exit::done;
}

}  // namespace

Command budget_command() {
  auto arguments = std::make_shared<BudgetArguments>();
  return {"budget",
          "Show the most memory that a world can need, where, and what fills it",
          {"budget baked", "budget baked --json"},
          with_baked_source(
              arguments->baked,
              {
                  {"--all", &arguments->all, "Show every level in full, not only the largest"},
                  {"--json", &arguments->json, "Print JSON, with every level"},
              }),
          [arguments] { return run_budget(*arguments); }};
}

}  // namespace worldbake::cli
