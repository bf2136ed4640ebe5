#include "cli/printing/summary.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "cli/printing/json_writer.hpp"
#include "cli/printing/workflow_commands.hpp"

namespace worldbake::cli {
namespace {

constexpr std::size_t most_rows = 15;

struct TextOf {
  std::string operator()(std::monostate /*none*/) const { return {}; }
  std::string operator()(const std::string& text) const { return printable(text); }
  std::string operator()(std::uint64_t count) const { return baker::counted(count, ""); }
  std::string operator()(Size size) const { return baker::readable_size(size.bytes); }
  std::string operator()(bool value) const { return value ? "yes" : "no"; }
  std::string operator()(double value) const { return fmt::format("{:.2f}", value); }
};

struct WriteTo {
  JsonWriter& json;

  void operator()(std::monostate /*none*/) const { json.null(); }
  void operator()(const std::string& text) const { json.text(text); }
  void operator()(std::uint64_t count) const { json.number(count); }
  void operator()(Size size) const { json.number(size.bytes); }
  void operator()(bool value) const { json.boolean(value); }
  void operator()(double value) const { json.number(value); }
};

bool is_number(const Cell& cell) {
  return std::holds_alternative<std::uint64_t>(cell) || std::holds_alternative<Size>(cell) ||
         std::holds_alternative<double>(cell);
}

/// Adds one text to each line, after a gap, so that they line up.
void append_column(std::vector<std::string>& lines, const std::vector<std::string>& texts,
                   bool aligns_right) {
  std::size_t width = 0;
  for (const std::string& text : texts) {
    width = std::max(width, width_of(text));
  }
  for (std::size_t index = 0; width != 0 && index < texts.size(); ++index) {
    const std::string padding(width - width_of(texts[index]), ' ');
    lines[index].append("  ").append(aligns_right ? padding + texts[index]
                                                  : texts[index] + padding);
  }
}

void print_lines(const std::vector<std::string>& lines, std::size_t skipped_gap) {
  std::string text;
  for (const std::string& line : lines) {
    const std::size_t length = line.find_last_not_of(' ') + 1 - skipped_gap;
    text += without_commands(line.substr(skipped_gap, length)) + '\n';
  }
  write_output(text);
}

}  // namespace

void Table::sort_by_size(std::string_view key) {
  const auto column =
      static_cast<std::size_t>(std::ranges::find(columns, key, &Heading::key) - columns.begin());
  std::ranges::stable_sort(rows, std::greater(), [&](const std::vector<Cell>& row) {
    return std::get<Size>(row.at(column)).bytes;
  });
}

void Table::print_text(bool shows_all) const {
  if (rows.empty() || heading.label.empty()) {
    return;
  }
  const std::size_t shown = shows_all ? rows.size() : std::min(rows.size(), most_rows);
  std::vector<std::string> lines(shown + 1);
  for (std::size_t column = 0; column < columns.size(); ++column) {
    std::vector<std::string> texts{columns[column].label};
    bool has_values = false;
    for (std::size_t row = 0; row < shown; ++row) {
      has_values =
          !texts.emplace_back(std::visit(TextOf(), rows[row][column])).empty() || has_values;
    }
    if (has_values && !columns[column].label.empty()) {
      append_column(lines, texts, is_number(rows.front()[column]));
    }
  }
  if (shown < rows.size()) {
    lines.push_back(
        fmt::format("  and {} more, which --all shows", baker::counted(rows.size() - shown, "")));
  }
  lines.insert(lines.begin(), {"", printable(heading.label)});
  print_lines(lines, 0);
}

void Table::write_json(JsonWriter& json) const {
  json.key(heading.key).begin_array(JsonWriter::Layout::lines);
  for (const std::vector<Cell>& row : rows) {
    json.begin_object();
    for (std::size_t column = 0; column < columns.size(); ++column) {
      std::visit(WriteTo{json.key(columns[column].key)}, row[column]);
    }
    json.end_object();
  }
  json.end_array();
}

void Summary::print_text(bool shows_all) const {
  std::vector<std::string> labels;
  std::vector<std::string> values;
  for (const auto& [heading, value] : facts_) {
    if (!heading.label.empty()) {
      labels.push_back(heading.label);
      values.push_back(std::visit(TextOf(), value));
    }
  }
  std::vector<std::string> lines(labels.size());
  append_column(lines, labels, false);
  append_column(lines, values, false);
  print_lines(lines, 2);
  for (const Table& table : tables_) {
    table.print_text(shows_all);
  }
}

void Summary::print_json() const {
  JsonWriter json;
  write_json(json.begin_object(JsonWriter::Layout::lines));
  json.end_object().finish();
}

void Summary::write_json(JsonWriter& json) const {
  for (const auto& [heading, value] : facts_) {
    std::visit(WriteTo{json.key(heading.key)}, value);
  }
  for (const Table& table : tables_) {
    table.write_json(json);
  }
}

}  // namespace worldbake::cli
