#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "baker/model/levels/level.hpp"
#include "baker/model/sections/sections.hpp"

namespace worldbake::baker {

/// The keys of a layer, with those of the applied profiles laid over them.
///
/// A profile only tunes a layer. It cannot give it cells, a switch or something to stand in for, so
/// a key is passed over for a layer that lacks what the key tunes.
class LayerKeys {
 public:
  /// `own` is the layer's declaration. The layer `main` may have none.
  LayerKeys(std::optional<Node> own, std::string_view level, std::string_view layer,
            const Profiles& profiles);

  std::optional<Node> find(std::string_view key) const;

 private:
  std::optional<Node> own_;
  std::vector<Node> changes_;  ///< Later ones win.
};

/// The body of a layer, if the level declares it.
std::optional<Node> declaration_of_layer(const LevelSections& level, std::string_view name);

/// Checks the `layers` and `scatter` of every profile, applied or not, against the levels.
void check_profile_changes(const Sections& sections, const Levels& levels,
                           Diagnostics& diagnostics);

}  // namespace worldbake::baker
