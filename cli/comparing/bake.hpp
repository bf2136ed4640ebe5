#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/baked/objects_file.hpp"
#include "runtime-loader/objects/saves/save_mapper.hpp"

namespace worldbake::cli {

/// The index of each named object's type, by the object's id.
using NamedTypes = tsl::robin_map<std::uint64_t, std::uint32_t>;

/// One of the two bakes of a comparison.
struct Bake {
  explicit Bake(const BakedSource& source);

  const detail::SchemaView& schema() const { return folder.manifest().schema; }

  /// The peak memory that `budget` reports.
  std::uint64_t peak_bytes() { return folder.reader().buffer_size(); }

  /// The index of the type that has, or once had, the name with this hash, or `no_index`.
  std::uint32_t find_type(std::uint64_t name_hash) const;

  /// Lists the named objects once, and keeps the list.
  const NamedTypes& named_types();

  detail::SaveMapper save_mapper() const {
    return {folder.manifest(), objects.figures, objects.rules, homes, layout};
  }

  BakedFolder folder;
  ObjectsFile objects;
  std::vector<detail::PartLayout::Measure> measures;
  detail::PartLayout layout;
  std::vector<std::uint32_t> home_table;
  detail::HomeIndex homes;

 private:
  std::optional<NamedTypes> named_types_;
};

}  // namespace worldbake::cli
