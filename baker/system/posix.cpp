#include <algorithm>
#include <cerrno>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <fmt/core.h>
#include <sched.h>
#include <sys/file.h>
#include <unistd.h>

#include "baker/system/system.hpp"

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

void flush(const fs::path& path, int (*how)(int)) {
  // Some file systems cannot flush a folder, and say so with EINVAL.
  if (how(OpenFile(path, O_RDONLY).get()) != 0 && errno != EINVAL) {
    fail("write", path);
  }
}

}  // namespace

Failure::Failure(std::string_view action, const fs::path& path, std::error_code why)
    : std::runtime_error(fmt::format("cannot {} '{}': {}", action, path.string(), why.message())) {}

void write_file(const fs::path& path, std::string_view bytes) {
  OpenFile file(path, O_WRONLY | O_CREAT | O_TRUNC);
  while (!bytes.empty()) {
    const ssize_t written = write(file.get(), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) {
      fail("write", path);
    }
    bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
  }
  if (close(file.release()) != 0) {
    fail("write", path);
  }
}

void flush_to_disk(std::span<const fs::path> paths) {
#ifdef __linux__
  // Each flush waits for the disk, so for many files it is quicker to flush all that it holds.
  if (paths.size() > 256) {
    flush(paths.front(), syncfs);
    return;
  }
#endif
  for (const fs::path& path : paths) {
    flush(path, fsync);
  }
}

FolderLock::FolderLock(const fs::path& folder)
    : descriptor_(OpenFile(folder, O_RDONLY | O_DIRECTORY).release()) {
  // On a file system that has no locks, a bake goes ahead without one.
  while (flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) {
  }
}

FolderLock::~FolderLock() {
  close(descriptor_);
}

bool is_standard_error_a_terminal() {
  return isatty(STDERR_FILENO) != 0;
}

unsigned processor_count() {
#ifdef __linux__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof(allowed), &allowed) == 0) {
    return static_cast<unsigned>(CPU_COUNT(&allowed));
  }
#endif
  return std::max(std::thread::hardware_concurrency(), 1U);
}

}  // namespace worldbake::baker::system
