#include "formats/page/page_arrays.hpp"

#include <cstring>

#include "formats/page/transpose.hpp"

namespace worldbake::detail {
namespace {

using Rearrange = void (*)(const std::byte*, std::size_t count, std::size_t stride, std::byte*);

/// Copies a page, passing each array that is long enough to gain from it through `rearrange`.
void rearrange_page(Bytes from, std::byte* to, Rearrange rearrange) {
  std::size_t copied = 0;
  for_each_array(*reinterpret_cast<const PageHeader*>(from.data()), [&](PageArray array) {
    if (array.count >= fewest_transposed && array.stride > 1) {
      std::memcpy(to + copied, from.data() + copied, array.offset - copied);
      rearrange(from.data() + array.offset, array.count, array.stride, to + array.offset);
      copied = array.offset + static_cast<std::size_t>(array.size());
    }
  });
  std::memcpy(to + copied, from.data() + copied, from.size() - copied);
}

bool has_sound_groups(const PageHeader& page) {
  std::uint64_t objects = 0;
  for (const GroupRecord& group : page.groups()) {
    if (group.count == 0 || group.named_count > group.count ||
        (group.named_count != 0 && group.offset_of(Column::id) == 0) ||
        (group.stride != 0 && group.offset_of(Column::fields) == 0)) {
      return false;
    }
    objects += group.count;
  }
  return objects == page.object_count && objects <= max_page_objects;
}

}  // namespace

bool has_sound_tables(Bytes page) {
  if (page.size() < sizeof(PageHeader)) {
    return false;
  }
  const auto& header = *reinterpret_cast<const PageHeader*>(page.data());
  std::uint64_t used = header.tables_size();
  if (header.size != page.size() || used > page.size() || !has_sound_groups(header)) {
    return false;
  }
  bool sound = true;
  for_each_array(header, [&](PageArray array) {
    sound = sound && array.offset >= used && array.offset % array_alignment == 0;
    used = array.offset + array.size();
  });
  return sound && used <= page.size();
}

void transpose_page(Bytes page, std::byte* transposed) {
  rearrange_page(page, transposed, transpose);
}

void restore_page(Bytes transposed, std::byte* page) {
  rearrange_page(transposed, page, restore);
}

}  // namespace worldbake::detail
