#include "runtime-loader/files/system_file.hpp"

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

namespace worldbake::detail {
namespace {

constexpr std::size_t largest_read = std::size_t{1} << 30U;

}  // namespace

#if defined(_WIN32)
Code open_system_file(const char* path, std::intptr_t& file) {
  wchar_t wide_path[system_path_bytes];
  if (MultiByteToWideChar(CP_UTF8, 0, path, -1, wide_path, system_path_bytes) == 0) {
    return Code::read_failed;
  }
  // A save that has just been renamed into place is still open for writing, until it is flushed.
  constexpr DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  const HANDLE handle = CreateFileW(wide_path, GENERIC_READ, sharing, nullptr, OPEN_EXISTING,
                                    FILE_ATTRIBUTE_NORMAL, nullptr);
  if (handle == INVALID_HANDLE_VALUE) {
    const DWORD error = GetLastError();
    const bool is_missing = error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND;
    return is_missing ? Code::file_missing : Code::read_failed;
  }
  file = reinterpret_cast<std::intptr_t>(handle);
  return Code::ok;
}

Code read_system_file(std::intptr_t file, std::uint64_t offset, std::span<std::byte> target) {
  Code code = Code::ok;
  while (code == Code::ok && !target.empty()) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32U);
    DWORD count = 0;
    const auto wanted = static_cast<DWORD>(std::min(target.size(), largest_read));
    if (!ReadFile(reinterpret_cast<HANDLE>(file), target.data(), wanted, &count, &place) &&
        GetLastError() != ERROR_HANDLE_EOF) {
      code = Code::read_failed;
    } else if (count == 0) {
      code = Code::file_too_short;
    }
    target = target.subspan(count);
    offset += count;
  }
  return code;
}

void close_system_file(std::intptr_t file) {
  CloseHandle(reinterpret_cast<HANDLE>(file));
}
#else
Code open_system_file(const char* path, std::intptr_t& file) {
  // Without O_NONBLOCK, a named pipe in a file's place would make this wait for ever.
  const int descriptor = ::open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) {
    return errno == ENOENT || errno == ENOTDIR ? Code::file_missing : Code::read_failed;
  }
  file = descriptor;
  return Code::ok;
}

Code read_system_file(std::intptr_t file, std::uint64_t offset, std::span<std::byte> target) {
  static_assert(sizeof(off_t) == 8, "build with _FILE_OFFSET_BITS=64");
  Code code = Code::ok;
  while (code == Code::ok && !target.empty()) {
    const ssize_t count =
        ::pread(static_cast<int>(file), target.data(), std::min(target.size(), largest_read),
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
  return code;
}

void close_system_file(std::intptr_t file) {
  ::close(static_cast<int>(file));
}
#endif

}  // namespace worldbake::detail
