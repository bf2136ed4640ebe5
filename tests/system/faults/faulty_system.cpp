#include "tests/system/faults/faulty_system.hpp"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <mutex>
#include <string_view>

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace worldbake::test {
namespace {

namespace fs = std::filesystem;

std::atomic<bool> is_watching = false;

struct Watch {
  std::mutex mutex;
  std::string folder;
  Fault fault = Fault::none;
  std::size_t number = 0;
  std::vector<SystemCall> calls;
} watch;

/// Notes a call, and gives its fault. With one, `errno` is set.
Fault fault_of(std::string_view name, const fs::path& path) {
  const std::scoped_lock lock(watch.mutex);
  if (!path.native().starts_with(watch.folder)) {
    return Fault::none;
  }
  const std::size_t number = watch.calls.size();
  watch.calls.push_back({std::string(name), path});
  const bool needs_room = name != "read" && name != "open" && name != "close";
  const bool has_fault = watch.fault == Fault::full_disk ? number >= watch.number && needs_room
                                                         : number == watch.number;
  errno = watch.fault == Fault::full_disk ? ENOSPC : EIO;
  return has_fault ? watch.fault : Fault::none;
}

fs::path path_of(int file) {
  std::error_code ignored;
  return fs::read_symlink("/proc/self/fd/" + std::to_string(file), ignored);
}

fs::path path_of(const char* path) {
  return path;
}

/// `in_part()` does what a call that has a fault still gets done.
template <class File, class InPart = void (*)()>
bool fails(
    std::string_view name, File file, InPart in_part = [] {}) {
  const int errno_before = errno;
  const Fault fault = is_watching ? fault_of(name, path_of(file)) : Fault::none;
  if (fault != Fault::none) {
    in_part();
  } else {
    errno = errno_before;
  }
  if (fault == Fault::crash) {
    std::raise(SIGKILL);
  }
  return fault != Fault::none;
}

/// The C library's own function, for one that stands in for it.
template <auto StandIn>
auto real(const char* name) {
  return reinterpret_cast<decltype(StandIn)>(dlsym(RTLD_NEXT, name));
}

int open_file(const char* path, int flags, mode_t mode) {
  return fails((flags & O_CREAT) != 0 ? "create" : "open", path)
             ? -1
             : openat(AT_FDCWD, path, flags, mode);
}

}  // namespace

FaultySystem::FaultySystem(const fs::path& folder, Fault fault, std::size_t number) {
  watch.folder = folder.string();
  watch.fault = fault;
  watch.number = number;
  watch.calls.clear();
  is_watching = true;
}

FaultySystem::~FaultySystem() {
  is_watching = false;
}

std::vector<SystemCall> FaultySystem::calls() {
  const std::scoped_lock lock(watch.mutex);
  return watch.calls;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

int open(const char* path, int flags, ...) {
  va_list more;
  va_start(more, flags);
  const mode_t mode = (flags & O_CREAT) != 0 ? va_arg(more, mode_t) : 0;
  va_end(more);
  return open_file(path, flags, mode);
}

[[gnu::alias("open")]] int open64(const char* path, int flags, ...);

FILE* fopen64(const char* path, const char* mode) {
  return fails("open", path) ? nullptr : real<fopen64>("fopen64")(path, mode);
}

ssize_t read(int file, void* bytes, size_t size) {
  return fails("read", file) ? -1 : real<read>("read")(file, bytes, size);
}

ssize_t write(int file, const void* bytes, size_t size) {
  const auto write_some = [&](size_t some) { return real<write>("write")(file, bytes, some); };
  return fails("write", file, [&] { write_some(size / 2); }) ? -1 : write_some(size);
}

int close(int file) {
  const auto close_it = [&] { return real<close>("close")(file); };
  return fails("close", file, close_it) ? -1 : close_it();
}

int fsync(int file) {
  return fails("flush", file) ? -1 : real<fsync>("fsync")(file);
}

int ftruncate64(int file, off64_t size) noexcept {
  return fails("truncate", file) ? -1 : real<ftruncate64>("ftruncate64")(file, size);
}

int rename(const char* from, const char* to) noexcept {
  return fails("rename", from) ? -1 : real<rename>("rename")(from, to);
}

int mkdir(const char* path, mode_t mode) noexcept {
  return fails("create", path) ? -1 : real<mkdir>("mkdir")(path, mode);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

}  // namespace worldbake::test
