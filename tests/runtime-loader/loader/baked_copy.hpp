#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/test_world.hpp"

namespace worldbake::test {

/// A copy of a baked world in memory, for a test to damage.
class BakedCopy {
 public:
  /// Bakes `sources`.
  explicit BakedCopy(const TestWorld& sources);

  std::map<std::string, std::string> files;

  /// The name of the largest file with this extension, such as `.wbc`.
  std::string largest(std::string_view extension) const;

  /// Opens the files as they are now and loads `main`. If that works, reads every value in it.
  Status try_load() const;

  /// Puts other bytes in place of the only page of `main`, and mends every checksum.
  void replace_page(std::string_view page);

  /// Mends the checksum of a file's head, and what the manifest says of it.
  void reseal(const std::string& name);

 private:
  std::size_t buffer_size_;
};

/// All that can be read of an object, as text.
std::string describe(const Object& object);

}  // namespace worldbake::test
