#pragma once

#include "cli/baked/baked_folder.hpp"
#include "cli/printing/json_writer.hpp"

namespace worldbake::cli {

/// Writes the keys `pools`, `chunks`, `resources`, `layers`, `regions` and `overhangs` of a level.
/// Its prefabs follow its chunks.
void write_directory(JsonWriter& json, BakedFolder& folder, const BakedLevel& level);

template <class Numbers>
void write_numbers(JsonWriter& json, const Numbers& numbers) {
  json.begin_array();
  for (const auto number : numbers) {
    json.number(static_cast<double>(number));
  }
  json.end_array();
}

}  // namespace worldbake::cli
