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

/// A number of bytes: rounded for people, exact in JSON.
struct Size {
  std::uint64_t bytes = 0;
};

/// `std::monostate` is null in JSON, and blank for people.
using Cell = std::variant<std::monostate, std::string, std::uint64_t, Size, bool, double>;

/// What a value is called in JSON, and for people. With no label it is in the JSON alone.
struct Heading {
  std::string key;
  std::string label{};
};

struct Table {
  Heading heading;
  std::vector<Heading> columns;
  std::vector<std::vector<Cell>> rows{};

  /// Puts the largest first, by a column of sizes. Ties keep their order.
  void sort_by_size(std::string_view key);

  /// Prints it under its label, unless it is empty. A long one is cut short unless `shows_all`.
  void print_text(bool shows_all) const;

  /// Writes its key, and a list with an object for each row.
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

  /// Writes its keys and values into an object that is open.
  void write_json(JsonWriter& json) const;

 private:
  std::vector<std::pair<Heading, Cell>> facts_;
  std::deque<Table> tables_;
};

}  // namespace worldbake::cli
