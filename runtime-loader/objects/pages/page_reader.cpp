#include "runtime-loader/objects/pages/page_reader.hpp"

#include <algorithm>
#include <array>

#include "runtime-loader/decoding/whole_head.hpp"

namespace worldbake::detail {

PageReader::PageReader(Files& files, const Manifest& manifest, const HomeRecord& home,
                       Decoder& decoder, std::span<std::byte> scratch,
                       const std::atomic<bool>& is_cancelled)
    : schema_(manifest.schema),
      decoder_(decoder),
      scratch_(scratch),
      is_cancelled_(is_cancelled),
      table_file_(files, {FileKind::level, manifest.levels[home.level].file}),
      pages_file_(table_file_) {
  const LevelRecord& level = manifest.levels[home.level];
  status_ = is_cut(table_file_, level.head_size) ? find_in_cut_level(home, level)
                                                 : find_in_whole_level(home, level);
}

void PageReader::choose_pages_file(const HomeRecord& home, const LevelRecord& level) {
  pages_file_ = table_file_.sibling(home.is_prefab != 0 ? file_of_prefab(unit_, level.file)
                                                        : FileName(FileKind::chunk, unit_.key));
}

Status PageReader::find_in_whole_level(const HomeRecord& home, const LevelRecord& level) {
  SectionRecord units;
  Code code = find_sections(home.is_prefab != 0 ? Tag::prefabs : Tag::chunks, units);
  code = code == Code::ok ? read_from(units, home.unit, unit_) : code;
  choose_pages_file(home, level);
  return table_file_.explain(code);
}

// The unit's own file repeats the records of its pages, which saves finding them in fragments.
Status PageReader::find_in_cut_level(const HomeRecord& home, const LevelRecord& level) {
  const std::uint64_t first = home.is_prefab != 0 ? level.chunk_count : 0;
  const Result<ChunkRecord> unit = read_unit_of_cut_level(table_file_, first + home.unit, decoder_);
  if (!unit) {
    return unit.status();
  }
  unit_ = *unit;
  unit_.pages.first = 0;
  choose_pages_file(home, level);
  table_file_ = pages_file_;
  return table_file_.explain(find_sections(Tag::pages, page_table_));
}

Code PageReader::find_sections(Tag tag, SectionRecord& other) {
  FileHeader header;
  std::array<SectionRecord, 32> table{};
  Code code = table_file_.read_record(0, header);
  const std::span sections =
      std::span(table).first(std::min<std::size_t>(header.section_count, table.size()));
  code =
      code == Code::ok ? table_file_.read(sizeof(header), std::as_writable_bytes(sections)) : code;
  const auto section = [&](Tag wanted) {
    const auto found = std::ranges::find(sections, wanted, &SectionRecord::tag);
    return found != sections.end() ? *found : SectionRecord();
  };
  page_table_ = section(Tag::pages);
  other = section(tag);
  return code;
}

const PageHeader* PageReader::page(std::uint32_t number) {
  if (status_ && number < unit_.pages.count && number != current_) {
    BlobRecord blob;
    const Code code = is_cancelled_
                          ? Code::loading
                          : read_from(page_table_, std::uint64_t{unit_.pages.first} + number, blob);
    status_ = code != Code::ok || blob.memory_size > scratch_.size()
                  ? table_file_.status(code != Code::ok ? code : Code::damaged)
                  : decoder_.decode_page(pages_file_, blob, schema_, scratch_.data());
    current_ = number;
  }
  return status_ && number == current_ ? reinterpret_cast<const PageHeader*>(scratch_.data())
                                       : nullptr;
}

}  // namespace worldbake::detail
