#include "runtime-loader/decoding/whole_head.hpp"

#include <algorithm>
#include <utility>

#include "formats/file/implied_hashes.hpp"
#include "runtime-loader/decoding/fragment_reader.hpp"

namespace worldbake::detail {
namespace {

/// The first section of a root has the whole head's header.
struct FileStart {
  FileHeader header;
  SectionRecord first;

  bool is_root() const { return header.section_count != 0 && first.tag == Tag::whole; }
};

/// Puts a head together from its fragments. Each leaf has to add to a strand that is not yet full,
/// so even a hand-made tree ends.
class HeadJoiner {
 public:
  HeadJoiner(const BakedFile& file, std::span<std::byte> target, Decoder& decoder)
      : file_(file), reader_(file, decoder), target_(target) {}

  Result<Head> join(std::uint64_t checksum) {
    if (const Status status = reader_.read_root(); !status) {
      return status;
    }
    const FileHeader whole = reader_.whole_header();
    if (whole.head_checksum != checksum || whole.head_size != target_.size()) {
      return file_.status(whole.head_checksum != checksum ? Code::wrong_bake : Code::damaged);
    }
    std::fill(std::ranges::copy(reader_.whole_start(), target_.begin()).out, target_.end(),
              std::byte{0});
    if (const Status status = add_all(reader_.top()); !status) {
      return status;
    }
    for (const StrandRecord& strand : reader_.strands()) {
      restore(strand);
    }
    put_back_implied_hashes(target_);
    const std::optional<Head> head = Head::open(target_);
    return head ? Result<Head>(*head) : reader_.damaged();
  }

 private:
  Status add_all(std::span<const FragmentRecord> fragments) {
    for (const FragmentRecord& fragment : fragments) {
      if (Status status = fragment.height == 0 ? add_leaf(fragment) : add_branches(fragment);
          !status) {
        return status;
      }
    }
    return {};
  }

  Status add_branches(const FragmentRecord& fragment) {
    FragmentReader::Branches memory;
    const auto branches = reader_.read_branches(fragment, memory);
    return branches ? add_all(*branches) : branches.status();
  }

  Status add_leaf(const FragmentRecord& fragment) {
    const Result<Bytes> slices = reader_.read_slices(fragment);
    if (!slices) {
      return slices.status();
    }
    for (ByteReader bytes(*slices); bytes.has_more();) {
      const std::optional<Slice> slice = Slice::read(bytes, reader_.strands());
      if (!slice) {
        return reader_.damaged();
      }
      std::size_t& filled = filled_[slice->strand];
      const std::span rest = reader_.strands()[slice->strand].bytes.of(target_).subspan(filled);
      const std::size_t size = slice->count * slice->stride;
      if (size > rest.size()) {
        return reader_.damaged();
      }
      slice->mix_into(rest.first(size));
      filled += size;
    }
    return {};
  }

  void restore(const StrandRecord& strand) const {
    const std::span records = strand.bytes.of(target_);
    if (strand.needs_sort != 0) {
      auto* first = reinterpret_cast<ResourceRecord*>(records.data());
      std::sort(first, first + records.size() / sizeof(ResourceRecord),
                [](const ResourceRecord& one, const ResourceRecord& other) {
                  return one.id != other.id ? one.id < other.id : one.kind < other.kind;
                });
    }
    make_absolute(records, strand);
  }

  const BakedFile& file_;
  FragmentReader reader_;
  std::span<std::byte> target_;
  std::array<std::size_t, most_strands> filled_{};  ///< The bytes that each strand has given.
};

// This is kept apart so that only a cut head takes the stack for it.
[[gnu::noinline]] Result<Head> join_head(const BakedFile& file, std::span<std::byte> target,
                                         std::uint64_t checksum, Decoder& decoder) {
  return HeadJoiner(file, target, decoder).join(checksum);
}

}  // namespace

Result<FileHeader> read_whole_header(const BakedFile& file) {
  Result<FileHeader> header = file.read_checked_header();
  if (!header || header->section_count == 0) {
    return header;
  }
  FileStart start;
  Code code = file.read_record(0, start);
  if (code == Code::ok && start.is_root()) {
    const bool fits = start.first.offset <= header->head_size - sizeof(FileHeader);
    code = fits ? file.read_record(start.first.offset, *header) : Code::damaged;
  }
  if (code != Code::ok || !header->is_plausible()) {
    return file.status(code != Code::ok ? code : Code::damaged);
  }
  return header;
}

Code peek_at_whole_header(const BakedFile& file, FileHeader& header) {
  FileStart start;
  const Code code = file.read_record(0, start);
  header = start.header;
  return code == Code::ok && start.is_root() && start.first.offset < most_uncut_bytes
             ? file.read_record(start.first.offset, header)
             : code;
}

bool is_cut(const BakedFile& file, std::size_t head_size) {
  FileStart start;
  return head_size > most_uncut_bytes && file.read_record(0, start) == Code::ok && start.is_root();
}

Result<Head> read_whole_head(const BakedFile& file, std::span<std::byte> target,
                             std::uint64_t checksum, Decoder& decoder) {
  return is_cut(file, target.size()) ? join_head(file, target, checksum, decoder)
                                     : file.read_head(target, checksum);
}

Result<Head> read_whole_head(const BakedFile& file, std::span<std::byte> target,
                             std::uint64_t checksum, std::span<std::byte> working) {
  if (!is_cut(file, target.size())) {
    return file.read_head(target, checksum);
  }
  Stack stack(working);
  Decoder decoder;
  return decoder.set_up(stack, 0, 0) ? join_head(file, target, checksum, decoder)
                                     : file.status(Code::out_of_memory);
}

}  // namespace worldbake::detail
