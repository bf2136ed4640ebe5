#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include "formats/saves/scene_records.hpp"
#include "runtime-loader/decoding/decoder.hpp"
#include "runtime-loader/level/manifest.hpp"
#include "runtime-loader/objects/pages/family_copier.hpp"

namespace worldbake::detail {

/// Reads the pages of any chunk or prefab of a world, one at a time, whether or not its level is
/// loaded. It reads only the few records that it needs of the level's directory, so it cannot check
/// those. Each page has a checksum, though, and is checked as any other page is.
class PageReader final : public PageSource {
 public:
  /// Each page is decoded into `scratch`. Reading stops, with `loading`, once `is_cancelled`.
  PageReader(Files& files, const Manifest& manifest, const HomeRecord& home, Decoder& decoder,
             std::span<std::byte> scratch, const std::atomic<bool>& is_cancelled);

  const PageHeader* page(std::uint32_t number) override;

  /// Why a page could not be read. If all could, it is `code`, with the name of their file.
  Status explain(Code code) const { return status_ ? pages_file_.status(code) : status_; }

 private:
  Status find_in_whole_level(const HomeRecord& home, const LevelRecord& level);
  Status find_in_cut_level(const HomeRecord& home, const LevelRecord& level);
  void choose_pages_file(const HomeRecord& home, const LevelRecord& level);

  /// Finds the table of pages in `table_file_`, and one other section.
  Code find_sections(Tag tag, SectionRecord& other);

  template <class Record>
  Code read_from(const SectionRecord& section, std::uint64_t index, Record& record) const {
    return index < section.size / sizeof(Record)
               ? table_file_.read_record(section.offset + index * sizeof(Record), record)
               : Code::damaged;
  }

  const SchemaView& schema_;
  Decoder& decoder_;
  std::span<std::byte> scratch_;
  const std::atomic<bool>& is_cancelled_;
  BakedFile table_file_;  ///< The file in which the records of the pages are read.
  BakedFile pages_file_;
  SectionRecord page_table_;
  ChunkRecord unit_;
  std::uint32_t current_ = no_index;  ///< The page that is in the scratch memory.
  Status status_;
};

}  // namespace worldbake::detail
