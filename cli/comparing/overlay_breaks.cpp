#include <algorithm>

#include "cli/comparing/difference.hpp"

namespace worldbake::cli {
namespace {

/// Takes out each overlay that a game would have to go on without.
std::vector<OverlayBreak> drop_misfits(BakedSource& source) {
  std::vector<OverlayBreak> breaks;
  for (bool all_fit = false; !all_fit;) {
    try {
      const SourceFiles files(source);
      all_fit = true;
    } catch (const OverlayMisfit& misfit) {
      breaks.push_back({misfit.path(), misfit.reason});
      source.overlays.erase(source.overlays.begin() + static_cast<std::ptrdiff_t>(misfit.index));
    }
  }
  return breaks;
}

}  // namespace

std::vector<OverlayBreak> settle_overlays(BakedSource& earlier, BakedSource& later) {
  if (later.overlays.empty()) {
    return {};
  }
  std::vector<OverlayBreak> breaks = drop_misfits(later);
  if (earlier.overlays.empty() &&
      BakedFolder(earlier).identity() != BakedFolder(later.without_overlays()).identity()) {
    earlier.overlays = later.overlays;
    drop_misfits(earlier);
  }
  return breaks;
}

}  // namespace worldbake::cli
