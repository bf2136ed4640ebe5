#pragma once

// What the baker offers the command line. Mistakes in the sources come back in a Report, and a
// failure of the machine is thrown as a system::Failure.

#include <memory>
#include <string>
#include <vector>

#include "baker/base/diagnostics/message.hpp"
#include "baker/context/options.hpp"

namespace worldbake::baker {

/// Memory that a bake has finished with. It holds no file or lock, and freeing it can take a tenth
/// of a quick rebake's time, which a process that is about to end can save.
using Leftovers = std::vector<std::shared_ptr<const void>>;

struct BakeResult {
  Report report;
  std::string world;
  Totals totals;
  /// Why each piece of work was done, if the options asked for that.
  std::vector<std::string> explanation;
  std::shared_ptr<Inputs> inputs;
  std::vector<std::string> profiles{};  ///< The names of all that the world declares, in order.
  std::optional<RemoteCounts> remote{};
  Leftovers leftovers{};  ///< Only a bake with an output folder leaves any.
};

/// Bakes a world. If the report has failed, the output folder is as it was. Otherwise the folder
/// holds what a bake with no cache would write.
BakeResult bake(const SourceOptions& source, const BakeOptions& options);

/// Bakes with other cookers than the built-in ones. Cache keys do not tell cookers apart, so each
/// set of cookers needs a cache of its own.
BakeResult bake(const SourceOptions& source, const BakeOptions& options, CookerLookup cookers);

}  // namespace worldbake::baker
