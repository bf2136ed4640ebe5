#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "baker/editors/reading/context.hpp"

namespace worldbake::baker::editors {

/// One map, on its way from its file to documents of the world format. It keeps what the map adds
/// to the bake apart from what other maps add, so that the next bake can take that from a
/// MapSummary.
class MapWork {
 public:
  /// `placement` is the first that has this map.
  MapWork(const Placement& placement, Context& whole);

  /// Null unless the map is skipped. It then has only its id.
  const MapSummary* skipped() const { return skipped_; }

  /// Takes the warnings and the regions of a skipped map from its summary, and adds its classes to
  /// `recalled`.
  void recall(InferredTypes& recalled);

  /// Reports the map's messages to the context that it is a part of. Do that after each step.
  void pass_messages_on();

  /// Nothing if the map has too many warnings to keep. `paths` has all the files that were parsed.
  std::optional<MapSummary> summarise(
      const std::map<const SourceFile*, std::string_view>& paths) const;

  std::string path;  ///< The world path of a Tiled map. An LDtk level has none.
  Diagnostics diagnostics;
  Context context;
  Map map;
  InferredTypes classes;
  std::map<std::string, Corners> regions;  ///< By the name of each world that has the map.

 private:
  Context& whole_;
  const MapSummary* skipped_;
};

/// Whether a summary from the cache, which may be damaged, is safe to recall for that map.
bool is_sound(const MapSummary& summary, std::string_view world_path);

}  // namespace worldbake::baker::editors
