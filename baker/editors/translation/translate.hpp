#pragma once

#include <deque>
#include <span>
#include <vector>

#include "baker/base/support/workers.hpp"
#include "baker/editors/reading/context.hpp"
#include "baker/model/sections/sections.hpp"

namespace worldbake::baker::editors {

/// Adds to `trees` documents in the world format that say what the levels of each file hold, and
/// that declare the types which they need beyond those in `declared`.
void translate(std::span<const std::vector<EditorLevel>> files, const Sections& declared, Up up,
               const Context& context, const Workers& workers, std::deque<Tree>& trees);

}  // namespace worldbake::baker::editors
