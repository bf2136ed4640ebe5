#include "runtime-loader/objects/pages/page_reader.hpp"

#include <algorithm>
#include <array>

namespace worldbake::detail {

PageReader::PageReader(Files& files, const Manifest& manifest, const HomeRecord& home,
                       Decoder& decoder, std::span<std::byte> scratch,
                       const std::atomic<bool>& is_cancelled)
    : schema_(manifest.schema),
      decoder_(decoder),
      scratch_(scratch),
      is_cancelled_(is_cancelled),
      level_file_(files, {FileKind::level, manifest.levels[home.level].file}),
      pages_file_(level_file_) {
  status_ = level_file_.explain(find_unit(home));
  if (home.is_prefab == 0) {
    pages_file_ = BakedFile(files, {FileKind::chunk, unit_.key});
  }
}

Code PageReader::find_unit(const HomeRecord& home) {
  FileHeader header;
  std::array<SectionRecord, 32> table{};
  Code code = level_file_.read_record(0, header);
  const std::span sections =
      std::span(table).first(std::min<std::size_t>(header.section_count, table.size()));
  code =
      code == Code::ok ? level_file_.read(sizeof(header), std::as_writable_bytes(sections)) : code;
  const auto section = [&](Tag tag) {
    const auto found = std::ranges::find(sections, tag, &SectionRecord::tag);
    return found != sections.end() ? *found : SectionRecord();
  };
  page_table_ = section(Tag::pages);
  return code == Code::ok ? read_from(section(home.is_prefab != 0 ? Tag::prefabs : Tag::chunks),
                                      home.unit, unit_)
                          : code;
}

const PageHeader* PageReader::page(std::uint32_t number) {
  if (status_ && number < unit_.pages.count && number != current_) {
    BlobRecord blob;
    const Code code = is_cancelled_
                          ? Code::loading
                          : read_from(page_table_, std::uint64_t{unit_.pages.first} + number, blob);
    status_ = code != Code::ok || blob.memory_size > scratch_.size()
                  ? level_file_.status(code != Code::ok ? code : Code::damaged)
                  : decoder_.decode_page(pages_file_, blob, schema_, scratch_.data());
    current_ = number;
  }
  return status_ && number == current_ ? reinterpret_cast<const PageHeader*>(scratch_.data())
                                       : nullptr;
}

}  // namespace worldbake::detail
