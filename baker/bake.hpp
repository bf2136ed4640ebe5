#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "baker/diagnostics/message.hpp"
#include "baker/support/workers.hpp"

// What the baker offers the command line. Mistakes in the sources come back in a Report; a failure
// of the machine is thrown as a system::Failure.
namespace worldbake::baker {

struct SourceOptions {
  std::string source;  ///< A root file, or a folder that holds `world.yaml`.
  Workers workers;
  bool warnings_are_errors = false;
};

struct BakeOptions {
  std::optional<std::string> output;  ///< With none, every check is made and nothing is written.
  int compression = 3;
  bool strip_names = false;
};

struct Totals {
  std::uint64_t objects = 0;
  std::uint64_t chunks = 0;
  std::uint64_t resources = 0;
  std::uint64_t stored_bytes = 0;
  std::uint64_t peak_bytes = 0;     ///< The buffer that the loader needs.
  std::uint64_t objects_bytes = 0;  ///< What the object layer adds to that.
  std::uint64_t sources_parsed = 0;
  std::uint64_t chunks_built = 0;
  std::uint64_t resources_cooked = 0;
};

struct BakeResult {
  Report report;
  std::string world;
  Totals totals;
};

/// If the report has failed, the output folder is as it was.
BakeResult bake(const SourceOptions& source, const BakeOptions& options);

}  // namespace worldbake::baker
