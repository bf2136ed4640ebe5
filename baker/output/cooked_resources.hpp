#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "baker/cooking/memory_pool.hpp"
#include "baker/output/compressor.hpp"
#include "baker/output/spool.hpp"
#include "baker/resources/resource_table.hpp"
#include "baker/support/workers.hpp"

namespace worldbake::baker {

/// A resource that is cooked and compressed, and waits in a spool for its file.
struct CookedResource {
  const Resource* resource = nullptr;
  detail::BlobRecord record;
  std::size_t spooled = 0;
};

/// What all the threads that cook share.
struct Kitchen {
  const SourceFolder& folder;
  const Workers& workers;
  std::span<Compressor> compressors;  ///< One for each worker.
  Diagnostics& diagnostics;
  MemoryPool memory{std::uint64_t{512} << 20U};
  Spool spool{std::uint64_t{64} << 20U};
};

/// Cooks in parallel, and gives the results in the order of `resources`. Those that have the same
/// kind, file and options are cooked once. After an error, the results are of no use.
std::vector<CookedResource> cook_resources(std::span<const Resource* const> resources,
                                           Kitchen& kitchen);

}  // namespace worldbake::baker
