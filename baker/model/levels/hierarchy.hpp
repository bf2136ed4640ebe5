#pragma once

#include <functional>
#include <span>

#include "baker/model/levels/split_parents.hpp"
#include "baker/model/objects/object_index.hpp"

namespace worldbake::baker {

/// Points each object that has a `parent` key at its parent in `level`. If there is no such parent,
/// or parents form a cycle, that is reported and the object stays a root.
void find_parents(std::span<PackedObject* const> objects, std::string_view level,
                  const ObjectIndex& index, Diagnostics& diagnostics);

/// Puts each root in the chunk that `chunk_of` gives, and its descendants after it. An object
/// whose parent is split, or is a placeholder, counts as a root.
/// `with_parents` lists at least those of the objects that have one, in the same order.
void place_families(std::span<PackedObject* const> objects,
                    std::span<PackedObject* const> with_parents,
                    const std::function<Chunk&(const PackedObject& root)>& chunk_of,
                    Diagnostics& diagnostics);

DroppedIds list_dropped_ids(std::span<PackedObject* const> objects);

}  // namespace worldbake::baker
