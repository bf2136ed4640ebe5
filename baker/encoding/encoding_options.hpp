#pragma once

#include <cstdint>
#include <tuple>

namespace worldbake::baker {

/// The choices that decide a bake's bytes, besides its sources.
struct EncodingOptions {
  std::uint32_t page_size = 0;
  int compression = 0;
  bool strip_names = false;

  static auto members(auto& self) {
    return std::tie(self.page_size, self.compression, self.strip_names);
  }
};

}  // namespace worldbake::baker
