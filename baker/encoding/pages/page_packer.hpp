#pragma once

#include <cstddef>
#include <string>

#include "formats/page/packed_page.hpp"

namespace worldbake::baker {

struct PackedPage {
  std::string bytes;
  std::size_t tail_start = 0;
};

/// Packs a page into the form that `unpack_page` reverses. The page's tables must be valid. If
/// it is an own part, `left_out` is the size of the rest.
PackedPage pack_page(detail::Bytes page, detail::IdColumn id_column = detail::IdColumn::ids,
                     std::size_t left_out = 0);

}  // namespace worldbake::baker
