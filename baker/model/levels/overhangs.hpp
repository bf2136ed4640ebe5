// A cell's chunk is wanted within `load_distance` of the cell. That is not enough for an object
// that reaches further out, such as a long bridge, or a child that stands far from its parent: it
// would unload under the player. Each such object is an *overhang*, around which the chunk is
// wanted too.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "baker/base/support/members.hpp"
#include "baker/model/objects/object.hpp"

namespace worldbake::baker {

struct Chunk;

/// A circle on the ground that holds the bounding spheres of one or more far-reaching objects.
struct Overhang {
  GroundPoint centre{};
  double radius = 0;
  /// The id of the largest of the objects, or zero if that one is scenery.
  std::uint64_t object = 0;
  std::uint32_t object_count = 1;

  static auto members(auto& self) { return tie_members<4>(self); }
};

/// Appends an overhang for each of a chunk's placed objects that is one. Only a cell has any.
void find_overhangs(const Chunk& chunk, std::span<Object* const> objects, Up up,
                    std::vector<Overhang>& all);

/// Overhangs stay in a game's memory, so this joins neighbours until there are at most
/// `limits::overhangs`.
std::vector<Overhang> join_overhangs(const Chunk& chunk, std::vector<Overhang> all);

}  // namespace worldbake::baker
