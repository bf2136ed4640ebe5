#include "baker/base/system/shared_libraries.hpp"

#include <dlfcn.h>

namespace worldbake::baker::system {

std::optional<std::filesystem::path> shared_library_with(const char* function) {
  Dl_info library{};
  if (dladdr(dlsym(RTLD_DEFAULT, function), &library) == 0) {
    return std::nullopt;
  }
  return library.dli_fname;
}

}  // namespace worldbake::baker::system
