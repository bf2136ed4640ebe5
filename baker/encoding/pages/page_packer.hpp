#pragma once

#include <cstddef>
#include <string>

#include "worldbake/detail/bytes.hpp"

namespace worldbake::baker {

struct PackedPage {
  std::string bytes;
  std::size_t tail_start = 0;
};

/// Gives what `unpack_page` turns back into this page, whose tables must be sound.
PackedPage pack_page(detail::Bytes page);

}  // namespace worldbake::baker
