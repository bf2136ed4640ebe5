#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "formats/page/packed_page.hpp"

namespace worldbake::baker {

/// A page as it is in memory and, if it takes shared values, as it is stored.
/// formats/page/page_assembly.hpp explains the two parts.
struct WrittenPage {
  std::vector<std::byte> whole;
  std::string recipe{};  ///< This is empty if the page takes nothing.
  std::vector<std::byte> own_part{};
  detail::IdColumn id_column = detail::IdColumn::ids;
};

struct PackedPage {
  std::string bytes;
  std::size_t tail_start = 0;
};

/// Gives any recipe, and then the page or its own part in the form that `unpack_page` reverses. The
/// page's tables must be valid.
PackedPage pack_page(const WrittenPage& written);

}  // namespace worldbake::baker
