#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "baker/input/tree/node_reader.hpp"

namespace worldbake::baker::editors {

/// What an entry of `include` says about the editor files that it gives.
struct IncludeOptions {
  /// Each of these two is a pattern for `name_by_pattern`, or is empty.
  std::string_view name;
  std::string_view level;
  bool has_unused_tiles = false;

  /// Takes in the keys of one entry, and reports those that are wrong.
  void read(Node entry, const NodeReader& reader);
};

/// `pattern` with `{stem}`, `{folder}` and `{path}` filled in from a file's world path.
std::string name_by_pattern(std::string_view pattern, std::string_view path);

/// What a message about two files with one stem ends with.
inline constexpr std::string_view naming_hint =
    R"(; rename one, or include them as {file: ..., name: "{folder}_{stem}"})";

}  // namespace worldbake::baker::editors
