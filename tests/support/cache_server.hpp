#pragma once

#include <string>
#include <string_view>

#include "tests/support/scratch_folder.hpp"

namespace worldbake::test {

/// A port on loopback that is ours. Unless it is told to listen, it refuses connections.
class Port {
 public:
  Port();
  ~Port();

  /// Connections then succeed, and are never answered.
  void listen_in_silence() const;

  std::string url() const { return "http://127.0.0.1:" + std::to_string(number); }

  int number = 0;

 private:
  int socket_;
};

/// An nginx on loopback that takes PUT, and keeps its files under `data` in its folder.
class CacheServer {
 public:
  ~CacheServer();

  /// `locations` goes in its `server` block, and `around` beside that. With `is_secure`, it has a
  /// certificate of its own making in `cert.pem`.
  void start(std::string_view locations, std::string_view around = "", bool is_secure = false);

  FileContents entries(const std::string& path) const {
    return contents_of(folder.path() / ("data" + path) / "ac");
  }

  ScratchFolder folder;
  std::string url;

 private:
  int process_ = 0;
};

}  // namespace worldbake::test
