#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "formats/file/fragments.hpp"
#include "runtime-loader/decoding/decoder.hpp"

namespace worldbake::detail {

/// Reads the root of a cut head, and then its fragments one at a time. A failure names the file.
class FragmentReader {
 public:
  using Branches = std::array<FragmentRecord, most_branches>;

  FragmentReader(const BakedFile& file, Decoder& decoder) : file_(file), decoder_(decoder) {}

  /// Afterwards the root has a whole header, and strands that each lie within that head.
  Status read_root();

  /// The whole head's header and table of sections.
  Bytes whole_start() const { return root_.section(Tag::whole); }
  FileHeader whole_header() const { return load<FileHeader>(whole_start().data()); }

  std::span<const StrandRecord> strands() const { return root_.table<StrandRecord>(Tag::strands); }
  std::span<const FragmentRecord> top() const {
    return root_.table<FragmentRecord>(Tag::fragments);
  }

  /// Reads what lies under a fragment that is not a leaf into `branches`. Each of those is lower.
  Result<std::span<const FragmentRecord>> read_branches(const FragmentRecord& fragment,
                                                        Branches& branches);

  /// The slices of a leaf, which last until the next read.
  Result<Bytes> read_slices(const FragmentRecord& fragment);

  /// Every fragment has been checked against its name, so what does not fit is the root's fault.
  Status damaged() const { return file_.status(Code::damaged); }

 private:
  bool is_valid(const StrandRecord& strand) const;
  Result<Bytes> read_body(const FragmentRecord& fragment);

  const BakedFile& file_;
  Decoder& decoder_;
  Head root_;
  alignas(section_alignment) std::array<std::byte, most_uncut_bytes> root_bytes_;
  std::array<std::byte, most_fragment_bytes> stored_;
  std::array<std::byte, most_slice_bytes> slices_;
};

}  // namespace worldbake::detail
