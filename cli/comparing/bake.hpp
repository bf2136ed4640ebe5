#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "cli/baked/objects_file.hpp"
#include "formats/saves/part_layout.hpp"

namespace worldbake::cli {

/// One of the two baked folders of a comparison.
struct Bake {
  explicit Bake(const std::string& path);

  const detail::SchemaView& schema() const { return folder.manifest().schema; }

  /// The size of each file but the manifest, by name.
  std::map<std::string, std::uint64_t> file_sizes();

  /// The peak memory that `budget` reports.
  std::uint64_t peak_bytes() { return folder.reader().buffer_size(); }

  BakedFolder folder;
  ObjectsFile objects;
  std::vector<detail::PartLayout::Measure> measures;
  detail::PartLayout layout;
};

}  // namespace worldbake::cli
