#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "baker/base/diagnostics/diagnostics.hpp"
#include "baker/editors/content/content.hpp"
#include "baker/editors/content/inferred_types.hpp"

namespace worldbake::baker::editors {

/// All that a Tiled map gives to a bake besides its objects. With this from the last bake, a
/// partial rebake need not read a map that has not changed.
///
/// It holds only while all else that the map's reading depends on is the same too: the YAML's
/// declarations, and the worlds, tilesets, templates, projects and sizes of images. The rebake sees
/// to that.
struct MapSummary {
  std::vector<std::string> files;  ///< The world paths of its places. The first is the map's own.
  std::uint32_t root_offset = 0;
  StoredClasses classes;
  std::vector<WarningAt<StoredPlace>> warnings;
  std::vector<WarningAt<StoredPlace>> warnings_once;  ///< Those that are given once for each file.
  std::map<std::string, Corners> regions;  ///< By the name of each world that has the map.
  ShownPlaces shown{};  ///< The places in the map itself that the last bake's messages showed.

  static auto members(auto& self) { return tie_members<7>(self); }
};

/// The same for an LDtk project or a glTF scene that drew no message. It has no places, so a rebake
/// in which any message needs one starts again.
struct LevelsSummary {
  std::vector<std::string> parts;        ///< The world paths of its level files or its buffers.
  std::vector<std::string> level_names;  ///< These are as they were before `include` renamed them.
  StoredClasses classes;
  std::string outline;  ///< A tape of its documents, with no objects.

  static auto members(auto& self) { return tie_members<4>(self); }
};

/// The files that need not be read, by their world paths.
using SkippedMaps = std::map<std::string, const MapSummary*, std::less<>>;

struct SkippedFiles {
  SkippedMaps maps;
  std::map<std::string, const LevelsSummary*, std::less<>> levels;
};

}  // namespace worldbake::baker::editors
