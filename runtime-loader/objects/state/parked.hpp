#pragma once

#include <cstdint>

#include "formats/saves/save_file.hpp"

namespace worldbake::detail {

/// An object that has moved or been spawned, and is not loaded. Its fields are in the store's
/// blocks. SavedObject says what most of the members mean.
///
/// A destroyed child of a spawned object leaves a record too, a *tombstone*, which tells it from a
/// child that a patch has added.
struct alignas(8) Parked {
  /// Where its baked data is to come from, while it is wanted.
  enum class Route : std::uint8_t { none, from_pages, from_file, with_prefab };

  Id id{};
  Id carrier{};
  Origin origin{};
  Id spawned_with{};
  Placement placement{};
  std::uint32_t level = no_index;  ///< This is unknown only in a bake of format version 1.
  std::uint32_t home = no_index;
  float reach = 0;
  float distance = 0;  ///< From the nearest source, or negative if it was last found unwanted.
  std::uint32_t next_by_id = no_index;
  std::uint32_t next_by_carrier = no_index;
  std::uint8_t happenings = 0;
  std::uint8_t ties = 0;
  bool has_saved_fields = false;  ///< This is set only for a spawned object.
  bool has_failed = false;        ///< It could not be fetched, and has been wanted ever since.
  Route route = Route::none;

  bool is_spawned() const { return static_cast<bool>(origin.prefab); }
  bool is_tombstone() const { return (happenings & happened::destroyed) != 0; }
  bool has_moved() const { return (happenings & happened::moved) != 0; }
  bool has_left_parent() const { return (ties & (tied::adopted | tied::orphaned)) != 0; }

  /// Its id in the pages that it is made from.
  Id baked_id() const { return is_spawned() ? origin.member : id; }
};

}  // namespace worldbake::detail
