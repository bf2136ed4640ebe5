#include <algorithm>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/budget/contents.hpp"
#include "baker/proof/proof.hpp"
#include "formats/file/memory_plan.hpp"

namespace worldbake::baker {
namespace {

constexpr std::size_t most_things_shown = 5;

/// Reports that a world needs more of the buffer, or of the GPU, than its budget for that allows.
class Excess {
 public:
  Excess(std::span<const LevelTables> levels, const Settings& settings, bool is_gpu)
      : settings_(settings), is_gpu_(is_gpu) {
    for (const LevelRole role : {LevelRole::ordinary, LevelRole::airlock, LevelRole::resident}) {
      if (const LevelTables* level = largest(levels, role)) {
        loaded_.push_back(level);
      }
    }
  }

  void report(std::uint64_t total, const MemoryNeeds& needs, Diagnostics& diagnostics) const {
    const auto& [budget, place] = is_gpu_ ? settings_.gpu_budget : settings_.budget;
    const LevelTables& worst = *loaded_.front();
    std::vector<Note> notes = largest_things();
    notes.insert(notes.begin(), {place, describe_shares(needs)});
    diagnostics.error(
        place,
        fmt::format("the world is {} over its {} of {}: it needs {} ({}) in the level {}{}",
                    readable_size(total - *budget), is_gpu_ ? "gpu_budget" : "budget",
                    readable_size(*budget), readable_size(total), counted(total, "byte"),
                    quote(worst.level->name.name),
                    worst_place_of(worst) ? ", most at " + describe(*worst_place_of(worst)) : ""),
        std::move(notes));
  }

 private:
  std::uint64_t bytes_of(const LevelTables& level) const {
    return is_gpu_ ? level.extras.gpu_bytes : detail::plan::level_bytes(level.record, level.extras);
  }

  const std::optional<detail::Point>& worst_place_of(const LevelTables& level) const {
    return is_gpu_ ? level.worst_gpu_place : level.worst_place;
  }

  /// The largest level that has this role, or null. Of equal levels it takes the first.
  const LevelTables* largest(std::span<const LevelTables> levels, LevelRole role) const {
    const LevelTables* found = nullptr;
    for (const LevelTables& level : levels) {
      if (level.record.role == role && (found == nullptr || bytes_of(level) > bytes_of(*found))) {
        found = &level;
      }
    }
    return found;
  }

  static Note describe_content(const LevelTables& level, const Content& content) {
    Mention thing;
    if (content.kind == Content::Kind::resource) {
      thing = {level.resource_sources[content.index]->name,
               level.resource_sources[content.index]->place};
    } else {
      const bool is_chunk = content.kind == Content::Kind::chunk;
      thing = level.source_of(content.index + (is_chunk ? 0 : size_of(level.chunks)));
    }
    return {thing.place,
            fmt::format("{} of that is the {} {}, in the level {}", readable_size(content.bytes),
                        name_of(content.kind), quote(thing.name), quote(level.level->name.name))};
  }

  std::vector<Note> largest_things() const {
    std::vector<std::pair<Content, const LevelTables*>> things;
    const detail::GroundAxes ground = detail::ground_axes(static_cast<std::size_t>(settings_.up));
    for (const LevelTables* level : loaded_) {
      for (const Content& content :
           contents_at(level->directory(), ground, worst_place_of(*level))) {
        if (content.is_on_gpu == is_gpu_) {
          things.emplace_back(content, level);
        }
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

  std::string describe_shares(const MemoryNeeds& needs) const {
    std::vector<std::string> shares;
    std::uint64_t rest = needs.loader_bytes;
    const auto add = [&](std::uint64_t bytes, const std::string& user) {
      shares.push_back(readable_size(bytes) + " for " + user);
      rest -= bytes;
    };
    for (const LevelTables* level : loaded_) {
      const bool streams =
          is_gpu_ ? level->worst_gpu_place.has_value() : level->record.streamed_bytes != 0;
      const bool names_sources = streams && settings_.sources > 1;
      add(bytes_of(*level),
          quote(level->level->name.name) +
              (names_sources ? " with " + counted(settings_.sources, "source") : ""));
    }
    if (const auto room = is_gpu_ ? needs.extras.on_demand_gpu_bytes : needs.extras.on_demand_bytes;
        room != 0) {
      add(room, "what loads on demand");
    }
    const std::uint64_t travellers = is_gpu_ ? needs.scene.gpu_bytes : needs.scene.resource_bytes;
    if (!is_gpu_ && needs.shared_bytes != 0) {
      add(needs.shared_bytes, "shared values (settings.share_values)");
    }
    if (!is_gpu_) {
      add(rest, "the loader itself");
      add(needs.objects_bytes - travellers, "the object layer");
    }
    if (travellers != 0) {
      add(travellers, "the resources of travellers (settings.traveller_size)");
    }
    return "that is " + listed(std::vector<std::string_view>(shares.begin(), shares.end()));
  }

  const Settings& settings_;
  bool is_gpu_;
  std::vector<const LevelTables*> loaded_;  ///< The levels that need the most together.
};

}  // namespace

void report_if_over_budget(const Settings& settings, const MemoryNeeds& needs,
                           std::span<const LevelTables> levels, Diagnostics& diagnostics) {
  const std::uint64_t total = needs.loader_bytes + needs.objects_bytes;
  if (total > settings.budget.bytes.value_or(total)) {
    Excess(levels, settings, false).report(total, needs, diagnostics);
  }
  const std::uint64_t on_gpu = needs.extras.gpu_bytes;
  if (on_gpu > settings.gpu_budget.bytes.value_or(on_gpu)) {
    Excess(levels, settings, true).report(on_gpu, needs, diagnostics);
  }
}

}  // namespace worldbake::baker
