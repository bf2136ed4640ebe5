#include "formats/page/packed_page.hpp"

#include <algorithm>

namespace worldbake::detail {

bool unpack_page(Bytes packed, std::span<std::byte> page, IdColumn id_column,
                 Instructions instructions) {
  const auto tail_start = ByteReader(packed).plain<std::uint32_t>();
  if (tail_start > packed.size() || page.size() < sizeof(PageHeader)) {
    return false;
  }
  ByteReader front(packed.first(tail_start));
  ByteReader tail(packed.subspan(tail_start));
  front.bytes(sizeof(tail_start));

  std::size_t done = 0;
  const auto copy_up_to = [&](std::uint64_t end, ByteReader& source) {
    const Bytes bytes = source.bytes(end - done);
    std::copy_n(bytes.data(), bytes.size(), page.data() + done);
    done = static_cast<std::size_t>(end);
    return source.ok();
  };
  const auto& header = *reinterpret_cast<const PageHeader*>(page.data());
  if (!copy_up_to(sizeof(header), front) || header.tables_size() > page.size() ||
      !copy_up_to(header.tables_size(), front) || !has_valid_tables(page)) {
    return false;
  }
  bool is_valid = true;
  for_each_packed_array(header, [&](const PageArray& array) {
    is_valid = is_valid && copy_up_to(array.offset, front) &&
               (array.column == Column::id && id_column == IdColumn::ids
                    ? copy_up_to(done + array.size(), tail)
                    : decode_lanes(array, front, tail, &page[done], instructions));
    done = static_cast<std::size_t>(array.offset + array.size());
  });
  return is_valid && copy_up_to(page.size(), front) && !front.has_more() && !tail.has_more();
}

}  // namespace worldbake::detail
