#pragma once

#include <cstdint>
#include <iterator>
#include <string_view>

namespace worldbake::baker {

/// The kinds of warning. Teams list their codes in `settings.accept_warnings`, so a code never
/// changes. docs/warnings.md describes each.
enum class Warning : std::uint8_t {
  bad_value,
  cache,
  class_near_miss,
  dragged_chunks,
  earlier_name,
  idle_pattern,
  ignored_data,
  missing_file,
  missing_image,
  missing_ref,
  missing_tile,
  mixed_types,
  no_effect,
  repeated_id,
  repeated_map,
  several_projects,
  shear,
  tiny_chunks,
  unknown_type,
  unusable_name,
};

/// The index is a Warning.
inline constexpr std::string_view warning_codes[] = {
    "bad-value",        "cache",        "class-near-miss", "dragged-chunks", "earlier-name",
    "idle-pattern",     "ignored-data", "missing-file",    "missing-image",  "missing-ref",
    "missing-tile",     "mixed-types",  "no-effect",       "repeated-id",    "repeated-map",
    "several-projects", "shear",        "tiny-chunks",     "unknown-type",   "unusable-name"};

static_assert(std::size(warning_codes) == static_cast<std::size_t>(Warning::unusable_name) + 1);

/// The code is empty for a number that is no Warning, as a damaged cache may hold.
constexpr std::string_view code_of(Warning warning) {
  const auto index = static_cast<std::size_t>(warning);
  return index < std::size(warning_codes) ? warning_codes[index] : "";
}

}  // namespace worldbake::baker
