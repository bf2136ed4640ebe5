#include <algorithm>

#include "runtime-loader/files/system_file.hpp"
#include "worldbake/files.hpp"

namespace worldbake {

Code FolderFiles::read_from_disk(std::string_view name, std::uint64_t offset,
                                 std::span<std::byte> target) const {
  if (length_ > longest_path || name.size() > detail::longest_file_name) {
    return Code::read_failed;
  }
  char path[detail::system_path_bytes];
  char* end = std::copy_n(folder_, length_, path);
  // Windows does not tidy a doubled separator in a path that starts with `\\?\`, and at the start
  // of a path it takes two for the name of another computer.
  if (length_ != 0 && end[-1] != '/' && end[-1] != detail::path_separator) {
    *end++ = detail::path_separator;
  }
  *std::ranges::copy(name, end).out = '\0';
  std::intptr_t file = 0;
  Code code = detail::open_system_file(path, file);
  if (code == Code::ok) {
    code = detail::read_system_file(file, offset, target);
    detail::close_system_file(file);
  }
  return code;
}

}  // namespace worldbake
