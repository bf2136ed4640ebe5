#include "baker/input/json/yaml_as_json.hpp"

#include <cmath>
#include <map>

#include <fmt/format.h>

#include "baker/base/text/scalars.hpp"
#include "baker/input/json/compact_json.hpp"

namespace worldbake::baker {
namespace {

/// How JSON spells a scalar that is a number or a bool. It is empty for any other.
std::string as_bare_json(Node scalar) {
  const auto [file, offset] = scalar.location();
  const std::string_view text = scalar.text();
  const std::string_view written =
      file->contents().substr(std::min<std::size_t>(offset, file->contents().size()));
  if (written.find_first_of("\"'|>") == 0) {
    return "";
  }
  if (const std::optional<bool> flag = parse_bool(text)) {
    return *flag ? "true" : "false";
  }
  const auto [whole, whole_fault] = parse_integer(text);
  if (whole_fault == NumberFault::none && text.find('.') == std::string_view::npos) {
    return fmt::format("{}{}", whole.is_negative ? "-" : "", whole.magnitude);
  }
  const auto [real, fault] = parse_real<double>(text);
  const std::string shortest = fmt::format("{}", real);
  const bool looks_whole = shortest.find_first_of(".e") == std::string::npos;
  return fault == NumberFault::none && std::isfinite(real) ? shortest + (looks_whole ? ".0" : "")
                                                           : "";
}

void add_yaml(Node node, CompactJson& json) {
  if (node.is_null() || node.is_scalar()) {
    const std::string bare = node.is_null() ? "null" : as_bare_json(node);
    bare.empty() ? json.add_string(node.text()) : json.add_bare(bare);
    return;
  }
  std::map<std::string_view, Node> sorted;
  for (const auto [key, value] : node.entries()) {
    sorted.emplace(key.text(), value);
  }
  json.begin(node.is_mapping());
  for (const auto& [key, value] : sorted) {
    json.add_string(key);
    add_yaml(value, json);
  }
  for (const Node item : node.items()) {
    add_yaml(item, json);
  }
  json.end(node.is_mapping());
}

}  // namespace

std::string yaml_as_json(Node node) {
  CompactJson json;
  add_yaml(node, json);
  return json.text();
}

}  // namespace worldbake::baker
