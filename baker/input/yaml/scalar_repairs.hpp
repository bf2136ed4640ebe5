#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// What the event checker needs to put right the scalars that yaml-cpp misplaces or misreads.

namespace worldbake::baker::yaml {

// yaml-cpp reports a written `null` and a value that is left out in the same way. It places a
// missing value at the next token, which may be lines later. These functions tell the two apart and
// find the true place.

/// Whether `null` or `~` is written at `offset`, and is not the key of the next entry.
bool is_written_null(std::string_view text, std::size_t offset, bool in_flow);

/// The offset just after the `:` of the key at `key`, or `none` if there is none before `next`.
std::size_t after_colon(std::string_view text, std::size_t key, std::size_t next, bool in_flow);

/// The offset just after the `-` of the empty item that comes before the token at `next`.
std::size_t after_dash(std::string_view text, std::size_t next);

/// yaml-cpp drops the line ends that blank lines put at the end of quoted text. This adds them back
/// to the `value` that yaml-cpp made of `quoted`, which includes the quotes.
std::string with_final_line_ends(std::string_view value, std::string_view quoted);

}  // namespace worldbake::baker::yaml
