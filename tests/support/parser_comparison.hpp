#pragma once

#include <string>

namespace worldbake::test {

/// What the fast scanner and yaml-cpp make of one file: each node's kind, place and text, and any
/// messages. Both are empty if the scanner leaves the file to yaml-cpp.
struct Parses {
  bool is_scanned = false;
  std::string by_scanner;
  std::string by_yaml_cpp;

  bool agree() const { return by_scanner == by_yaml_cpp; }
};

Parses parse_both_ways(std::string bytes);

}  // namespace worldbake::test
