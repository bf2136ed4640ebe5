#pragma once

#include "cli/baked/baked_folder.hpp"
#include "cli/printing/json_writer.hpp"

namespace worldbake::cli {

/// Writes a level's key `landscape`, which has a picture of the heights of each terrain, and one of
/// how densely the copies of each entry stand.
void write_landscape(JsonWriter& json, BakedFolder& folder, const BakedLevel& level);

}  // namespace worldbake::cli
