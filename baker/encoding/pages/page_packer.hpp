#pragma once

#include <cstddef>
#include <string>

#include "worldbake/detail/bytes.hpp"

namespace worldbake::baker {

struct PackedPage {
  std::string bytes;
  std::size_t tail_start = 0;
};

/// Packs a page into the form that `unpack_page` reverses. The page's tables must be valid.
PackedPage pack_page(detail::Bytes page);

}  // namespace worldbake::baker
