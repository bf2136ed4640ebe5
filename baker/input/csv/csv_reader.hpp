#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace worldbake::baker {

struct CsvCell {
  std::string text;  ///< Spaces around it are left out, unless they are inside its quotes.
  std::uint32_t offset = 0;
};

/// Splits text into rows and cells, as RFC 4180 describes and as leniently as spreadsheets do. The
/// libraries for this do not tell where a cell is, which messages need.
class CsvReader {
 public:
  /// `text` has LF line ends, and must outlive the reader.
  CsvReader(std::string_view text, char delimiter) : text_(text), delimiter_(delimiter) {}

  /// Reads the next row, or gives false at the end. Empty cells at the end of the row are left out,
  /// and so are all but the first of those past the limit on columns.
  bool next();

  const std::vector<CsvCell>& cells() const { return cells_; }

  /// The number of the row that was read last, from 1.
  std::size_t row() const { return row_; }

  /// Where a quote was opened that the text never closes, once that row has been read.
  std::optional<std::uint32_t> unclosed_quote() const { return unclosed_quote_; }

 private:
  CsvCell read_cell();
  std::string read_quoted();

  std::string_view text_;
  char delimiter_;
  std::size_t place_ = 0;
  std::size_t row_ = 0;
  std::vector<CsvCell> cells_;
  std::optional<std::uint32_t> unclosed_quote_;
};

/// `text` without the white space at its ends, which includes no-break spaces.
std::string_view trim_cell(std::string_view text);

/// The cell at an offset as a spreadsheet names it, such as `cell C3`.
std::string name_cell_at(std::string_view text, char delimiter, std::uint32_t offset);

}  // namespace worldbake::baker
