// Saves on disk. As in the loader, C's and C++'s file streams are avoided, since they use the heap.

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <limits>
#include <mutex>

#if defined(_WIN32)
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

#include "runtime-loader/objects/saves/save_mapper.hpp"
#include "worldbake/files.hpp"
#include "worldbake/saves.hpp"

namespace worldbake {
namespace {

using detail::Bytes;

constexpr std::size_t path_capacity = FolderFiles::longest_path + sizeof(".tmp");
constexpr std::size_t largest_write = std::size_t{1} << 30U;

/// Where the last name in a path starts.
std::size_t name_start(std::string_view path) {
#if defined(_WIN32)
  return path.find_last_of("/\\") + 1;
#else
  return path.rfind('/') + 1;
#endif
}

Status status_of(Code code, std::string_view path) {
  return Status(code, path.substr(name_start(path)));
}

Code read_start(std::string_view path, std::uint64_t offset, std::span<std::byte> target) {
  return FolderFiles(path.substr(0, name_start(path)))
      .read(path.substr(name_start(path)), offset, target);
}

#if defined(_WIN32)
bool write_all(HANDLE file, Bytes bytes) {
  DWORD count = 0;
  while (!bytes.empty() &&
         WriteFile(file, bytes.data(), static_cast<DWORD>(std::min(bytes.size(), largest_write)),
                   &count, nullptr) &&
         count != 0) {
    bytes = bytes.subspan(count);
  }
  return bytes.empty();
}

/// Tries `step` again for about two seconds while another writer, or a virus scanner, has the file
/// open.
template <class Step>
bool once_it_is_free(Step step) {
  constexpr int most_tries = 200;
  constexpr DWORD pause_in_milliseconds = 10;
  for (int tries = 0; !step(); ++tries) {
    const DWORD error = GetLastError();
    if (tries == most_tries || (error != ERROR_SHARING_VIOLATION && error != ERROR_ACCESS_DENIED)) {
      return false;
    }
    Sleep(pause_in_milliseconds);
  }
  return true;
}

// The staging file is renamed while it is still open, so that no other writer can come between.
// Readers are let in, because from the rename on it is the save.
bool replace(const char* path, const char* staged, const char* /*folder*/, Bytes bytes) {
  alignas(FILE_RENAME_INFO) std::byte memory[sizeof(FILE_RENAME_INFO) + 2 * path_capacity] = {};
  auto* renaming = reinterpret_cast<FILE_RENAME_INFO*>(memory);
  wchar_t wide_staged[path_capacity];
  const int length = MultiByteToWideChar(CP_UTF8, 0, path, -1, renaming->FileName, path_capacity);
  HANDLE file = nullptr;
  const auto create = [&] {
    file = CreateFileW(wide_staged, GENERIC_WRITE | DELETE, FILE_SHARE_READ, nullptr, CREATE_ALWAYS,
                       FILE_ATTRIBUTE_NORMAL, nullptr);
    return file != INVALID_HANDLE_VALUE;
  };
  if (length == 0 || MultiByteToWideChar(CP_UTF8, 0, staged, -1, wide_staged, path_capacity) == 0 ||
      !once_it_is_free(create)) {
    return false;
  }
  renaming->ReplaceIfExists = TRUE;
  renaming->FileNameLength = static_cast<DWORD>(2 * (length - 1));
  const bool is_done =
      write_all(file, bytes) && FlushFileBuffers(file) && once_it_is_free([&] {
        return SetFileInformationByHandle(file, FileRenameInfo, renaming, sizeof(memory)) != 0;
      });
  FILE_DISPOSITION_INFO disposition{!is_done};
  SetFileInformationByHandle(file, FileDispositionInfo, &disposition, sizeof(disposition));
  FlushFileBuffers(file);  // This makes the new name survive a power cut too.
  CloseHandle(file);
  return is_done;
}
#else
/// Opens the staging file once no other writer has it. A staging file that a crash left behind is
/// reused.
int open_staged(const char* staged) {
  constexpr int most_tries = 1000;
  for (int tries = 0; tries < most_tries; ++tries) {
    const int file = ::open(staged, O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0666);
    if (file < 0) {
      return file;
    }
    // On a file system that has no locks, the write goes ahead without one.
    while (::flock(file, LOCK_EX) != 0 && errno == EINTR) {
    }
    // The writer that had the lock may have renamed this file, which is then the save itself.
    struct stat opened {};
    struct stat named {};
    if (::fstat(file, &opened) == 0 && ::stat(staged, &named) == 0 &&
        named.st_ino == opened.st_ino) {
      return file;
    }
    ::close(file);
  }
  return -1;
}

bool write_all(int file, Bytes bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(file, bytes.data(), std::min(bytes.size(), largest_write));
    if (count > 0) {
      bytes = bytes.subspan(static_cast<std::size_t>(count));
    } else if (count == 0 || errno != EINTR) {
      return false;
    }
  }
  return true;
}

bool replace(const char* path, const char* staged, const char* folder, Bytes bytes) {
#ifdef __EMSCRIPTEN__
  static std::mutex writing;  // Emscripten's `flock` does nothing, so threads take turns here.
  const std::scoped_lock lock(writing);
#endif
  const int file = open_staged(staged);
  if (file < 0) {
    return false;
  }
  const bool is_done = ::ftruncate(file, 0) == 0 && write_all(file, bytes) && ::fsync(file) == 0 &&
                       std::rename(staged, path) == 0;
  if (!is_done) {
    ::unlink(staged);
  }
  ::close(file);
  // Flushing the folder makes the new name survive a power cut too. Not every file system can do
  // this.
  if (const int holder = ::open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC); holder >= 0) {
    ::fsync(holder);
    ::close(holder);
  }
  return is_done;
}
#endif

}  // namespace

Result<Bytes> game_bytes_of(Bytes save) {
  const detail::SaveFile file(save);
  const Code code = detail::code_of(file);
  return code == Code::ok ? Result<Bytes>(file.game_bytes()) : Status(code, "the save");
}

Status write_save_file(std::string_view path, Bytes save) {
  if (save.empty()) {
    return status_of(Code::not_a_save, path);  // A failed save must not replace the last good one.
  }
  if (name_start(path) == path.size() || path.size() > FolderFiles::longest_path ||
      path.find('\0') != std::string_view::npos) {
    return status_of(Code::write_failed, path);
  }
  char target[path_capacity] = {};
  char staged[path_capacity] = {};
  char folder[path_capacity] = ".";
  path.copy(target, path.size());
  std::ranges::copy(std::string_view(".tmp"), std::ranges::copy(path, staged).out);
  path.copy(folder, name_start(path));
  return status_of(replace(target, staged, folder, save) ? Code::ok : Code::write_failed, path);
}

Result<std::size_t> save_file_size(std::string_view path) {
  detail::SaveHeader header;
  const std::span bytes = std::as_writable_bytes(std::span(&header, 1));
  Code code = read_start(path, 0, bytes);
  if (code == Code::ok || code == Code::file_too_short) {
    const Code found = detail::code_of(detail::SaveFile(bytes));
    code = found == Code::not_a_save || found == Code::newer_format ? found : code;
  }
  // The size has not been checksummed yet, so check that the file really has that many bytes.
  constexpr auto largest = std::uint64_t{std::numeric_limits<std::ptrdiff_t>::max()} / 2;
  std::byte last[1];
  if (code == Code::ok) {
    const bool is_plausible = header.size >= sizeof(header) && header.size <= largest;
    code = is_plausible ? read_start(path, header.size - 1, last) : Code::damaged;
  }
  if (code != Code::ok) {
    return status_of(code, path);
  }
  return static_cast<std::size_t>(header.size);
}

Result<Bytes> read_save_file(std::string_view path, std::span<std::byte> buffer) {
  const Result<std::size_t> size = save_file_size(path);
  if (!size) {
    return size.status();
  }
  Code code =
      *size <= buffer.size() ? read_start(path, 0, buffer.first(*size)) : Code::out_of_memory;
  code = code == Code::ok ? detail::code_of(detail::SaveFile(buffer.first(*size))) : code;
  return code == Code::ok ? Result<Bytes>(buffer.first(*size)) : status_of(code, path);
}

}  // namespace worldbake
