#include "cli/comparing/value_text.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "cli/baked/leaf_values.hpp"
#include "cli/baked/object_json.hpp"

namespace worldbake::cli {

std::string scalar_text(const Value& value, const Names& names) {
  if (const auto id = value.as_id()) {
    return value.kind() == Kind::prefab ? names.bare_text_of(*id) : names.text_of(*id);
  }
  return leaf_text(value);
}

bool has_keys(const Value& value) {
  return value.kind() == Kind::object || value.kind() == Kind::structure ||
         value.kind() == Kind::map;
}

// Fields and flags are sorted, since their order in memory is no part of the value.
std::string value_text(const Value& value, const Names& names, Expansion& expansion) {
  expansion.count();
  if (std::string text = scalar_text(value, names); !text.empty()) {
    return text;
  }
  if (const std::vector<float> numbers = coordinates_of(value); !numbers.empty()) {
    return fmt::format("[{}]", fmt::join(numbers, ", "));
  }
  std::vector<std::string> parts;
  for (std::size_t index = 0, count = value.size(); index < count; ++index) {
    if (value.kind() != Kind::flags) {
      parts.push_back(fmt::format("{}{}{}", value.name_at(index), has_keys(value) ? ": " : "",
                                  value_text(value.at(index), names, expansion)));
    } else if (*value.at(index).as_bool()) {
      parts.emplace_back(value.name_at(index));
    }
  }
  if (value.kind() != Kind::list) {
    std::ranges::sort(parts);
  }
  return has_keys(value) ? fmt::format("{{{}}}", fmt::join(parts, ", "))
                         : fmt::format("[{}]", fmt::join(parts, ", "));
}

std::string tags_text(const Object& object, const Names& names) {
  std::vector<std::string> tags;
  for (const Id tag : object.tags()) {
    tags.push_back(names.text_of(tag));
  }
  std::ranges::sort(tags);
  return fmt::format("[{}]", fmt::join(tags, ", "));
}

}  // namespace worldbake::cli
