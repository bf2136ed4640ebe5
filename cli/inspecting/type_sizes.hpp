#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "cli/baked/names.hpp"
#include "cli/printing/summary.hpp"
#include "worldbake/detail/schema_records.hpp"

namespace worldbake::cli {

/// Adds up where the decoded bytes of pages go, so that the rows sum to the pages' size.
class TypeSizes {
 public:
  /// The page's tables must have been checked.
  void add(const detail::PageHeader& page, const Names& names);

  /// Counts the bytes that an own part lacks.
  void add_shared(std::uint64_t bytes) { shares_["(shared values)"].bytes += bytes; }

  /// The largest rows come first.
  Table table() const;

 private:
  struct Share {
    std::uint64_t objects = 0;
    std::uint64_t bytes = 0;
  };

  std::map<std::string, Share> shares_;
};

/// The names of a schema's types.
Names type_names(const detail::SchemaView& schema);

}  // namespace worldbake::cli
