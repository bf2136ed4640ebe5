#include "baker/model/tables/cell_writer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/ascii.hpp"
#include "baker/input/yaml/yaml_reader.hpp"

namespace worldbake::baker {
namespace {

/// Splits a cell at its semicolons and line breaks, or if it has none at its commas. Numbers are
/// also split at spaces, and not at decimal commas.
std::vector<std::string_view> items_in(std::string_view text, bool are_numbers,
                                       bool has_decimal_commas) {
  const bool has_semicolons = text.find_first_of(";\n") != std::string_view::npos;
  const auto ends_item = [&](std::size_t place) {
    const char mark = text[place];
    const bool is_decimal =
        are_numbers && has_decimal_commas && place + 1 < text.size() && is_digit(text[place + 1]);
    return has_semicolons ? mark == ';' || mark == '\n'
                          : (mark == ',' && !is_decimal) || (mark == ' ' && are_numbers);
  };
  std::vector<std::string_view> items;
  for (std::size_t start = 0, end = 0; end <= text.size(); ++end) {
    if (end == text.size() || ends_item(end)) {
      items.push_back(trim_cell(text.substr(start, end - start)));
      start = end + 1;
    }
  }
  std::erase(items, "");
  return items;
}

}  // namespace

// A comma in a list says nothing about the decimal mark, but a point does.
void CellWriter::observe(const CsvCell& cell, const Column& column) {
  if (column.holds_numbers() && column.shape == Column::Shape::single) {
    marks_.observe(trim_cell(cell.text));
  } else if (column.holds_numbers()) {
    for (const std::string_view item : items_in(cell.text, true, false)) {
      marks_.observe(item);
    }
  }
}

void CellWriter::write(const CsvCell& cell, const Column& column, Location place) {
  const std::string_view text = trim_cell(cell.text);
  out_.at(place);
  if (column.shape == Column::Shape::single) {
    return write_item(column.item == Column::Item::text ? cell.text : text, column.item, place);
  }
  if (text.starts_with('[') || text.starts_with('{') || text == "null") {
    return write_yaml(text, place);
  }
  const std::vector<std::string_view> items =
      items_in(text, column.holds_numbers(), marks_.has_decimal_commas());
  if (column.shape == Column::Shape::mapping ||
      (column.shape == Column::Shape::single_or_list && items.size() == 1)) {
    return write_item(text, column.item, place);
  }
  out_.sequence([&] {
    for (const std::string_view item : items) {
      write_item(item, column.item, place);
    }
  });
}

void CellWriter::write_item(std::string_view text, Column::Item item, Location place) {
  if (item != Column::Item::text && text == "null") {
    out_.null();
  } else if (item == Column::Item::boolean && (text == "0" || text == "1")) {
    out_.scalar(text == "1" ? "true" : "false");
  } else if (item == Column::Item::integer || item == Column::Item::real) {
    const std::optional<std::string> number = marks_.plain(text, item == Column::Item::integer);
    std::string digits(text);
    std::erase_if(digits, [](char c) { return c == '.' || c == ','; });
    if (!number) {
      diagnostics_.error(place,
                         fmt::format("{} could be {} or have three decimals; write it with no "
                                     "mark between thousands, or with another number of decimals",
                                     quote(text), digits));
    }
    out_.scalar(number.value_or(digits));
  } else {
    out_.scalar(text);
  }
}

void CellWriter::write_yaml(std::string_view text, Location place) {
  Tree tree;
  tree.file.text = text;
  Diagnostics own;
  if (!read_yaml(tree, own) || own.failed() || tree.documents.size() != 1) {
    throw Damage{place, "this cell starts as YAML does, but is not one YAML value" +
                            (own.failed() ? ": " + own.report().messages.front().text : "")};
  }
  std::size_t nodes_left = text.size();
  copy(Node(tree, tree.documents.front()), nodes_left, place);
}

// Only aliases can give a cell more nodes than it has bytes.
void CellWriter::copy(Node node, std::size_t& nodes_left, Location place) {
  if (nodes_left-- == 0 || node.replaces()) {
    throw Damage{place, "the YAML in a cell cannot have aliases or tags"};
  }
  if (node.is_null() || node.is_scalar()) {
    node.is_null() ? out_.null() : void(out_.scalar(node.text()));
    return;
  }
  out_.begin(node.kind());
  for (const Node item : node.items()) {
    copy(item, nodes_left, place);
  }
  for (const auto [key, value] : node.entries()) {
    out_.key(key.text());
    copy(value, nodes_left, place);
  }
  out_.end();
}

}  // namespace worldbake::baker
