#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "cli/comparing/bake.hpp"
#include "worldbake/detail/spot.hpp"

namespace worldbake::cli {

/// One value that differs, with each side written as in a source. A side that lacks the value has
/// no text.
struct ValueChange {
  std::string path;
  std::optional<std::string> before;
  std::optional<std::string> after;
};

struct Changed {
  std::string name;
  std::vector<ValueChange> values{};
};

/// Each list is sorted.
struct Changes {
  std::vector<std::string> added;
  std::vector<std::string> removed;
  std::vector<Changed> changed;

  void sort();
};

/// Something that a save can hold in the old bake, and would lose in the new one.
struct SaveBreak {
  std::string subject;  ///< The subject is a name that the user chose.
  std::string problem;  ///< The rest of the sentence, which holds no text of the user's.

  auto operator<=>(const SaveBreak&) const = default;  // NOLINT(*-use-nullptr)
};

struct OverlayBreak {
  std::string path;
  std::string reason;
};

/// All that differs between two bakes.
struct Difference {
  Changes objects;
  Changes prefabs;
  Changes resources;
  Changes chunks;  ///< This lists only the chunks whose `load` or `priority` has changed.
  Changes
      landscape;  ///< Each entry is listed as changed, with a value for each chunk that differs.
  std::uint64_t copies_added = 0;
  std::uint64_t copies_removed = 0;
  std::uint64_t scenery_added = 0;  ///< Scenery that has changed counts as both added and removed.
  std::uint64_t scenery_removed = 0;
  std::uint64_t patch_bytes = 0;
  std::uint64_t patch_files = 0;
  std::int64_t peak_bytes_delta = 0;
  std::int64_t objects_bytes_delta = 0;
  std::int64_t gpu_bytes_delta = 0;
  std::vector<SaveBreak> save_breaks;
  std::vector<OverlayBreak> overlay_breaks;
};

inline constexpr std::size_t all_in_detail = std::numeric_limits<std::size_t>::max();

/// A report that is cut short has at most this many lines in a section.
inline constexpr std::size_t most_report_lines = 40;

/// Only the first `detailed_count` of the changed objects, and of the changed prefabs, are sure to
/// have their `values`. When a list that they share has changed, each has the whole list's text.
Difference compare_bakes(const BakedSource& earlier, const BakedSource& later,
                         std::size_t detailed_count = all_in_detail);

/// Takes the overlays that do not fit out of `later`, and lists them. Unless `earlier` has overlays
/// of its own or is the same bake, it gets those of the rest that fit it.
std::vector<OverlayBreak> settle_overlays(BakedSource& earlier, BakedSource& later);

void print_json(const Difference& difference);

/// Long lists are cut short unless `shows_all`.
void print_report(const Difference& difference, bool as_markdown, bool shows_all);

/// Where a named object is.
struct Sighting {
  std::string_view level;
  Position position;
};

/// Where a group of copies is, and what it is of.
struct GroupSighting {
  std::string_view level;
  std::string entry;
  Id prefab;
  std::array<double, 2> corner{};
  double size = 0;  ///< That of its cell.
};

/// The named objects and the groups that only one of the bakes has, and the names that either bake
/// has for all that differs. It lasts as long as the bakes.
struct Turnover {
  std::map<Id, Sighting> added;
  std::map<Id, Sighting> removed;
  std::map<Id, GroupSighting> added_groups;
  std::map<Id, GroupSighting> removed_groups;
  Names names;
};

/// Fills in the objects, prefabs, scenery and landscape of `difference`. `detailed_count` means
/// what it does in `compare_bakes`.
Turnover compare_objects(Bake& before, Bake& after, std::size_t detailed_count,
                         Difference& difference);

/// Lists what some save of one bake would lose if it were restored in the other, sorted.
std::vector<SaveBreak> find_save_breaks(Bake& before, Bake& after, Turnover& turnover);

/// Whether every value that the saved field `before` allows is kept when it is restored into
/// `after`, which must not be an optional. This compares kinds, bounds and lengths, and does not
/// look at what a list, struct, enum or link holds.
bool can_hold(const detail::Spot& before, const detail::Spot& after);

}  // namespace worldbake::cli
