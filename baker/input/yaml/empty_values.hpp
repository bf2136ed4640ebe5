#pragma once

#include <cstddef>
#include <string_view>

// yaml-cpp reports `null` and a value that is left out alike, the second at the next token, which
// may be lines later. These tell the two apart and find the true place.
namespace worldbake::baker::yaml {

/// Whether `null` or `~` is written at `offset`, and is not the key of the next entry.
bool is_written_null(std::string_view text, std::size_t offset, bool in_flow);

/// The offset just after the `:` of the key at `key`, or `none` if there is none before `next`.
std::size_t after_colon(std::string_view text, std::size_t key, std::size_t next, bool in_flow);

/// The offset just after the `-` of the empty item that comes before the token at `next`.
std::size_t after_dash(std::string_view text, std::size_t next);

}  // namespace worldbake::baker::yaml
