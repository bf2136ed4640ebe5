#pragma once

#include "baker/base/support/digest.hpp"

namespace worldbake::baker {

/// Stands for the baker's version, its own source code, and the versions of the libraries whose
/// output it keeps. Builds with the same identity bake the same bytes.
Digest tool_identity();

}  // namespace worldbake::baker
