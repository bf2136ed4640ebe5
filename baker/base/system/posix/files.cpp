#include "baker/base/system/files.hpp"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <deque>
#include <utility>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "baker/base/support/workers.hpp"
#include "baker/base/system/system.hpp"

namespace worldbake::baker::system {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(std::string_view action, const fs::path& path) {
  throw Failure(action, path, {errno, std::generic_category()});
}

class OpenFile {
 public:
  OpenFile(const fs::path& path, int flags)
      : descriptor_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {
    if (descriptor_ < 0) {
      fail("write", path);
    }
  }
  explicit OpenFile(int descriptor) : descriptor_(descriptor) {}
  ~OpenFile() {
    if (descriptor_ >= 0) {
      close(descriptor_);
    }
  }
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;

  int get() const { return descriptor_; }
  int release() { return std::exchange(descriptor_, -1); }

 private:
  int descriptor_;
};

/// Calls `step(done)` until `size` bytes are done. Each step reads or writes from the offset
/// `done`.
template <class Step>
void transfer(std::string_view action, const fs::path& path, std::size_t size, Step step) {
  for (std::size_t done = 0; done < size;) {
    errno = EIO;  // This is the error if a step transfers nothing and sets no error of its own.
    const ssize_t count = step(done);
    if (count <= 0 && errno != EINTR) {
      fail(action, path);
    }
    done += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
  }
}

std::int64_t nanoseconds_in(const timespec& time) {
  constexpr std::int64_t farthest = 9'000'000'000;
  return std::clamp<std::int64_t>(time.tv_sec, -farthest, farthest) * 1'000'000'000 + time.tv_nsec;
}

void flush(const fs::path& path, int (*how)(int)) {
  // Some file systems cannot flush a folder, and say so with EINVAL.
  if (how(OpenFile(path, O_RDONLY).get()) != 0 && errno != EINVAL) {
    fail("write", path);
  }
}

void wait_for_lock(const OpenFile& file, const fs::path& path) {
  // On a file system that has no locks at all, a bake goes ahead without one.
  while (flock(file.get(), LOCK_EX) != 0 && errno != ENOSYS && errno != EOPNOTSUPP) {
    if (errno != EINTR) {
      fail("lock", path);
    }
  }
}

bool has_name(const OpenFile& file, const fs::path& path) {
  struct stat held {};
  struct stat named {};
  return fstat(file.get(), &held) == 0 && stat(path.c_str(), &named) == 0 &&
         held.st_ino == named.st_ino;
}

}  // namespace

std::optional<FileStamp> stamp_of(const fs::path& path) {
  const auto now = std::chrono::system_clock::now();
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) {
    return std::nullopt;
  }
#ifdef __APPLE__
  const auto [modified, changed] = std::pair(status.st_mtimespec, status.st_ctimespec);
#else
  const auto [modified, changed] = std::pair(status.st_mtim, status.st_ctim);
#endif
  FileStamp stamp{static_cast<std::uint64_t>(status.st_size), nanoseconds_in(modified),
                  nanoseconds_in(changed), static_cast<std::uint64_t>(status.st_dev),
                  status.st_ino};
  stamp.settle(now);
  return stamp;
}

// The standard library's `weakly_canonical` does not follow a link whose target is missing.
std::string real_path_of(const fs::path& path) {
  constexpr int most_links = 40;            // As in Linux.
  constexpr std::size_t most_bytes = 4095;  // The system cannot say if a longer path is a link.
  std::error_code error;
  const fs::path absolute = fs::absolute(path, error);
  std::deque<fs::path> parts(absolute.begin(), absolute.end());
  fs::path real;
  for (int links = 0; !parts.empty();) {
    const fs::path part = std::move(parts.front());
    parts.pop_front();
    const fs::path next = real / part;
    if (error || links > most_links || next.native().size() > most_bytes) {
      return "";
    }
    std::error_code missing;
    if (part == "..") {
      real = real.parent_path();
    } else if (part.empty() || part == ".") {
      continue;
    } else if (fs::is_symlink(next, missing)) {
      const fs::path target = fs::read_symlink(next, error);
      parts.insert(parts.begin(), target.begin(), target.end());
      ++links;
    } else {
      real = next;
    }
  }
  return error ? "" : real.generic_string();
}

bool is_link(const fs::directory_entry& entry) {
  std::error_code ignored;
  return entry.is_symlink(ignored);
}

void write_file(const fs::path& path, std::string_view bytes) {
  OpenFile file(path, O_WRONLY | O_CREAT | O_TRUNC);
  transfer("write", path, bytes.size(),
           [&](std::size_t done) { return write(file.get(), &bytes[done], bytes.size() - done); });
  if (close(file.release()) != 0) {
    fail("write", path);
  }
}

void rename_file(const fs::path& from, const fs::path& to) {
  std::error_code error;
  fs::rename(from, to, error);
  if (error) {
    throw Failure("write", to, error);
  }
}

void flush_to_disk(std::span<const fs::path> paths) {
#ifdef __linux__
  // Each flush waits for the disk, so for many files it is quicker to flush the whole file system.
  constexpr std::size_t most_single_flushes = 256;
  if (paths.size() > most_single_flushes) {
    flush(paths.front(), syncfs);
    return;
  }
#endif
  // Flushes that wait together share one write of the file system's journal.
  constexpr unsigned flushes_at_once = 32;
  Workers{flushes_at_once, {}}.run(
      "flushing", paths.size(),
      [&](std::size_t index, unsigned /*worker*/) { flush(paths[index], fsync); });
#ifdef __APPLE__
  // There `fsync` leaves the bytes in the drive's own cache. Not every file system can empty that.
  if (!paths.empty()) {
    fcntl(OpenFile(paths.front(), O_RDONLY).get(), F_FULLFSYNC);
  }
#endif
}

// The bake that had the lock removes its file, and the folder too if it made that and then failed.
// So a lock counts only if the file still has its name once it is locked.
FolderLock::FolderLock(const fs::path& folder) : path_(folder / ".worldbake-lock") {
  constexpr int most_tries = 1000;
  for (int tries = 0; file_ < 0; ++tries) {
    create_folders(folder);
    const int descriptor = open(path_.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (descriptor < 0 && (errno != ENOENT || tries == most_tries)) {
      fail("write", path_);
    }
    if (descriptor < 0) {
      continue;
    }
    OpenFile opened(descriptor);
    wait_for_lock(opened, path_);
    if (tries == most_tries || has_name(opened, path_)) {
      file_ = opened.release();
    }
  }
}

FolderLock::~FolderLock() {
  unlink(path_.c_str());
  close(static_cast<int>(file_));
}

TemporaryFile::TemporaryFile() {
  const char* folder = std::getenv("TMPDIR");
  path_ = fs::path(folder != nullptr && *folder != '\0' ? folder : "/tmp") / "worldbake-XXXXXX";
  file_ = mkstemp(path_.data());
  if (file_ < 0) {
    fail("write", path_);
  }
  unlink(path_.c_str());
}

TemporaryFile::~TemporaryFile() {
  close(static_cast<int>(file_));
}

void TemporaryFile::write(std::uint64_t offset, std::string_view bytes) const {
  transfer("write", path_, bytes.size(), [&](std::size_t done) {
    return pwrite(static_cast<int>(file_), &bytes[done], bytes.size() - done,
                  static_cast<off_t>(offset + done));
  });
}

std::string TemporaryFile::read(std::uint64_t offset, std::size_t size) const {
  std::string bytes(size, '\0');
  transfer("read", path_, size, [&](std::size_t done) {
    return pread(static_cast<int>(file_), &bytes[done], size - done,
                 static_cast<off_t>(offset + done));
  });
  return bytes;
}

}  // namespace worldbake::baker::system
