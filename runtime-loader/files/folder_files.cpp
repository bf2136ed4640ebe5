// The loader's only calls to the file system. C's and C++'s own file streams would use the heap.

#include <algorithm>
#include <cerrno>

#if defined(_WIN32)
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

#include "worldbake/files.hpp"

namespace worldbake {
namespace {

constexpr std::size_t longest_name = 255;
constexpr std::size_t path_capacity = FolderFiles::longest_path + longest_name + 2;
constexpr std::size_t largest_read = std::size_t{1} << 30U;

#if defined(_WIN32)
constexpr char separator = '\\';

Code read_file(const char* path, std::uint64_t offset, std::span<std::byte> target) {
  wchar_t wide_path[path_capacity];
  if (MultiByteToWideChar(CP_UTF8, 0, path, -1, wide_path, path_capacity) == 0) {
    return Code::read_failed;
  }
  // A save that has just been renamed into place is still open for writing, until it is flushed.
  constexpr DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  const HANDLE file = CreateFileW(wide_path, GENERIC_READ, sharing, nullptr, OPEN_EXISTING,
                                  FILE_ATTRIBUTE_NORMAL, nullptr);
  if (file == INVALID_HANDLE_VALUE) {
    const DWORD error = GetLastError();
    const bool is_missing = error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND;
    return is_missing ? Code::file_missing : Code::read_failed;
  }
  Code code = Code::ok;
  while (code == Code::ok && !target.empty()) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32U);
    DWORD count = 0;
    const auto wanted = static_cast<DWORD>(std::min(target.size(), largest_read));
    if (!ReadFile(file, target.data(), wanted, &count, &place) &&
        GetLastError() != ERROR_HANDLE_EOF) {
      code = Code::read_failed;
    } else if (count == 0) {
      code = Code::file_too_short;
    }
    target = target.subspan(count);
    offset += count;
  }
  CloseHandle(file);
  return code;
}
#else
constexpr char separator = '/';

Code read_file(const char* path, std::uint64_t offset, std::span<std::byte> target) {
  static_assert(sizeof(off_t) == 8, "build with _FILE_OFFSET_BITS=64");
  // Without O_NONBLOCK, a named pipe in a file's place would make this wait for ever.
  const int file = ::open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) {
    return errno == ENOENT || errno == ENOTDIR ? Code::file_missing : Code::read_failed;
  }
  Code code = Code::ok;
  while (code == Code::ok && !target.empty()) {
    const ssize_t count = ::pread(file, target.data(), std::min(target.size(), largest_read),
                                  static_cast<off_t>(offset));
    if (count > 0) {
      target = target.subspan(static_cast<std::size_t>(count));
      offset += static_cast<std::uint64_t>(count);
    } else if (count == 0) {
      code = Code::file_too_short;
    } else if (errno != EINTR) {
      code = Code::read_failed;
    }
  }
  ::close(file);
  return code;
}
#endif

}  // namespace

Code FolderFiles::read_from_disk(std::string_view name, std::uint64_t offset,
                                 std::span<std::byte> target) const {
  if (length_ > longest_path || name.size() > longest_name) {
    return Code::read_failed;
  }
  char path[path_capacity];
  char* end = std::copy_n(folder_, length_, path);
  // Windows does not tidy a doubled separator in a path that starts with `\\?\`, and at the start
  // of a path it takes two for the name of another computer.
  if (length_ != 0 && end[-1] != '/' && end[-1] != separator) {
    *end++ = separator;
  }
  *std::ranges::copy(name, end).out = '\0';
  return read_file(path, offset, target);
}

}  // namespace worldbake
