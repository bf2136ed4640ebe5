#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "baker/editors/content/content.hpp"

struct pcre2_real_code_8;

namespace worldbake::baker::editors::tiled {

/// The regular expression by which a `.world` finds maps. It has PCRE2's syntax, as it does in
/// Tiled.
class MapPattern {
 public:
  /// Throws a Damage unless the expression is valid and has two groups.
  explicit MapPattern(Node expression);

  /// The numbers that the two groups capture, if the pattern matches any part of `file_name`.
  std::optional<Pair> match(std::string_view file_name) const;

 private:
  Location place_;
  std::shared_ptr<pcre2_real_code_8> code_;
};

}  // namespace worldbake::baker::editors::tiled
