#include <algorithm>
#include <cstdint>
#include <limits>

#include "formats/file/memory_plan.hpp"
#include "runtime-loader/decoding/baked_file.hpp"
#include "worldbake/detail/schema_records.hpp"
#include "worldbake/world.hpp"

namespace worldbake {
namespace {

using detail::BakedFile;
using detail::SectionRecord;
using detail::Tag;

/// Reads the manifest a record at a time, since there is no buffer yet to hold it.
class ManifestSum {
 public:
  ManifestSum(const BakedFile& file, const detail::FileHeader& header)
      : file_(file), header_(header) {}

  Code read() {
    Code code = Code::ok;
    for (std::uint64_t index = 0; code == Code::ok && index < header_.section_count; ++index) {
      SectionRecord section;
      code = file_.read_record(sizeof(header_) + index * sizeof(section), section);
      code = code == Code::ok ? read_section(section) : code;
    }
    return code;
  }

  std::uint64_t bytes(unsigned slots) const {
    return detail::plan::base_bytes(world_, type_count_, header_.head_size, slots) +
           levels_.bytes();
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
    if (section.tag == Tag::types) {
      type_count_ = section.size / sizeof(detail::TypeRecord);
    }
    if (section.tag == Tag::world) {
      return file_.read_record(section.offset, world_);
    }
    return section.tag == Tag::levels ? read_levels(section) : Code::ok;
  }

  Code read_levels(const SectionRecord& section) {
    detail::LevelRecord level;
    for (std::uint64_t done = 0; done + sizeof(level) <= section.size; done += sizeof(level)) {
      if (const Code code = file_.read_record(section.offset + done, level); code != Code::ok) {
        return code;
      }
      levels_.add(level);
    }
    return Code::ok;
  }

  const BakedFile& file_;
  const detail::FileHeader& header_;
  detail::WorldRecord world_;
  std::uint64_t used_ = 0;
  std::uint64_t type_count_ = 0;
  detail::plan::Total levels_;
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
