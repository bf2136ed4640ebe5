#include "baker/cache/curl_library.hpp"

#ifdef WORLDBAKE_CURL_FILE
#include <stdexcept>
#include <string>

#include <dlfcn.h>

namespace {

void* find_in_curl(const char* function) {
  static void* const library = dlopen(WORLDBAKE_CURL_FILE, RTLD_LAZY);
  void* found = library != nullptr ? dlsym(library, function) : nullptr;
  if (found == nullptr) {
    throw std::runtime_error("a remote cache needs " WORLDBAKE_CURL_FILE ", with " +
                             std::string(function));
  }
  return found;
}

}  // namespace

#define WORLDBAKE_CURL(name) reinterpret_cast<decltype(&curl_##name)>(find_in_curl("curl_" #name))
#else
#define WORLDBAKE_CURL(name) curl_##name
#endif

namespace worldbake::baker {

const CurlLibrary& curl() {
  static const CurlLibrary library{WORLDBAKE_CURL(global_init),  WORLDBAKE_CURL(global_cleanup),
                                   WORLDBAKE_CURL(easy_init),    WORLDBAKE_CURL(easy_cleanup),
                                   WORLDBAKE_CURL(easy_setopt),  WORLDBAKE_CURL(easy_getinfo),
                                   WORLDBAKE_CURL(easy_perform), WORLDBAKE_CURL(easy_strerror),
                                   WORLDBAKE_CURL(slist_append), WORLDBAKE_CURL(slist_free_all),
                                   WORLDBAKE_CURL(url),          WORLDBAKE_CURL(url_cleanup),
                                   WORLDBAKE_CURL(url_set),      WORLDBAKE_CURL(url_get),
                                   WORLDBAKE_CURL(free)};
  return library;
}

}  // namespace worldbake::baker
