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
  literal,  ///< Quoted, or another of YAML's own tags. The schema decides what a scalar is.
  unknown,
};

/// `tag` is resolved, with `?` for no tag and `!` for no tag on quoted text.
Tag classify_tag(std::string_view tag);

/// The message for a tag that is `Tag::unknown`.
std::string describe_unknown_tag(std::string_view tag);

}  // namespace worldbake::baker::yaml
