#include "formats/page/page_arrays.hpp"

namespace worldbake::detail {
namespace {

bool has_valid_groups(const PageHeader& page) {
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

bool has_valid_tables(Bytes page) {
  if (page.size() < sizeof(PageHeader)) {
    return false;
  }
  const auto& header = *reinterpret_cast<const PageHeader*>(page.data());
  std::uint64_t used = header.tables_size();
  if (header.size != page.size() || used > page.size() || !has_valid_groups(header)) {
    return false;
  }
  bool sound = true;
  for_each_array(header, [&](PageArray array) {
    sound = sound && array.offset >= used && array.offset % array_alignment == 0;
    used = array.offset + array.size();
  });
  return sound && used <= page.size();
}

}  // namespace worldbake::detail
