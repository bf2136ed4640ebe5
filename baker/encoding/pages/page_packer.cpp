#include "baker/encoding/pages/page_packer.hpp"

#include "baker/encoding/pages/lane_packer.hpp"

namespace worldbake::baker {

PackedPage pack_page(const WrittenPage& written) {
  const detail::Bytes page = written.recipe.empty() ? written.whole : written.own_part;
  const auto& header = *reinterpret_cast<const detail::PageHeader*>(page.data());
  const std::string_view bytes = detail::text_of(page);
  std::string front(sizeof(std::uint32_t), '\0');
  std::string tail;
  front.reserve(page.size());
  LanePacker lanes(header, static_cast<std::uint32_t>(written.whole.size() - page.size()));
  std::size_t done = 0;
  detail::for_each_packed_array(header, [&](const detail::PageArray& array) {
    front += bytes.substr(done, array.offset - done);
    if (array.column == detail::Column::id && written.id_column == detail::IdColumn::ids) {
      tail += bytes.substr(array.offset, array.size());
    } else {
      lanes.pack(array, front, tail);
    }
    done = array.offset + array.size();
  });
  front += bytes.substr(done);
  const auto tail_start = static_cast<std::uint32_t>(front.size());
  std::memcpy(front.data(), &tail_start, sizeof(tail_start));
  front.insert(0, written.recipe);
  return {std::move(front.append(tail)), written.recipe.size() + tail_start};
}

}  // namespace worldbake::baker
