#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>

#include "formats/file/memory_plan.hpp"
#include "runtime-loader/decoding/baked_file.hpp"
#include "worldbake/detail/schema_records.hpp"
#include "worldbake/world.hpp"

namespace worldbake {
namespace {

using detail::BakedFile;
using detail::SectionRecord;
using detail::Tag;

/// Reads the manifest a record at a time, since there is no buffer yet to hold it. The root of a
/// cut manifest repeats the records that count.
class ManifestSum {
 public:
  ManifestSum(const BakedFile& file, const detail::FileHeader& header)
      : file_(file), header_(header), whole_(header) {}

  Code read() {
    Code code = Code::ok;
    for (std::uint64_t index = 0; code == Code::ok && index < header_.section_count; ++index) {
      SectionRecord section;
      code = file_.read_record(sizeof(header_) + index * sizeof(section), section);
      code = code == Code::ok ? read_section(section) : code;
    }
    return code == Code::ok ? read_levels() : code;
  }

  std::uint64_t bytes(unsigned slots) const {
    detail::WorldExtras version_1;
    version_1.departure_bytes = departures_.sum();
    return detail::plan::base_bytes(world_, extras_.value_or(version_1), type_count_,
                                    whole_.head_size, slots) +
           level_bytes_.sum();
  }

 private:
  Code read_section(const SectionRecord& section) {
    if (section.tag == Tag::data) {
      return Code::ok;
    }
    if (section.offset < used_ || section.offset > header_.head_size ||
        section.size > header_.head_size - section.offset) {
      return Code::damaged;
    }
    used_ = section.offset + section.size;
    if (section.tag == Tag::whole) {
      return read_whole_table(section);
    }
    if (section.tag == Tag::types) {
      type_count_ = section.size / sizeof(detail::TypeRecord);
    } else if (section.tag == Tag::levels) {
      levels_ = section;
    } else if (section.tag == Tag::level_extras) {
      level_extras_ = section;
    } else if (section.tag == Tag::world_extras) {
      return file_.read_record(section.offset, extras_.emplace());
    }
    return section.tag == Tag::world ? file_.read_record(section.offset, world_) : Code::ok;
  }

  Code read_whole_table(const SectionRecord& start) {
    Code code = file_.read_record(start.offset, whole_);
    for (std::uint64_t at = sizeof(whole_); code == Code::ok && at < start.size;
         at += sizeof(SectionRecord)) {
      SectionRecord section;
      code = file_.read_record(start.offset + at, section);
      if (section.tag == Tag::types) {
        type_count_ =
            std::min<std::uint64_t>(section.size, whole_.head_size) / sizeof(detail::TypeRecord);
      }
    }
    return code;
  }

  /// Leaves `record` as it is if the section has no such record.
  template <class Record>
  Code read_from(const SectionRecord& section, std::uint64_t index, Record& record) const {
    return index < section.size / sizeof(Record)
               ? file_.read_record(section.offset + index * sizeof(Record), record)
               : Code::ok;
  }

  Code read_levels() {
    Code code = Code::ok;
    for (std::uint64_t index = 0;
         code == Code::ok && index < levels_.size / sizeof(detail::LevelRecord); ++index) {
      detail::LevelRecord level;
      detail::LevelExtras extras;
      code = read_from(levels_, index, level);
      code = code == Code::ok ? read_from(level_extras_, index, extras) : code;
      level_bytes_.add(level.role, detail::plan::level_bytes(level, extras));
      departures_.add(level.role, detail::plan::most_departure_bytes(level));
    }
    return code;
  }

  const BakedFile& file_;
  const detail::FileHeader& header_;
  detail::FileHeader whole_;
  detail::WorldRecord world_;
  std::optional<detail::WorldExtras> extras_;
  SectionRecord levels_;
  SectionRecord level_extras_;
  std::uint64_t used_ = 0;
  std::uint64_t type_count_ = 0;
  detail::plan::Total level_bytes_;
  detail::plan::Total departures_;
};

}  // namespace

Result<std::size_t> required_bytes(Files& files, const OpenOptions& options) {
  const BakedFile file(files, detail::FileName());
  const Result<detail::FileHeader> header = file.read_checked_header();
  if (!header) {
    return header.status();
  }
  ManifestSum sum(file, *header);
  if (const Code code = sum.read(); code != Code::ok) {
    return file.status(code);
  }
  const std::uint64_t bytes = sum.bytes(std::max(1U, options.parallel_jobs));
  if (bytes > std::uint64_t{std::numeric_limits<std::ptrdiff_t>::max()}) {
    return file.status(Code::out_of_memory);
  }
  return static_cast<std::size_t>(bytes);
}

}  // namespace worldbake
