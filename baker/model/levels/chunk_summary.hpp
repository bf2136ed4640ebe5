#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <tsl/robin_map.h>

#include "baker/base/support/members.hpp"
#include "baker/model/levels/earlier_ids.hpp"
#include "baker/model/levels/overhangs.hpp"
#include "baker/model/levels/travel_needs.hpp"

namespace worldbake::baker {

/// A chunk's objects that have one type and the same components with saved fields.
struct TypeGroup {
  std::uint32_t type = 0;  ///< This and each of the components is a `Type::number`.
  std::vector<std::uint32_t> saved_components;
  std::uint32_t scenery_count = 0;
  std::vector<std::uint64_t> ids;  ///< These are sorted.

  static auto members(auto& self) { return tie_members<4>(self); }
};

/// All that a level's file and the manifest need to know about a chunk's objects. The bake record
/// keeps it, so that a partial rebake need not build the objects of unchanged chunks.
struct ChunkSummary {
  std::vector<TypeGroup> groups;  ///< The groups are sorted by their types' names.
  Vector least{};                 ///< The corners of a box around the objects' bounding spheres.
  Vector most{};
  Vector lowest{};  ///< The same around their positions.
  Vector highest{};
  /// The usual distance between objects. It is zero if there are too few objects to tell.
  double usual_gap = 0;
  std::vector<Overhang> overhangs;
  std::vector<EarlierId> earlier_ids;
  TravelNeeds travel;

  /// The objects' ids, group by group.
  std::vector<std::uint64_t> ids() const;

  std::uint32_t named_count() const;
  std::uint32_t object_count() const;

  static auto members(auto& self) { return tie_members<9>(self); }
};

/// Whether a struct has a saved field, in itself or in a struct that it holds in place. `known`
/// remembers the answers.
bool has_saved_fields(const Type& type, tsl::robin_pg_map<const Type*, bool>& known);

}  // namespace worldbake::baker
