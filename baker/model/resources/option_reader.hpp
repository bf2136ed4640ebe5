#pragma once

#include <optional>

#include "baker/cooking/common/cook_options.hpp"
#include "baker/input/tree/node_reader.hpp"
#include "worldbake/values/links.hpp"

namespace worldbake::baker {

/// Reads the options in a resource's declaration. Nothing if it has a key that its kind does not
/// take, which is reported.
std::optional<CookOptions> read_cook_options(Node body, std::optional<ResourceKind> kind,
                                             const NodeReader& reader);

}  // namespace worldbake::baker
