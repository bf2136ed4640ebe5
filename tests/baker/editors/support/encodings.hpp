#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "worldbake/values/math.hpp"

namespace worldbake::test {

template <class T>
std::string bytes_of(const std::vector<T>& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T)};
}

/// `method` is `zlib`, `gzip` or `zstd`; or empty, to leave the bytes as they are.
std::string compressed(std::string bytes, std::string_view method);

struct Picture {
  int width = 0;
  int height = 0;
  std::vector<Color> pixels;  ///< Row by row.
};

/// A PNG file in which no tile looks like another, however it is flipped. One pixel in seven is
/// transparent, and one in eleven magenta.
std::string patterned_png(int width, int height);

Picture decode_png(std::string_view file);

}  // namespace worldbake::test
