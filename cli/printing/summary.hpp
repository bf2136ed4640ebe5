#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace worldbake::cli {

class JsonWriter;

/// A number of bytes, which is rounded for people and exact in JSON.
struct Size {
  std::uint64_t bytes = 0;
};

/// `std::monostate` is null in JSON, and blank for people.
using Cell = std::variant<std::monostate, std::string, std::uint64_t, Size, bool, double>;

/// What a value is called in JSON, and what it is called for people. A value with no label appears
/// only in the JSON.
struct Heading {
  std::string key;
  std::string label{};
};

struct Table {
  Heading heading;
  std::vector<Heading> columns;
  std::vector<std::vector<Cell>> rows{};

  /// Sorts the rows by a column of sizes, largest first. Ties keep their order.
  void sort_by_size(std::string_view key);

  /// Prints the table under its label, unless it is empty. A long table is cut short unless
  /// `shows_all`.
  void print_text(bool shows_all) const;

  /// Writes the table's key, and a list with an object for each row.
  void write_json(JsonWriter& json) const;
};

/// Facts and tables that can be shown to a person or given to a tool.
class Summary {
 public:
  void add(Heading heading, Cell value) {
    facts_.emplace_back(std::move(heading), std::move(value));
  }
  Table& add(Table table) { return tables_.emplace_back(std::move(table)); }

  void print_text(bool shows_all) const;
  void print_json() const;

  /// Writes the summary's keys and values into a JSON object that is open.
  void write_json(JsonWriter& json) const;

 private:
  std::vector<std::pair<Heading, Cell>> facts_;
  std::deque<Table> tables_;
};

}  // namespace worldbake::cli
