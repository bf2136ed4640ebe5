#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "baker/input/tree/tree.hpp"

// Typed reading of what an editor wrote. Whatever has the wrong shape throws a Damage, in which
// `what` names the value.
namespace worldbake::baker {

[[noreturn]] void throw_mismatch(Node node, std::string_view what, std::string_view expected);

/// Reads a finite number.
double to_number(Node node, std::string_view what);

std::int64_t to_integer(Node node, std::string_view what, std::int64_t least, std::int64_t most);

/// Reads a whole number from 0 to the largest u32.
std::uint32_t to_count(Node node, std::string_view what);

template <std::size_t Size>
std::array<double, Size> to_numbers(Node node, std::string_view what) {
  if (!node.is_sequence() || node.size() != Size) {
    throw_mismatch(node, what, "a list of " + std::to_string(Size) + " numbers");
  }
  std::array<double, Size> numbers{};
  for (std::size_t index = 0; index < Size; ++index) {
    numbers[index] = to_number(node[index], what);
  }
  return numbers;
}

/// A JSON object, or an XML element in the same form. Keys that nobody asks for are ignored, and
/// one whose value is null counts as absent.
class Record {
 public:
  Record(Node node, std::string_view what);

  Node node() const { return node_; }
  Location location() const { return node_.location(); }

  /// Where the value of `key` is, or else where the record is.
  Location location_of(std::string_view key) const { return find(key).value_or(node_).location(); }

  std::optional<Node> find(std::string_view key) const;
  bool has(std::string_view key) const { return find(key).has_value(); }
  Node required(std::string_view key) const;

  std::string_view text(std::string_view key, std::string_view fallback = {}) const;
  double number(std::string_view key, double fallback = 0) const;
  std::uint32_t count(std::string_view key, std::uint32_t fallback = 0) const;
  std::int32_t integer(std::string_view key, std::int32_t fallback = 0) const;
  bool flag(std::string_view key, bool fallback = false) const;

  std::uint32_t required_count(std::string_view key) const { return to_count(required(key), key); }

  template <std::size_t Size>
  std::array<double, Size> numbers(std::string_view key, std::array<double, Size> fallback) const {
    const std::optional<Node> value = find(key);
    return value ? to_numbers<Size>(*value, key) : fallback;
  }

  std::optional<Record> record(std::string_view key) const;

  /// The items of the list `key`. There are none if the key is absent.
  Children<Node> items(std::string_view key) const;
  std::vector<Record> records(std::string_view key) const;

 private:
  /// Like `find`, except that an empty attribute counts as absent, as it does in Tiled.
  std::optional<Node> find_filled(std::string_view key) const;

  Node node_;
};

}  // namespace worldbake::baker
