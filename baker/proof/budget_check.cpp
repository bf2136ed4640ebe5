#include <algorithm>

#include <fmt/core.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/budget/contents.hpp"
#include "baker/proof/proof.hpp"
#include "formats/file/memory_plan.hpp"

namespace worldbake::baker {
namespace {

constexpr std::size_t most_things_shown = 5;

std::uint64_t bytes_of(const LevelTables& level) {
  return detail::plan::level_bytes(level.record);
}

/// The largest level that has this role, or null. Of equal levels it takes the first.
const LevelTables* largest(std::span<const LevelTables> levels, LevelRole role) {
  const LevelTables* found = nullptr;
  for (const LevelTables& level : levels) {
    if (level.record.role == role && (found == nullptr || bytes_of(level) > bytes_of(*found))) {
      found = &level;
    }
  }
  return found;
}

Note describe_content(const LevelTables& level, const Content& content) {
  Mention thing;
  if (content.kind == Content::Kind::resource) {
    thing = {level.resource_sources[content.index]->name,
             level.resource_sources[content.index]->place};
  } else {
    const Chunk& chunk =
        *(content.kind == Content::Kind::chunk ? level.chunk_sources
                                               : level.prefab_sources)[content.index];
    thing = {chunk.name, chunk.place};
  }
  return {thing.place,
          fmt::format("{} of that is the {} {}, in the level {}", readable_size(content.bytes),
                      name_of(content.kind), quote(thing.name), quote(level.level->name.name))};
}

std::vector<Note> largest_things(std::span<const LevelTables* const> levels, Up up) {
  std::vector<std::pair<Content, const LevelTables*>> things;
  const detail::GroundAxes ground = detail::ground_axes(static_cast<std::size_t>(up));
  for (const LevelTables* level : levels) {
    for (const Content& content : contents_at(level->directory(), ground, level->worst_place)) {
      things.emplace_back(content, level);
    }
  }
  std::ranges::stable_sort(things, std::greater(),
                           [](const auto& thing) { return thing.first.bytes; });
  things.resize(std::min(things.size(), most_things_shown));
  std::vector<Note> notes;
  notes.reserve(things.size());
  for (const auto& [content, level] : things) {
    notes.push_back(describe_content(*level, content));
  }
  return notes;
}

std::string describe_shares(std::span<const LevelTables* const> levels, const MemoryNeeds& needs,
                            std::uint32_t sources) {
  std::string text = "that is ";
  std::uint64_t rest = needs.loader_bytes;
  for (const LevelTables* level : levels) {
    const bool streams = level->record.streamed_bytes != 0;
    text += fmt::format("{} for {}{}, ", readable_size(bytes_of(*level)),
                        quote(level->level->name.name),
                        streams && sources > 1 ? " with " + counted(sources, "source") : "");
    rest -= bytes_of(*level);
  }
  return text + fmt::format("{} for the loader itself and {} for the object layer",
                            readable_size(rest), readable_size(needs.objects_bytes));
}

}  // namespace

void report_if_over_budget(const Settings& settings, const MemoryNeeds& needs,
                           std::span<const LevelTables> levels, Diagnostics& diagnostics) {
  const std::uint64_t total = needs.loader_bytes + needs.objects_bytes;
  if (!settings.budget || total <= *settings.budget) {
    return;
  }
  std::vector<const LevelTables*> loaded;
  for (const LevelRole role : {LevelRole::ordinary, LevelRole::airlock, LevelRole::resident}) {
    if (const LevelTables* level = largest(levels, role)) {
      loaded.push_back(level);
    }
  }
  const LevelTables& worst = *loaded.front();
  std::vector<Note> notes = largest_things(loaded, settings.up);
  notes.insert(notes.begin(),
               {settings.budget_place, describe_shares(loaded, needs, settings.sources)});
  diagnostics.error(
      settings.budget_place,
      fmt::format("the world is {} over its budget of {}: it needs {} ({}) in the level {}{}",
                  readable_size(total - *settings.budget), readable_size(*settings.budget),
                  readable_size(total), counted(total, "byte"), quote(worst.level->name.name),
                  worst.worst_place ? ", most at " + describe(*worst.worst_place) : ""),
      std::move(notes));
}

}  // namespace worldbake::baker
