#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "baker/input/csv/csv_reader.hpp"
#include "baker/model/tables/columns.hpp"

namespace worldbake::baker {

/// The row of a table that names its columns.
struct TableHeader {
  char delimiter = ',';
  std::size_t row = 0;
  std::vector<CsvCell> names;
};

/// Finds the header, and with it the delimiter, by looking for the names of columns. Any rows above
/// it are a title. It gives nothing if none of the first rows has such a name.
std::optional<TableHeader> find_header(std::string_view text, const ColumnFinder& columns);

}  // namespace worldbake::baker
