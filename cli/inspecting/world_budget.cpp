#include "cli/inspecting/world_budget.hpp"

#include <algorithm>
#include <cmath>

#include "baker/budget/contents.hpp"
#include "formats/file/memory_plan.hpp"

namespace worldbake::cli {
namespace {

namespace plan = detail::plan;
using baker::Content;
using detail::LevelRecord;

std::uint64_t base_bytes(const BakedFolder& folder) {
  return plan::base_bytes(folder.manifest().world, folder.manifest().schema.types.size(),
                          folder.manifest_file().head.header().head_size);
}

Table parts_of(const BakedFolder& folder, const LevelRecord& level) {
  const auto row = [](const char* name, std::uint64_t bytes) {
    return std::vector<Cell>{std::string(name), Size{bytes}};
  };
  return {{"parts", "Where it goes"},
          {{"name", "part"}, {"bytes", "size"}},
          {row("pools", level.streamed_bytes), row("loaded with the level", level.fixed_bytes),
           row("directory and index", plan::bookkeeping_bytes(level)),
           row("resident level", plan::level_bytes(folder.manifest().levels.front())),
           row("manifest and decoder", base_bytes(folder))}};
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

void add_contents(const BakedLevel& level, detail::GroundAxes ground, LevelBudget& budget) {
  const bool is_resident = level.record->role == detail::LevelRole::resident;
  for (const Content& content : baker::contents_at(level.directory, ground, budget.at)) {
    const char* stay = content.is_streamed ? "streamed" : "with the level";
    budget.contents.rows.push_back({name_of(level, content), std::string(name_of(content.kind)),
                                    std::string(is_resident ? "resident" : stay),
                                    Size{content.bytes}});
    if (content.kind == Content::Kind::chunk && !is_resident) {
      budget.chunks.push_back(name_of(level, content));
    }
  }
}

LevelBudget budget_of(BakedFolder& folder, const BakedLevel& level) {
  const std::span<const detail::Point> places =
      level.file.head.table<detail::Point>(detail::Tag::worst_place);
  const auto is_finite = [](double number) { return std::isfinite(number); };
  const bool is_valid = places.empty() || std::ranges::all_of(places.front(), is_finite);
  folder.reader().expect(is_valid, level.file.name);

  LevelBudget budget{std::string(level.name),
                     level.record->role == detail::LevelRole::airlock,
                     peak_bytes_of(folder, *level.record),
                     places.empty() ? std::nullopt : std::optional(places.front()),
                     {},
                     parts_of(folder, *level.record),
                     pools_of(level.directory),
                     {{"contents", "What fills it"},
                      {{"name", "name"}, {"kind", "kind"}, {"loads", "loads"}, {"bytes", "size"}}}};
  const detail::GroundAxes ground = detail::ground_axes(folder.manifest().world.up_axis);
  add_contents(level, ground, budget);
  add_contents(folder.level(folder.manifest().levels.front()), ground, budget);
  // The report lists things of one size by name too, so that the two can be read side by side.
  std::ranges::stable_sort(budget.contents.rows, {}, [](const std::vector<Cell>& row) {
    return std::string_view(std::get<std::string>(row.front()));
  });
  budget.contents.sort_by_size("bytes");
  std::ranges::sort(budget.chunks);
  return budget;
}

}  // namespace

std::uint64_t peak_bytes_of(const BakedFolder& folder, const LevelRecord& level) {
  plan::Total total;
  total.add(folder.manifest().levels.front());
  total.add(level);
  return base_bytes(folder) + total.bytes();
}

WorldBudget read_budget(BakedFolder& folder) {
  const detail::Manifest& manifest = folder.manifest();
  WorldBudget budget;
  plan::Total total;
  for (const LevelRecord* record : folder.level_records()) {
    total.add(*record);
    if (record->role != detail::LevelRole::resident) {
      budget.levels.push_back(budget_of(folder, folder.level(*record)));
    }
  }
  budget.peak_bytes = base_bytes(folder) + total.bytes();
  budget.decoder_bytes = plan::decoder_bytes(manifest.world, manifest.schema.types.size());
  return budget;
}

}  // namespace worldbake::cli
