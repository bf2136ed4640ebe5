#pragma once

#include "baker/input/csv/csv_reader.hpp"
#include "baker/input/csv/number_marks.hpp"
#include "baker/input/tree/tree_writer.hpp"
#include "baker/model/tables/columns.hpp"

namespace worldbake::baker {

/// Writes the cells of one table as the nodes that YAML would have for them.
class CellWriter {
 public:
  CellWriter(TreeWriter& out, char delimiter, Diagnostics& diagnostics)
      : out_(out), marks_(delimiter), diagnostics_(diagnostics) {}

  /// Learns how the table writes numbers. Call this for all its cells before writing any.
  void observe(const CsvCell& cell, const Column& column);

  /// Writes one node. A cell that cannot be read is reported.
  void write(const CsvCell& cell, const Column& column, Location place);

 private:
  void write_item(std::string_view text, Column::Item item, Location place);
  void write_yaml(std::string_view text, Location place);
  void copy(Node node, std::size_t& nodes_left, Location place);

  TreeWriter& out_;
  NumberMarks marks_;
  Diagnostics& diagnostics_;
};

}  // namespace worldbake::baker
