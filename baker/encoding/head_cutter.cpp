#include "baker/encoding/head_cutter.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include "baker/encoding/braids.hpp"
#include "formats/file/implied_hashes.hpp"
#include "formats/hashing/hash.hpp"

namespace worldbake::baker {
namespace {

using detail::FragmentRecord;

/// An edit rewrites the root and every list on the way down, so lists are shorter than they could
/// be.
constexpr std::size_t most_in_list = detail::most_branches / 2;

struct Leaf {
  std::string frame;
  std::uint32_t units = 0;
};

/// The runs of beads that should each make a leaf.
std::vector<std::span<const Bead>> cut_braids(std::span<const Braid> braids) {
  std::vector<std::span<const Bead>> runs;
  for (const Braid& braid : braids) {
    std::size_t start = 0;
    for (const std::size_t end : cut_by_content(braid.items, most_fragment_weight)) {
      runs.push_back(std::span(braid.beads).first(end).subspan(start));
      start = end;
    }
  }
  return runs;
}

void make_leaves(std::span<const Bead> beads, std::span<const Strand> strands,
                 Compressor& compressor, std::vector<Leaf>& leaves) {
  std::array<detail::Range, detail::most_strands> extents{};
  for (const Bead& bead : beads) {
    detail::Range& extent = extents[bead.strand];
    extent = {extent.count == 0 ? bead.offset : extent.first, extent.count + bead.size};
  }
  std::array<std::byte, detail::most_slice_bytes> slices;
  detail::ByteWriter writer(slices);
  std::uint32_t units = 0;
  for (std::size_t index = 0; index < strands.size(); ++index) {
    const Strand& strand = strands[index];
    if (extents[index].count != 0) {
      detail::Slice::write(writer, static_cast<std::uint8_t>(index), strand.record.stride,
                           extents[index].of(std::span(strand.bytes)));
      units += strand.record.has_units != 0 ? extents[index].count / strand.record.stride : 0;
    }
  }
  if (writer.fits()) {
    leaves.push_back({compressor.frame(std::span(slices).first(writer.size())), units});
  } else {  // A weight is only a guess, since one byte that is not zero brings in its plane.
    make_leaves(beads.first(beads.size() / 2), strands, compressor, leaves);
    make_leaves(beads.subspan(beads.size() / 2), strands, compressor, leaves);
  }
}

class FragmentWriter {
 public:
  void add_leaves(std::span<const Leaf> leaves) {
    for (const Leaf& leaf : leaves) {
      add_file(leaf.frame, leaf.units, 0);
    }
  }

  /// Puts fragments above the leaves until few enough are at the top, and gives those.
  const std::vector<FragmentRecord>& finish_tree() {
    while (top_.size() > most_in_list) {
      add_height();
    }
    return top_;
  }

  std::vector<OutputFile> files;

 private:
  void add_height() {
    const std::vector<FragmentRecord> below = std::exchange(top_, {});
    std::vector<CutItem> items;
    items.reserve(below.size());
    for (const FragmentRecord& fragment : below) {
      items.push_back({fragment.file, 1});
    }
    std::size_t start = 0;
    for (const std::size_t end : cut_by_content(items, most_in_list)) {
      const std::span branches = std::span(below).first(end).subspan(start);
      std::uint32_t units = 0;
      for (const FragmentRecord& branch : branches) {
        units += branch.units;
      }
      add_file(detail::text_of(std::as_bytes(branches)), units, below.front().height + 1U);
      start = end;
    }
  }

  void add_file(std::string_view body, std::uint32_t units, unsigned height) {
    const detail::FragmentHeader header;
    std::string bytes(detail::text_of(std::as_bytes(std::span(&header, 1))));
    bytes += body;
    top_.push_back({detail::hash(bytes), units, static_cast<std::uint16_t>(bytes.size()),
                    static_cast<std::uint8_t>(height)});
    files.push_back({{header.kind, top_.back().file}, {}, std::move(bytes)});
  }

  std::vector<FragmentRecord> top_;
};

}  // namespace

OutputFile cut_head(OutputFile whole, const Workers& workers, std::span<Compressor> compressors,
                    std::span<const FileWriter::Section> summary) {
  if (whole.header.head_size <= detail::most_uncut_bytes ||
      whole.header.head_size != whole.bytes.size()) {
    return whole;
  }
  std::string bytes = whole.bytes;
  const detail::Head head = detail::Head::open(detail::bytes_of(bytes)).value();
  detail::take_out_implied_hashes(std::as_writable_bytes(std::span(bytes)));
  const std::vector<Strand> strands = make_strands(head);
  if (strands.size() > detail::most_strands) {
    return whole;
  }
  const std::vector<Braid> braids = make_braids(head, strands);
  const std::vector<std::span<const Bead>> runs = cut_braids(braids);
  std::vector<std::vector<Leaf>> leaves(runs.size());
  workers.run("cutting", runs.size(), [&](std::size_t index, unsigned worker) {
    make_leaves(runs[index], strands, compressors[worker], leaves[index]);
  });
  FragmentWriter fragments;
  for (std::vector<Leaf>& each : leaves) {
    fragments.add_leaves(std::exchange(each, {}));
  }
  std::vector<detail::StrandRecord> records;
  std::ranges::transform(strands, std::back_inserter(records), &Strand::record);

  FileWriter writer(whole.header.kind);
  writer.add_section(detail::Tag::whole,
                     head.bytes().first(sizeof(whole.header) + head.sections().size_bytes()));
  writer.add_section(detail::Tag::strands, records);
  writer.add_section(detail::Tag::fragments, fragments.finish_tree());
  for (const auto& [tag, content] : summary) {
    writer.add_section(tag, content);
  }
  OutputFile root = writer.finish();
  if (root.bytes.size() > detail::most_uncut_bytes) {
    return whole;
  }
  root.header = whole.header;
  root.parts = std::move(whole.parts);
  std::ranges::move(fragments.files, std::back_inserter(root.parts));
  return root;
}

}  // namespace worldbake::baker
