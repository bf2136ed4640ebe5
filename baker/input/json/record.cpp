#include "baker/input/json/record.hpp"

#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/ascii.hpp"
#include "baker/base/text/scalars.hpp"

namespace worldbake::baker {
namespace {

std::string describe(Node node) {
  if (node.is_sequence()) {
    return "a list of " + counted(node.size(), "item");
  }
  if (node.is_scalar()) {
    return quote(node.text());
  }
  return node.is_null() ? "null" : "an object";
}

}  // namespace

void throw_mismatch(Node node, std::string_view what, std::string_view expected) {
  throw Damage{node.location(),
               fmt::format("{} has to be {}, but is {}", what, expected, describe(node))};
}

double to_number(Node node, std::string_view what) {
  const auto [value, fault] = parse_real<double>(trim(node.text()));
  if (fault != NumberFault::none || !std::isfinite(value)) {
    throw_mismatch(node, what, "a number");
  }
  return value;
}

std::int64_t to_integer(Node node, std::string_view what, std::int64_t least, std::int64_t most) {
  const auto [value, fault] = parse_integer(trim(node.text()));
  const auto number = static_cast<std::int64_t>(value.bits());
  if (fault != NumberFault::none || value.is_negative != (number < 0) || number < least ||
      number > most) {
    throw_mismatch(node, what, fmt::format("a whole number from {} to {}", least, most));
  }
  return number;
}

std::uint32_t to_count(Node node, std::string_view what) {
  return static_cast<std::uint32_t>(
      to_integer(node, what, 0, std::numeric_limits<std::uint32_t>::max()));
}

Record::Record(Node node, std::string_view what) : node_(node) {
  if (!node.is_mapping()) {
    throw_mismatch(node, what, "an object");
  }
}

std::optional<Node> Record::find(std::string_view key) const {
  std::optional<Node> found;
  for (const Entry entry : node_.entries()) {
    if (entry.key.text() == key) {
      found = entry.value;
    }
  }
  return found && !found->is_null() ? found : std::nullopt;
}

std::optional<Node> Record::find_filled(std::string_view key) const {
  const std::optional<Node> value = find(key);
  return value && value->is_scalar() && value->text().empty() ? std::nullopt : value;
}

Node Record::required(std::string_view key) const {
  const std::optional<Node> value = find(key);
  if (!value) {
    throw Damage{location(), fmt::format("{} is missing here", quote(key))};
  }
  return *value;
}

std::string_view Record::text(std::string_view key, std::string_view fallback) const {
  const std::optional<Node> value = find_filled(key);
  if (value && !value->is_scalar()) {
    throw_mismatch(*value, key, "text");
  }
  return value ? value->text() : fallback;
}

double Record::number(std::string_view key, double fallback) const {
  const std::optional<Node> value = find_filled(key);
  return value ? to_number(*value, key) : fallback;
}

std::uint32_t Record::count(std::string_view key, std::uint32_t fallback) const {
  const std::optional<Node> value = find_filled(key);
  return value ? to_count(*value, key) : fallback;
}

std::int32_t Record::integer(std::string_view key, std::int32_t fallback) const {
  using Limits = std::numeric_limits<std::int32_t>;
  const std::optional<Node> value = find_filled(key);
  return value ? static_cast<std::int32_t>(to_integer(*value, key, Limits::min(), Limits::max()))
               : fallback;
}

bool Record::flag(std::string_view key, bool fallback) const {
  const std::optional<Node> value = find_filled(key);
  if (!value) {
    return fallback;
  }
  const std::string_view written = trim(value->text());
  if (written == "0" || written == "1") {
    return written == "1";
  }
  const std::optional<bool> spelt_out = parse_bool(written);
  if (!spelt_out) {
    throw_mismatch(*value, key, "true or false");
  }
  return *spelt_out;
}

std::optional<Record> Record::record(std::string_view key) const {
  const std::optional<Node> value = find(key);
  return value ? std::optional(Record(*value, key)) : std::nullopt;
}

Children<Node> Record::items(std::string_view key) const {
  const std::optional<Node> value = find(key);
  if (value && !value->is_sequence()) {
    throw_mismatch(*value, key, "a list");
  }
  return value.value_or(node_).items();
}

std::vector<Record> Record::records(std::string_view key) const {
  const std::string what = "each of " + quote(key);
  std::vector<Record> all;
  for (const Node item : items(key)) {
    all.emplace_back(item, what);
  }
  return all;
}

}  // namespace worldbake::baker
