#pragma once

#include <string_view>

namespace worldbake::baker {

/// Whether it is the stand-in that Git LFS leaves for a file that has not been fetched.
inline bool is_lfs_pointer(std::string_view file) {
  return file.starts_with("version https://git-lfs");
}

}  // namespace worldbake::baker
