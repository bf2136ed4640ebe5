#pragma once

#include <cstddef>
#include <functional>
#include <string_view>
#include <vector>

#include "baker/base/support/memory_pool.hpp"
#include "baker/model/resources/resource_table.hpp"

namespace worldbake::baker {

/// Resources of one kind from one file, which is read once for them all.
struct CookingJob {
  std::vector<const Resource*> resources;
  Location place;  ///< Where to report that the file cannot be read.
};

/// Takes a resource's cooked bytes, which last as long as the call.
using CookedSink = std::function<void(const Resource&, std::string_view bytes)>;

/// Turns resources into the bytes that a game uses. Those that cannot be cooked are reported.
///
/// The bytes depend only on a resource's kind, path and options and on the files that are read, all
/// of which are read through `folder`.
void cook(const CookingJob& job, const SourceFolder& folder, MemoryLease& memory,
          const CookedSink& sink, Diagnostics& diagnostics);

}  // namespace worldbake::baker
