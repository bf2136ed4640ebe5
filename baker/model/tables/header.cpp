#include "baker/model/tables/header.hpp"

#include <algorithm>
#include <tuple>

#include "baker/base/support/limits.hpp"

namespace worldbake::baker {

// A title may happen to be the name of one column, so the first row that names two is preferred. A
// table of one column fits every delimiter, and is then read with the one that cuts least.
std::optional<TableHeader> find_header(std::string_view text, const ColumnFinder& columns) {
  std::optional<TableHeader> best;
  std::tuple<std::ptrdiff_t, std::size_t, std::ptrdiff_t> best_rank;
  const auto is_known = [&](const CsvCell& cell) {
    return !cell.text.empty() && columns.find(cell.text, nullptr);
  };
  for (const char delimiter : {'\t', ';', ','}) {
    CsvReader reader(text, delimiter);
    while (reader.row() <= limits::title_rows && reader.next()) {
      const std::ptrdiff_t known = std::ranges::count_if(reader.cells(), is_known);
      const std::tuple rank(std::min<std::ptrdiff_t>(known, 2), SIZE_MAX - reader.row(), known);
      if (known > 0 && rank > best_rank) {
        best = {delimiter, reader.row(), reader.cells()};
        best_rank = rank;
      }
      if (known >= 2) {
        break;
      }
    }
  }
  return best;
}

}  // namespace worldbake::baker
