#pragma once

// What a profile leaves out is built, indexed and put in its chunk like anything else, and only
// then taken out. So every profile finds the same mistakes in it, and a ref means the same object
// in each: it can never pass over one that is left out, and find another of that name.

#include <span>
#include <string>
#include <vector>

#include "baker/model/levels/level.hpp"

namespace worldbake::baker {

/// Takes the objects that have a tag which is left out, and all their descendants, out of their
/// chunks, and gives them. They are in no chunk afterwards.
std::vector<PackedObject*> take_out_tagged(std::span<PackedObject* const> objects);

/// Reports that something names an object which is left out. `naming` starts the message, as in
/// "Door.key refers to 'key'".
void report_left_out(Location place, const std::string& naming, const PackedObject& target,
                     Diagnostics& diagnostics);

/// The same for a prefab.
void report_left_out(Location place, const std::string& naming, const Prefab& target,
                     Diagnostics& diagnostics);

}  // namespace worldbake::baker
