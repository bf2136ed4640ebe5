#pragma once

#include "cli/baked/names.hpp"
#include "cli/printing/json_writer.hpp"
#include "worldbake/resource.hpp"

namespace worldbake::cli {

/// Writes into an open JSON object what a resource holds that is too much for its facts: all of a
/// material, a mesh's materials, morph targets and levels of detail, a skeleton's nodes, what a
/// clip moves, and a sound's loops. The resource must have passed its view's checks.
void write_resource_details(JsonWriter& json, const Resource& resource, const Names& names);

}  // namespace worldbake::cli
