#pragma once

#include <optional>
#include <string>

#include "cli/baked/baked_folder.hpp"

namespace worldbake::cli {

/// Which objects to show. A name that the world does not have is a BadInput.
struct DumpFilter {
  std::optional<std::string> level;
  std::optional<std::string> chunk;
  std::optional<std::string> id;
  std::optional<std::string> type;
};

/// Prints the objects that pass the filter, their chunks, and the resources that those use.
void dump_world(BakedFolder& folder, const DumpFilter& filter);

}  // namespace worldbake::cli
