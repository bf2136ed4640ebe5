#include "baker/base/system/this_process.hpp"

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <thread>

#include <dlfcn.h>
#include <sched.h>
#include <sys/random.h>
#include <unistd.h>

namespace worldbake::baker::system {

void prepare_process() {
  std::signal(SIGXFSZ, SIG_IGN);
}

bool write_to_stream(std::FILE* stream, std::string_view bytes) {
  return (bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size()) &&
         std::fflush(stream) == 0;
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

// libc++'s `random_device` reads /dev/urandom, which a bare container lacks.
unsigned random_number() {
  unsigned number = 0;
  if (getentropy(&number, sizeof(number)) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot get a random number");
  }
  return number;
}

std::optional<std::filesystem::path> shared_library_with(const char* function) {
  Dl_info library{};
  if (dladdr(dlsym(RTLD_DEFAULT, function), &library) == 0) {
    return std::nullopt;
  }
  return library.dli_fname;
}

}  // namespace worldbake::baker::system
