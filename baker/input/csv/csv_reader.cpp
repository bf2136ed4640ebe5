#include "baker/input/csv/csv_reader.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "baker/base/support/limits.hpp"

namespace worldbake::baker {

std::string_view trim_cell(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : {" ", "\t", "\n", "\u00A0", "\u202F", "\u200B"}) {
      text.remove_prefix(text.starts_with(space) ? space.size() : 0);
      text.remove_suffix(text.ends_with(space) ? space.size() : 0);
    }
  }
  return text;
}

bool CsvReader::next() {
  if (place_ >= text_.size()) {
    return false;
  }
  ++row_;
  cells_.clear();
  do {
    CsvCell cell = read_cell();
    if (cells_.size() < limits::table_columns ||
        (cells_.size() == limits::table_columns && !cell.text.empty())) {
      cells_.push_back(std::move(cell));
    }
  } while (place_ < text_.size() && text_[place_++] == delimiter_);
  while (!cells_.empty() && cells_.back().text.empty()) {
    cells_.pop_back();
  }
  return true;
}

CsvCell CsvReader::read_cell() {
  place_ = std::min(text_.find_first_not_of(' ', place_), text_.size());
  const auto offset = static_cast<std::uint32_t>(place_);
  const std::string quoted = text_.substr(place_).starts_with('"') ? read_quoted() : "";
  const std::size_t start = place_;
  while (place_ < text_.size() && text_[place_] != delimiter_ && text_[place_] != '\n') {
    ++place_;
  }
  const std::string_view rest = trim_cell(text_.substr(start, place_ - start));
  // A cell that goes on after its quotes was typed by hand, and the quotes are part of it.
  return {rest.empty() ? quoted : std::string(trim_cell(text_.substr(offset, place_ - offset))),
          offset};
}

std::string CsvReader::read_quoted() {
  const auto start = static_cast<std::uint32_t>(place_);
  std::string text;
  do {
    const std::size_t end = text_.find('"', place_ + 1);
    if (end == std::string_view::npos) {
      unclosed_quote_ = start;
      place_ = text_.size();
      return "\"";
    }
    text += text_.substr(place_ + 1, end - place_);
    place_ = end + 1;
  } while (text_.substr(place_).starts_with('"'));
  text.pop_back();
  return text;
}

std::string name_cell_at(std::string_view text, char delimiter, std::uint32_t offset) {
  std::size_t row = 1;
  std::size_t column = 1;
  for (CsvReader reader(text, delimiter); reader.next();) {
    const auto after = std::ranges::upper_bound(reader.cells(), offset, {}, &CsvCell::offset);
    if (after != reader.cells().begin()) {
      row = reader.row();
      column = static_cast<std::size_t>(after - reader.cells().begin());
    } else if (!reader.cells().empty()) {
      break;
    }
  }
  std::string letters;
  for (; column > 0; column = (column - 1) / 26) {
    letters.insert(letters.begin(), static_cast<char>('A' + (column - 1) % 26));
  }
  return fmt::format("cell {}{}", letters, row);
}

}  // namespace worldbake::baker
