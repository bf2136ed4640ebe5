#pragma once

#include <optional>

#include "baker/bake.hpp"
#include "baker/rebake/partial_rebake.hpp"

namespace worldbake::baker {

/// One run through the stages, and all that it made.
struct Pass {
  explicit Pass(bool warnings_are_errors) : diagnostics(warnings_are_errors) {}

  Diagnostics diagnostics;
  Model model;
  std::optional<Digest> declarations;  ///< As a BakeRecord's.
  std::optional<Destination> destination;
  Totals totals;
};

/// Runs the stages up to, and not including, publishing. `earlier` is what the last bake wrote.
/// With `partial`, the pass is of use only if the verdict is to go on.
PartialRebake::Verdict run_stages(Pass& pass, const Root& root, const BakeOptions& options,
                                  const FileMarks& earlier, PartialRebake* partial,
                                  BakeContext& context);

}  // namespace worldbake::baker
