#pragma once

#include <fstream>
#include <sstream>
#include <string>

namespace worldbake::test {

/// The text of one of the worlds whose headers the build generates.
inline std::string source_of(const std::string& world) {
  std::ostringstream text;
  text << std::ifstream(WORLDBAKE_WORLDS "/" + world + ".yaml").rdbuf();
  return text.str();
}

}  // namespace worldbake::test
