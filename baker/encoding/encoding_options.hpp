#pragma once

#include <cstdint>

#include "baker/base/support/members.hpp"

namespace worldbake::baker {

/// The choices that decide a bake's bytes, besides its sources.
struct EncodingOptions {
  std::uint32_t page_size = 0;
  int compression = 0;
  bool strip_names = false;

  static auto members(auto& self) { return tie_members<3>(self); }
};

}  // namespace worldbake::baker
