#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "baker/base/diagnostics/source_file.hpp"

namespace worldbake::baker::yaml {

/// An error in the file that is being read. An error that ends the reading is thrown, because that
/// is the only way to stop yaml-cpp. `read_yaml` catches it.
struct Mistake {
  std::size_t offset = 0;
  std::string text;
};

inline Location location_in(const SourceFile& file, std::size_t offset) {
  return {&file, static_cast<std::uint32_t>(offset)};
}

}  // namespace worldbake::baker::yaml
