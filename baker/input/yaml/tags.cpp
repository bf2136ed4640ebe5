#include "baker/input/yaml/tags.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"

namespace worldbake::baker::yaml {
namespace {

constexpr std::string_view replace_tag = "!replace";
constexpr std::string_view own_prefix = "tag:yaml.org,2002:";
constexpr std::string_view own_names[] = {"binary",    "bool",  "float", "int", "map",
                                          "omap",      "pairs", "seq",   "set", "str",
                                          "timestamp", "value", "yaml"};

}  // namespace

Tag classify_tag(std::string_view tag) {
  if (tag == "?") {
    return Tag::absent;
  }
  if (tag == "!") {
    return Tag::literal;
  }
  if (!tag.starts_with(own_prefix)) {
    return tag == replace_tag ? Tag::replace : Tag::unknown;
  }
  const std::string_view name = tag.substr(own_prefix.size());
  if (name == "null") {
    return Tag::null;
  }
  if (name == "merge") {
    return Tag::merge;
  }
  return std::ranges::count(own_names, name) > 0 ? Tag::literal : Tag::unknown;
}

std::string describe_unknown_tag(std::string_view tag) {
  const std::string written = tag.starts_with(own_prefix)
                                  ? fmt::format("!!{}", tag.substr(own_prefix.size()))
                                  : std::string(tag);
  const std::string hint = did_you_mean(written, std::array{replace_tag});
  return fmt::format("unknown tag {}{}", quote(written),
                     hint.empty() ? "; the only tag besides YAML's own is '!replace', so put text "
                                    "that starts with '!' in quotes"
                                  : hint);
}

}  // namespace worldbake::baker::yaml
