#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cli/baked/file_reader.hpp"
#include "cli/printing/summary.hpp"
#include "formats/file/level_records.hpp"
#include "worldbake/resource.hpp"
#include "worldbake/result.hpp"

namespace worldbake::cli {

/// A cooked resource's format, and its dimensions or counts. A raw resource has no facts.
struct ResourceFacts {
  std::vector<std::pair<std::string, Cell>> values;  ///< Each value is paired with its key in JSON.
  std::string text;                                  ///< For people.
  std::vector<std::pair<Id, ResourceKind>> needs{};  ///< The resources that load with this one.

  /// The value for a key, or null if there is none.
  Cell find(std::string_view key) const;
};

/// Checks a resource as a game's view of it does, and gives its facts.
Result<ResourceFacts> facts_of(const Resource& resource);

/// The same for the bytes of a resource in `file`. A failure is a BadInput.
ResourceFacts checked_facts_of(const Resource& resource, FileReader& reader,
                               const detail::FileName& file);

/// Decodes a resource that is in `file`, and checks it as a game's view of it does. Any failure is
/// a BadInput.
ResourceFacts read_resource_facts(FileReader& reader, const detail::FileName& file,
                                  const detail::ResourceRecord& resource);

/// Reads the facts of a resource that a level lists. A raw resource is not read.
ResourceFacts read_resource_facts(FileReader& reader, const detail::ResourceRecord& resource);

}  // namespace worldbake::cli
