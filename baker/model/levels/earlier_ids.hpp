#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "baker/base/diagnostics/diagnostics.hpp"
#include "baker/base/support/members.hpp"
#include "baker/model/objects/packed_object.hpp"

namespace worldbake::baker {

/// An id under which a save may know an object.
struct EarlierId {
  std::uint64_t earlier = 0;
  /// The id follows from an ancestor's `was`, and no `was` spells it out.
  bool is_inherited = false;
  std::uint64_t present = 0;
  bool is_fingerprint = false;  ///< New saves use the earlier id too.

  // NOLINTNEXTLINE(*-use-nullptr, *-implicit-bool-conversion)
  std::strong_ordering operator<=>(const EarlierId&) const = default;

  static auto members(auto& self) { return tie_members<4>(self); }
};

/// The earlier ids of a chunk's objects. They include those that follow from the earlier names of
/// the objects' level.
std::vector<EarlierId> list_earlier_ids(std::span<PackedObject* const> objects,
                                        std::span<const Mention> earlier_levels,
                                        Diagnostics& diagnostics);

}  // namespace worldbake::baker
