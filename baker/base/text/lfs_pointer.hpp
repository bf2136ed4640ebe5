#pragma once

#include <string_view>

namespace worldbake::baker {

/// Whether `file` is the pointer that Git LFS leaves in place of a file that has not been fetched.
inline bool is_lfs_pointer(std::string_view file) {
  return file.starts_with("version https://git-lfs");
}

}  // namespace worldbake::baker
