#include "baker/model/levels/profile_changes.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/model/levels/level_reader.hpp"

namespace worldbake::baker {
namespace {

/// A key that a profile may give a layer.
struct TunableKey {
  std::string_view key;
  std::string_view needs;  ///< The key that the layer itself has to have, if any.
  void (*check)(Node value, std::string_view key, const NodeReader& reader);
};

template <auto Read>
void check_by(Node value, std::string_view key, const NodeReader& reader) {
  std::invoke(Read, reader, value, key);
}

constexpr TunableKey tunable_keys[] = {
    {"cell_size", "cell_size", check_by<read_length>},
    {"load_distance", "cell_size", check_by<&NodeReader::distance>},
    {"unload_margin", "cell_size", check_by<&NodeReader::distance>},
    {"enabled", "enabled", check_by<&NodeReader::boolean>},
    {"priority", "", check_by<read_priority>},
    {"tolerance", "stands_in_for", check_by<read_length>},
    {"memory", "stands_in_for", [](Node value, std::string_view key, const NodeReader& reader) {
       reader.choice(value, key, memory_names);
     }}};

const TunableKey* find_tunable_key(std::string_view key) {
  const TunableKey* found = std::ranges::find(tunable_keys, key, &TunableKey::key);
  return found != std::end(tunable_keys) ? found : nullptr;
}

bool can_tune(const TunableKey& row, const std::optional<Node>& layer) {
  return row.needs.empty() || (layer && layer->find(row.needs));
}

class ChangeChecker {
 public:
  ChangeChecker(const Sections& sections, const Levels& levels, Diagnostics& diagnostics)
      : sections_(sections), levels_(levels), diagnostics_(diagnostics), reader_(diagnostics) {}

  void check(const LayerChange& change) const {
    std::set<std::string_view> known;
    std::vector<const Level*> holders;
    for (const Level* level : levels_of(change.layer)) {
      for (const auto& [name, layer] : level->layers) {
        known.insert(name);
      }
      if (level->layers.contains(change.layer.name)) {
        holders.push_back(level);
      }
    }
    report_if_unknown(change.layer, "layer", known);
    reader_.is_mapping(change.keys, "a profile's layer");
    for (const Entry entry : change.keys.entries()) {
      check_key(entry, change.layer.name, holders);
    }
  }

  void check(const ScatterChange& change) const {
    std::set<std::string_view> known;
    for (const Level* level : levels_of(change.entry)) {
      for (const auto& [name, entry] : sections_of(*level).copies) {
        if (entry.section == "scatter") {
          known.insert(name);
        }
      }
    }
    if (change.entry.name != LevelSelector::any_name) {
      report_if_unknown(change.entry, "scatter", known);
    }
  }

 private:
  const LevelSections& sections_of(const Level& level) const {
    return sections_.levels.at(level.name.name);
  }

  /// The levels that a selector covers. If it names one that is not there, that is reported.
  std::vector<const Level*> levels_of(const LevelSelector& selector) const {
    std::vector<const Level*> covered;
    for (const Level& level : levels_) {
      if (selector.covers(level.name.name) && sections_.levels.contains(level.name.name)) {
        covered.push_back(&level);
      }
    }
    if (selector.level && covered.empty() &&
        diagnostics_.should_report_unknown(*selector.level, selector.place)) {
      diagnostics_.error(selector.place, "the world has no level " + quote(*selector.level) +
                                             did_you_mean(*selector.level, sections_.levels));
    }
    return covered;
  }

  void report_if_unknown(const LevelSelector& selector, std::string_view noun,
                         const std::set<std::string_view>& known) const {
    const bool lacks_level = selector.level && !sections_.levels.contains(*selector.level);
    if (!lacks_level && !known.contains(selector.name) &&
        diagnostics_.should_report_unknown(selector.name, selector.place)) {
      const std::string lack =
          selector.level ? "the level " + quote(*selector.level) + " has no" : "no level has a";
      diagnostics_.error(selector.place, fmt::format("{} {} {}{}", lack, noun, quote(selector.name),
                                                     did_you_mean(selector.name, known)));
    }
  }

  void check_key(const Entry& entry, std::string_view layer,
                 std::span<const Level* const> holders) const {
    const TunableKey* row = find_tunable_key(entry.key.text());
    if (row == nullptr) {
      return refuse_key(entry.key);
    }
    row->check(entry.value, row->key, reader_);
    bool tunes_any = holders.empty();
    for (const Level* level : holders) {
      const bool tunes = can_tune(*row, declaration_of_layer(sections_of(*level), layer));
      tunes_any |= tunes;
      if (tunes && row->key == "cell_size") {
        check_cells_may_change(entry.key.location(), *level, layer);
      }
    }
    if (!tunes_any) {
      diagnostics_.error(entry.key.location(),
                         fmt::format("a profile can set {} only for a layer that has {} in the "
                                     "world itself, which {} has not",
                                     row->key, quote(row->needs), quote(layer)));
    }
  }

  void refuse_key(Node key) const {
    if (key.text() == "was" || key.text() == "stands_in_for") {
      return reader_.complain(key, key.text(),
                              "is the same in every profile, so it belongs in the layer itself");
    }
    std::vector<std::string_view> keys;
    std::ranges::transform(tunable_keys, std::back_inserter(keys), &TunableKey::key);
    reader_.unknown_key(key, "a profile's layer", keys);
  }

  void check_cells_may_change(Location place, const Level& level, std::string_view layer) const {
    const auto refuse = [&](std::string_view why, Note note) {
      diagnostics_.error_once(
          place,
          fmt::format("a profile cannot change the cell_size of {}, since {}", quote(layer), why),
          {std::move(note)});
    };
    for (const auto& [name, entry] : sections_of(level).copies) {
      const std::optional<Node> written = entry.body.find("layer");
      if ((written ? written->text() : "main") == layer) {
        return refuse("saves know its copies by their cells",
                      {entry.place, "these copies are in the layer"});
      }
    }
    for (const Region& region : level.regions) {
      for (const Mention& chunk : region.load) {
        if (layer_with_cell(level, chunk.name) == &level.layers.at(layer)) {
          return refuse("a region names one of its cells", {chunk.place, "it is named here"});
        }
      }
    }
  }

  const Sections& sections_;
  const Levels& levels_;
  Diagnostics& diagnostics_;
  NodeReader reader_;
};

}  // namespace

LayerKeys::LayerKeys(std::optional<Node> own, std::string_view level, std::string_view layer,
                     const Profiles& profiles)
    : own_(own) {
  for (const Profile* profile : profiles.applied) {
    for (const LayerChange& change : profile->layers) {
      if (change.layer.covers(level) && change.layer.name == layer) {
        changes_.push_back(change.keys);
      }
    }
  }
}

std::optional<Node> LayerKeys::find(std::string_view key) const {
  std::optional<Node> value = own_ ? own_->find(key) : std::nullopt;
  if (const TunableKey* row = find_tunable_key(key); row != nullptr && can_tune(*row, own_)) {
    for (const Node change : changes_) {
      value = change.find(key) ? change.find(key) : value;
    }
  }
  return value;
}

std::optional<Node> declaration_of_layer(const LevelSections& level, std::string_view name) {
  const auto found = level.layers.find(name);
  return found != level.layers.end() ? std::optional(found->second.body) : std::nullopt;
}

void check_profile_changes(const Sections& sections, const Levels& levels,
                           Diagnostics& diagnostics) {
  const ChangeChecker checker(sections, levels, diagnostics);
  for (const auto& [name, profile] : sections.profiles.declared) {
    for (const LayerChange& change : profile.layers) {
      checker.check(change);
    }
    for (const ScatterChange& change : profile.scatter) {
      checker.check(change);
    }
  }
}

}  // namespace worldbake::baker
