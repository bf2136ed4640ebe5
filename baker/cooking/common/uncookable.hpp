#pragma once

#include <cstdint>
#include <stdexcept>
#include <string_view>

namespace worldbake::baker {

/// Thrown by a cooker when the source file is at fault. The text says why, as in "it ends early".
class Uncookable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Throws if `bytes` is past the limit for one resource. `claim` gives the cause, such as "it has
/// 9x9 pixels".
void check_resource_size(std::uint64_t bytes, std::string_view claim);

/// Throws for the stand-in that Git LFS leaves for a file that has not been fetched.
void check_is_fetched(std::string_view file);

/// Throws for a file that is none of the `expected` formats, and names its real format if that is
/// easy to tell.
[[noreturn]] void refuse_format(std::string_view file, std::string_view expected);

/// Throws for a file that holds far too little for what its header claims.
[[noreturn]] void refuse_claim(std::string_view file, std::string_view claimed);

}  // namespace worldbake::baker
