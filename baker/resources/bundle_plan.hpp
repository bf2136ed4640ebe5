#pragma once

// Decides which file each resource goes into. A large resource has a file of its own. Small ones go
// with their neighbours by name into *bundles*, and equal bytes are stored once.
//
// Files are named by their content, so players download a whole bundle again when any of it
// changes. Bundles are therefore small, and depend on nothing but names and sizes: not on who uses
// them.

#include <optional>
#include <utility>
#include <vector>

#include "baker/destination/destination.hpp"
#include "baker/model/levels/level.hpp"
#include "baker/resources/resource_cooker.hpp"
#include "formats/file/level_records.hpp"

namespace worldbake::baker {

/// One resource in a bundle, and the record of its compressed bytes.
struct BundleEntry {
  const Resource* resource = nullptr;
  detail::BlobRecord blob;
};

/// A bundle's file, and the record of each resource in it, in order.
using StoredBundle = std::pair<FileMark, std::vector<detail::ResourceRecord>>;

/// What goes into one resource file.
struct Bundle {
  /// The entries of each inner list have the same bytes, which are stored once.
  std::vector<std::vector<BundleEntry>> contents;
  Digest key{};                          ///< Under which the cache remembers `stored`.
  std::optional<StoredBundle> stored{};  ///< Set if the output folder has the file already.
};

struct CookedResources {
  std::vector<const Resource*> used;
  std::vector<Bundle> bundles;  ///< There are no bundles after an error, or in a shard.
};

/// Cooks every resource that a level uses, and shares them out among bundles. Afterwards `cooker`
/// has the bytes for each bundle that is not stored yet.
CookedResources cook_resources(const Levels& levels, ResourceCooker& cooker,
                               const Destination& destination, BakeContext& context,
                               const Diagnostics& diagnostics);

}  // namespace worldbake::baker
