#pragma once

#include <optional>
#include <string>

#include "baker/cooking/memory_pool.hpp"
#include "baker/resources/resource_table.hpp"

namespace worldbake::baker {

/// Turns resources into the bytes that a game uses. One thread at a time.
///
/// The bytes depend only on a resource's kind and options and on the files that are read, all of
/// which are read through the SourceFolder.
class Cook {
 public:
  Cook(const SourceFolder& folder, Diagnostics& diagnostics)
      : folder_(folder), diagnostics_(diagnostics) {}

  /// Nothing if its file is at fault, which is reported.
  std::optional<std::string> cook(const Resource& resource, MemoryLease& memory);

 private:
  std::optional<std::string> cook_or_throw(const Resource& resource, MemoryLease& memory);

  const SourceFolder& folder_;
  Diagnostics& diagnostics_;
};

}  // namespace worldbake::baker
