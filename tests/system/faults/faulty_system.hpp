#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

// A program that links this calls the system through it, so that a test can make a call go wrong.
namespace worldbake::test {

enum class Fault {
  none,
  error,      ///< That one call fails.
  full_disk,  ///< A write is cut short, and from then on whatever needs room fails.
  crash,      ///< A write is cut short, and the process is killed.
};

struct SystemCall {
  std::string name;
  std::filesystem::path path;
};

/// While it lives, it notes the calls that open, read, write, flush, close, rename or create
/// anything in a folder. The one with that number, from 0, has the fault.
class FaultySystem {
 public:
  explicit FaultySystem(const std::filesystem::path& folder, Fault fault = Fault::none,
                        std::size_t number = 0);
  ~FaultySystem();
  FaultySystem(const FaultySystem&) = delete;
  FaultySystem& operator=(const FaultySystem&) = delete;

  static std::vector<SystemCall> calls();
};

}  // namespace worldbake::test
