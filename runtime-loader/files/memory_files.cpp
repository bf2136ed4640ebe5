#include <algorithm>

#include "worldbake/detail/search.hpp"
#include "worldbake/files.hpp"

namespace worldbake {

Code MemoryFiles::copy_from_memory(std::string_view name, std::uint64_t offset,
                                   std::span<std::byte> target) const {
  const MemoryFile* file =
      detail::find_sorted(files_, name, [](const MemoryFile& each) { return each.name; });
  if (file == nullptr) {
    const auto unsorted = std::ranges::find(files_, name, &MemoryFile::name);
    if (unsorted == files_.end()) {
      return Code::file_missing;
    }
    file = &*unsorted;
  }
  if (offset > file->bytes.size() || target.size() > file->bytes.size() - offset) {
    return Code::file_too_short;
  }
  std::copy_n(file->bytes.data() + offset, target.size(), target.data());
  return Code::ok;
}

}  // namespace worldbake
