#pragma once

#include "tests/support/scratch_folder.hpp"

namespace worldbake::test {

/// Writes `world/`, in the shape of a map of Space Station 14: 12,000 named objects on a grid in 16
/// cells, 1,400 prefabs in deep families, and 600 kinds of component. An object has about 15
/// components, and one in six overrides one of them.
void write_station(const ScratchFolder& folder);

}  // namespace worldbake::test
