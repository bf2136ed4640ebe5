#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <tsl/robin_map.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/short_text.hpp"
#include "baker/input/tree/node_reader.hpp"

namespace worldbake::baker {

/// Reports that `earlier` cannot be an earlier name, because of what is at `other`.
void report_earlier_name_clash(const Mention& earlier, Location other, bool other_is_earlier,
                               Diagnostics& diagnostics);

[[gnu::cold]] void warn_of_earlier_name(const Mention& used, std::string_view current,
                                        Diagnostics& diagnostics);

/// Finds things by their names, and by the earlier names that their `was` keys give.
template <class Thing>
class NameTable {
 public:
  /// Adds a thing. If the name is already taken, the name keeps its first meaning.
  void add(const Mention& name, Thing thing) {
    entries_.emplace(name.name, Known{std::move(thing), name.name, name.place});
  }

  /// Like `add`, for a name that is not yet a current one. If it is an earlier name of something,
  /// this reports an error and returns false.
  bool claim(const Mention& name, Thing thing, Diagnostics& diagnostics) {
    if (const auto other = entries_.find(name.name); other != entries_.end()) {
      report_earlier_name_clash({name.name, other->second.place}, name.place, false, diagnostics);
      return false;
    }
    add(name, std::move(thing));
    return true;
  }

  /// Adds an earlier name. One that is still in use, or that is claimed twice, is an error.
  void add_earlier(const Mention& earlier, std::string_view current, Diagnostics& diagnostics) {
    Known known = entries_.at(current);
    known.place = earlier.place;
    known.is_earlier = true;
    const auto [other, is_new] = entries_.emplace(earlier.name, known);
    if (!is_new) {
      report_earlier_name_clash(earlier, other->second.place, other->second.is_earlier,
                                diagnostics);
    }
  }

  /// Finds a thing by its current name alone.
  std::optional<Thing> find(std::string_view name) const {
    const auto found = entries_.find(name);
    return found != entries_.end() && !found->second.is_earlier ? std::optional(found->second.thing)
                                                                : std::nullopt;
  }

  /// Finds a thing by its current name or an earlier one. An earlier name gets a warning.
  std::optional<Thing> find(const Mention& used, Diagnostics& diagnostics) const {
    const auto found = entries_.find(used.name);
    if (found == entries_.end()) {
      return std::nullopt;
    }
    if (found->second.is_earlier) {
      warn_of_earlier_name(used, found->second.current, diagnostics);
    }
    return found->second.thing;
  }

  /// Offers `suggestion` each current name whose thing `is_wanted`.
  template <class Predicate>
  void suggest(Suggestion& suggestion, Predicate is_wanted) const {
    for (const auto& [name, known] : entries_) {
      if (!known.is_earlier && is_wanted(known.thing)) {
        suggestion.consider(name);
      }
    }
  }

  std::string hint_for(std::string_view written) const {
    Suggestion suggestion(written);
    suggest(suggestion, [](const Thing& /*any*/) { return true; });
    return suggestion.hint();
  }

 private:
  struct Known {
    Thing thing;
    std::string_view current;
    Location place;
    bool is_earlier = false;
  };

  tsl::robin_map<std::string_view, Known, TextHash, TextEqual> entries_;
};

}  // namespace worldbake::baker
