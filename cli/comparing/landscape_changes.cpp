#include "cli/comparing/landscape_changes.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "runtime-loader/landscape/fields.hpp"

namespace worldbake::cli {
namespace {

std::vector<std::uint64_t> sorted_numbers(const detail::PackedCopies& copies) {
  std::vector<std::uint64_t> numbers(copies.header().count);
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    numbers[index] = copies.number(index);
  }
  std::ranges::sort(numbers);
  return numbers;
}

}  // namespace

std::string LandscapeSide::Share::text() const {
  return fmt::format("{}hash {:08x}",
                     copy_count != 0 ? "count " + baker::counted(copy_count, "") + ", " : "",
                     hash >> 32U);
}

void LandscapeSide::add(const Object& object, const LandscapePiece& piece, std::string_view chunk,
                        std::uint64_t hash) {
  Share& share = shares_[fmt::format("{} ({})", piece.name, name_of(piece.source))][chunk];
  share.hash += hash;
  share.copy_count += piece.copy_count();
  if (piece.copies && piece.source != LandscapePiece::Source::stand_in) {
    groups_.emplace(Id{object["group"].as_uint().value_or(0)},
                    Group{piece, id_of("", detail::text_in(object["prefab"]))});
  }
}

std::uint64_t LandscapeSide::count_copies_missing_from(const LandscapeSide& other) const {
  std::uint64_t count = 0;
  for (const auto& [id, group] : groups_) {
    std::vector<std::uint64_t> kept;
    if (const auto same = other.groups_.find(id); same != other.groups_.end()) {
      std::ranges::set_intersection(sorted_numbers(*group.piece.copies),
                                    sorted_numbers(*same->second.piece.copies),
                                    std::back_inserter(kept));
    }
    count += group.piece.copy_count() - kept.size();
  }
  return count;
}

void LandscapeSide::list_groups_missing_from(const LandscapeSide& other, std::string_view level,
                                             std::map<Id, GroupSighting>& sightings) const {
  for (const auto& [id, group] : groups_) {
    const detail::CopiesHeader& header = group.piece.copies->header();
    if (!other.groups_.contains(id)) {
      sightings[id] = {level, std::string(group.piece.name), group.prefab, header.corner,
                       header.step * detail::steps_in_cell};
    }
  }
}

void LandscapeSide::compare_with(const LandscapeSide& before, std::string_view level,
                                 Difference& difference, Turnover& turnover) const {
  std::map<std::string_view, std::map<std::string_view, ValueChange>> entries;
  for (const LandscapeSide* side : {&before, this}) {
    for (const auto& [name, shares] : side->shares_) {
      for (const auto& [chunk, share] : shares) {
        ValueChange& change = entries[name][chunk];
        change.path = chunk;
        (side == this ? change.after : change.before) = share.text();
      }
    }
  }
  for (auto& [name, chunks] : entries) {
    Changed changed{fmt::format("{}:{}", level, name)};
    for (auto& [chunk, change] : chunks) {
      if (change.before != change.after) {
        changed.values.push_back(std::move(change));
      }
    }
    if (!changed.values.empty()) {
      difference.landscape.changed.push_back(std::move(changed));
    }
  }
  difference.copies_added += count_copies_missing_from(before);
  difference.copies_removed += before.count_copies_missing_from(*this);
  list_groups_missing_from(before, level, turnover.added_groups);
  before.list_groups_missing_from(*this, level, turnover.removed_groups);
}

}  // namespace worldbake::cli
