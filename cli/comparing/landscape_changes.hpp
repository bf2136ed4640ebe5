#pragma once

#include <map>
#include <string>

#include "cli/baked/landscape.hpp"
#include "cli/comparing/difference.hpp"

namespace worldbake::cli {

/// The pieces of a landscape in those chunks of one level that differ between two bakes. Their
/// pages must stay in memory for as long as this lives.
class LandscapeSide {
 public:
  /// `hash` is that of all that the object is.
  void add(const Object& object, const LandscapePiece& piece, std::string_view chunk,
           std::uint64_t hash);

  /// Adds to `difference` what has changed since `before`, and to `turnover` the groups of copies
  /// that only one side has.
  void compare_with(const LandscapeSide& before, std::string_view level, Difference& difference,
                    Turnover& turnover) const;

 private:
  /// What one entry has in one chunk.
  struct Share {
    std::uint64_t hash = 0;
    std::uint64_t copy_count = 0;

    std::string text() const;
  };

  struct Group {
    LandscapePiece piece;
    Id prefab;
  };

  std::uint64_t count_copies_missing_from(const LandscapeSide& other) const;
  void list_groups_missing_from(const LandscapeSide& other, std::string_view level,
                                std::map<Id, GroupSighting>& sightings) const;

  /// The keys are an entry, as `forest (scatter)`, and a chunk.
  std::map<std::string, std::map<std::string_view, Share>> shares_;
  std::map<Id, Group> groups_;
};

}  // namespace worldbake::cli
