#include "baker/base/system/files.hpp"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <vector>

#include "baker/base/support/workers.hpp"
#include "baker/base/system/system.hpp"
#include "baker/base/system/windows/api.hpp"

namespace worldbake::baker::system {
namespace {

namespace fs = std::filesystem;

constexpr DWORD shared_with_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
constexpr DWORD pause_in_milliseconds = 10;
constexpr int most_pauses = 200;

Handle open_handle(const fs::path& path, DWORD access, DWORD creation, DWORD flags = 0,
                   DWORD sharing = shared_with_all) {
  return Handle(CreateFileW(path.c_str(), access, sharing, nullptr, creation, flags, nullptr));
}

HANDLE handle_of(std::intptr_t file) {
  return reinterpret_cast<HANDLE>(file);  // NOLINT(performance-no-int-to-ptr)
}

/// Tries `step` for about two seconds while a game, another bake or a virus scanner has the file
/// open. If it gives false, the last error says why.
template <class Step>
bool once_it_is_free(Step step) {
  for (int pauses = 0; !step(); ++pauses) {
    const DWORD error = GetLastError();
    if (pauses == most_pauses ||
        (error != ERROR_SHARING_VIOLATION && error != ERROR_ACCESS_DENIED)) {
      return false;
    }
    Sleep(pause_in_milliseconds);
  }
  return true;
}

/// `step` is ReadFile or WriteFile.
template <class Byte, class Step>
bool transfer(Step step, HANDLE file, std::uint64_t offset, std::span<Byte> bytes) {
  constexpr std::size_t most_at_once = std::size_t{1} << 24U;  // A network drive may refuse more.
  for (DWORD count = 0; !bytes.empty(); bytes = bytes.subspan(count), offset += count) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32U);
    const auto size = static_cast<DWORD>(std::min(bytes.size(), most_at_once));
    if (step(file, bytes.data(), size, &count, &place) == 0 || count == 0) {
      return false;
    }
  }
  return true;
}

/// Windows counts tenths of a microsecond from 1601, and gives zero for a time that it lacks.
std::int64_t nanoseconds_in(LARGE_INTEGER time) {
  constexpr std::int64_t start_of_1970 = 116'444'736'000'000'000;
  constexpr std::int64_t farthest = 90'000'000'000'000'000;
  return 100 * std::clamp<std::int64_t>(time.QuadPart - start_of_1970, -farthest, farthest);
}

std::uint64_t from_halves(DWORD high, DWORD low) {
  return std::uint64_t{high} << 32U | low;
}

/// Renames as POSIX does: those who have the old file open keep it. Only NTFS can do this.
bool rename_under_readers(const fs::path& from, const fs::path& to) {
  constexpr DWORD replace = 0x1;
  constexpr DWORD as_posix = 0x2;
  constexpr DWORD even_if_read_only = 0x40;
  constexpr auto file_rename_info_ex = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);
  const std::wstring name = fs::absolute(to).native();
  const std::size_t name_bytes = name.size() * sizeof(wchar_t);
  std::vector<FILE_RENAME_INFO> request(2 + name_bytes / sizeof(FILE_RENAME_INFO));
  // The flags start the struct, though not every version of the headers has a name for them.
  const DWORD flags = replace | as_posix | even_if_read_only;
  std::memcpy(request.data(), &flags, sizeof(flags));
  request.front().FileNameLength = static_cast<DWORD>(name_bytes);
  std::memcpy(reinterpret_cast<char*>(request.data()) + offsetof(FILE_RENAME_INFO, FileName),
              name.data(), name_bytes);
  const Handle file = open_handle(from, DELETE, OPEN_EXISTING);
  return file &&
         SetFileInformationByHandle(file.get(), file_rename_info_ex, request.data(),
                                    static_cast<DWORD>(std::span(request).size_bytes())) != 0;
}

/// Elsewhere, a file that is open or read-only cannot be replaced, but it can be moved out of the
/// way. This is the last resort, because for a moment there is no file of that name.
bool rename_in_two_steps(const fs::path& from, const fs::path& to) {
  const fs::path aside = random_name_beside(to);
  if (MoveFileExW(to.c_str(), aside.c_str(), 0) == 0) {
    return false;
  }
  if (MoveFileExW(from.c_str(), to.c_str(), 0) == 0) {
    const DWORD error = GetLastError();
    MoveFileExW(aside.c_str(), to.c_str(), 0);
    SetLastError(error);
    return false;
  }
  SetFileAttributesW(aside.c_str(), FILE_ATTRIBUTE_NORMAL);
  DeleteFileW(aside.c_str());
  return true;
}

void flush(const fs::path& path) {
  std::error_code ignored;
  const bool is_folder = fs::is_directory(path, ignored);
  const auto attempt = [&] {
    const Handle file = open_handle(path, GENERIC_WRITE, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    // Not every file system can flush a folder.
    return (file && FlushFileBuffers(file.get()) != 0) || is_folder;
  };
  if (!once_it_is_free(attempt)) {
    fail("write", path);
  }
}

/// A file in the cloud or on a deduplicated disk is a reparse point too, but is not a link.
bool names_another_file(const fs::path& path) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) {
    return false;
  }
  const Handle file = open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING,
                                  FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT);
  FILE_ATTRIBUTE_TAG_INFO tag{};
  return GetFileInformationByHandleEx(file.get(), FileAttributeTagInfo, &tag, sizeof(tag)) == 0 ||
         IsReparseTagNameSurrogate(tag.ReparseTag) != 0;
}

/// The path of an open file, free of links and short names, and in the letter case that is on disk.
std::optional<fs::path> final_path_of(HANDLE file) {
  std::wstring name(GetFinalPathNameByHandleW(file, nullptr, 0, 0), L'\0');
  name.resize(GetFinalPathNameByHandleW(file, name.data(), static_cast<DWORD>(name.size()), 0));
  constexpr std::wstring_view server = LR"(\\?\UNC\)";
  constexpr std::wstring_view drive = LR"(\\?\)";
  if (!name.starts_with(drive)) {
    return std::nullopt;
  }
  return name.starts_with(server) ? LR"(\\)" + name.substr(server.size())
                                  : name.substr(drive.size());
}

/// The last name of a path that exists, in its long form and its true letter case.
fs::path name_on_disk(const fs::path& path) {
  WIN32_FIND_DATAW found{};
  HANDLE search = FindFirstFileW(path.c_str(), &found);
  return search != INVALID_HANDLE_VALUE && FindClose(search) != 0 ? found.cFileName
                                                                  : path.filename();
}

}  // namespace

std::optional<FileStamp> stamp_of(const fs::path& path) {
  const auto now = std::chrono::system_clock::now();
  const Handle file = open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
  BY_HANDLE_FILE_INFORMATION facts{};
  FILE_BASIC_INFO times{};
  if (!file || GetFileType(file.get()) != FILE_TYPE_DISK ||
      GetFileInformationByHandle(file.get(), &facts) == 0 ||
      GetFileInformationByHandleEx(file.get(), FileBasicInfo, &times, sizeof(times)) == 0) {
    return std::nullopt;
  }
  FileStamp stamp{from_halves(facts.nFileSizeHigh, facts.nFileSizeLow),
                  nanoseconds_in(times.LastWriteTime), nanoseconds_in(times.ChangeTime),
                  facts.dwVolumeSerialNumber,
                  from_halves(facts.nFileIndexHigh, facts.nFileIndexLow)};
  stamp.settle(now);
  return stamp;
}

// Windows takes `..` off a path before it follows any link, and so does `absolute`. It cannot give
// the final path of a missing file, nor of any on some RAM disks, nor in Wine of a long one.
std::string real_path_of(const fs::path& path) {
  std::error_code error;
  fs::path known = fs::absolute(path, error).lexically_normal();
  for (fs::path rest; !error; known = known.parent_path()) {
    const Handle file = open_handle(known, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    const std::optional<fs::path> real = file ? final_path_of(file.get()) : std::nullopt;
    if (real || !known.has_relative_path()) {
      return (rest.empty() ? real.value_or(known) : real.value_or(known) / rest).generic_string();
    }
    if (names_another_file(known)) {
      break;
    }
    const fs::path name = file ? name_on_disk(known) : known.filename();
    rest = rest.empty() ? name : name / rest;
  }
  return "";
}

bool is_link(const fs::directory_entry& entry) {
  return names_another_file(entry.path());
}

void write_file(const fs::path& path, std::string_view bytes) {
  Handle file;
  const auto create = [&] {
    file = open_handle(path, GENERIC_WRITE, CREATE_ALWAYS);
    return static_cast<bool>(file);
  };
  if (!once_it_is_free(create) || !transfer(WriteFile, file.get(), 0, std::span(bytes))) {
    fail("write", path);
  }
}

void rename_file(const fs::path& from, const fs::path& to) {
  const auto at_once = [&] {
    return MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) != 0;
  };
  if (once_it_is_free([&] { return rename_under_readers(from, to) || at_once(); })) {
    return;
  }
  const std::error_code first_error = last_error();
  if (!stamp_of(to)) {
    throw Failure("write", to, first_error);
  }
  if (!rename_in_two_steps(from, to)) {
    fail("write", to);
  }
}

void flush_to_disk(std::span<const fs::path> paths) {
  constexpr unsigned flushes_at_once = 32;
  Workers{flushes_at_once, {}}.run(
      "flushing", paths.size(),
      [&](std::size_t index, unsigned /*worker*/) { flush(paths[index]); });
}

// The lock is the file itself, opened so that nobody else can. Windows removes it as it is closed,
// and denies access to it meanwhile. The bake that had it may then remove the folder too.
FolderLock::FolderLock(const fs::path& folder) : path_(folder / ".worldbake-lock") {
  for (int refusals = 0; refusals < most_pauses; Sleep(pause_in_milliseconds)) {
    create_folders(folder);
    Handle file = open_handle(path_, GENERIC_WRITE | DELETE, OPEN_ALWAYS,
                              FILE_FLAG_DELETE_ON_CLOSE | FILE_FLAG_OPEN_REPARSE_POINT, 0);
    if (file) {
      file_ = reinterpret_cast<std::intptr_t>(file.release());
      return;
    }
    refusals = GetLastError() == ERROR_SHARING_VIOLATION ? 0 : refusals + 1;
  }
  fail("write", path_);
}

FolderLock::~FolderLock() {
  CloseHandle(handle_of(file_));
}

TemporaryFile::TemporaryFile()
    : path_(random_name_beside(fs::temp_directory_path() / "worldbake").string()) {
  Handle file = open_handle(path_, GENERIC_READ | GENERIC_WRITE, CREATE_NEW,
                            FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, 0);
  if (!file) {
    fail("write", path_);
  }
  file_ = reinterpret_cast<std::intptr_t>(file.release());
}

TemporaryFile::~TemporaryFile() {
  CloseHandle(handle_of(file_));
}

void TemporaryFile::write(std::uint64_t offset, std::string_view bytes) const {
  if (!transfer(WriteFile, handle_of(file_), offset, std::span(bytes))) {
    fail("write", path_);
  }
}

std::string TemporaryFile::read(std::uint64_t offset, std::size_t size) const {
  std::string bytes(size, '\0');
  if (!transfer(ReadFile, handle_of(file_), offset, std::span(bytes))) {
    fail("read", path_);
  }
  return bytes;
}

}  // namespace worldbake::baker::system
