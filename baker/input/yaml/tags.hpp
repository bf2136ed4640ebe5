#pragma once

#include <string>
#include <string_view>

namespace worldbake::baker::yaml {

/// What a node's tag means to the baker.
enum class Tag {
  absent,   ///< Untagged and unquoted.
  replace,  ///< `!replace`.
  null,     ///< `!!null`.
  merge,    ///< `!!merge`.
  /// The node is quoted, or has another of YAML's own tags. The schema decides what a scalar is.
  literal,
  unknown,
};

/// `tag` is as yaml-cpp resolves it, with `?` for no tag and `!` for no tag on quoted text.
Tag classify_tag(std::string_view tag);

/// The message for a tag that is `Tag::unknown`.
std::string describe_unknown_tag(std::string_view tag);

}  // namespace worldbake::baker::yaml
