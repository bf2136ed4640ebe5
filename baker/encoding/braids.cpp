#include "baker/encoding/braids.hpp"

#include <algorithm>

#include "formats/file/level_records.hpp"
#include "formats/file/manifest_records.hpp"
#include "formats/hashing/hash.hpp"

namespace worldbake::baker {
namespace {

using detail::Tag;

/// A bead's hash covers about this many bytes up to its end, since a small one says too little.
constexpr std::size_t hashed_bytes = 32;

/// Braids that are lighter than this are joined, so that each small table does not take a file.
constexpr std::uint64_t least_braid_weight = most_fragment_weight / 8;

/// The bytes that a bead adds before compression or, if it is more, what it weighs after. A byte is
/// taken to compress away if the last record has it too, and text to compress by half.
std::uint64_t weigh_bead(const Strand& strand, const Bead& bead) {
  const std::size_t stride = strand.record.stride;
  const auto churn = static_cast<std::uint64_t>(strand.churn);
  if (stride == 1) {
    return bead.size * churn / 2;
  }
  const std::byte* bytes = &strand.bytes[bead.offset];
  const std::byte* last = bead.offset != 0 ? bytes - stride : bytes;
  std::uint64_t present = 0;
  std::uint64_t fresh = 0;
  for (std::size_t at = 0; at < stride; ++at) {
    present += bytes[at] != std::byte{0} ? 1U : 0U;
    fresh += bytes[at] != last[at] ? 1U : 0U;
  }
  return std::max({present, fresh * churn, std::uint64_t{1}});
}

class Braider {
 public:
  Braider(const detail::Head& head, std::span<const Strand> strands)
      : head_(head), strands_(strands), taken_(strands.size()) {}

  std::vector<Braid> run() {
    if (head_.header().kind == detail::FileKind::level) {
      braid_units();
      braid_resource_details();
    } else if (head_.header().kind == detail::FileKind::manifest) {
      braid_levels();
    }
    for (std::size_t strand = 0; strand < strands_.size(); ++strand) {
      const std::size_t size = strands_[strand].bytes.size();
      const std::size_t count = (size - taken_[strand]) / strands_[strand].record.stride;
      braid_.beads.reserve(count);
      braid_.items.reserve(count);
      take(strand, size, 1);
      finish_braid();
    }
    braids_.push_back(std::move(light_));
    return std::move(braids_);
  }

 private:
  void braid_units() {
    const std::size_t pages = strand_of(Tag::pages);
    const std::size_t text = strand_of(Tag::text);
    for (const Tag tag : {Tag::chunks, Tag::prefabs, Tag::requests}) {
      const std::size_t units = strand_of(tag);
      std::size_t count = 0;
      for (const detail::ChunkRecord& unit : head_.table<detail::ChunkRecord>(tag)) {
        take(text, unit.name.end(), hashed_bytes);
        take(pages, unit.pages.end() * sizeof(detail::BlobRecord));
        take(units, ++count * sizeof(unit));
      }
    }
    finish_braid();
  }

  void braid_resource_details() {
    const std::size_t details = strand_of(Tag::resource_details);
    const std::size_t facts = strand_of(Tag::facts);
    const std::size_t pieces = strand_of(Tag::pieces);
    std::size_t count = 0;
    for (const auto& each : head_.table<detail::ResourceDetails>(Tag::resource_details)) {
      take(details, ++count * sizeof(each));
      take(facts, detail::align_up(each.facts.end(), detail::section_alignment), hashed_bytes);
      take(pieces, each.pieces.end() * sizeof(detail::PieceRecord));
    }
    finish_braid();
  }

  void braid_levels() {
    const std::size_t levels = strand_of(Tag::levels);
    const std::size_t extras = strand_of(Tag::level_extras);
    for (std::size_t count = 1; count <= head_.table<detail::LevelRecord>(Tag::levels).size();
         ++count) {
      take(extras, count * sizeof(detail::LevelExtras));
      take(levels, count * sizeof(detail::LevelRecord));
    }
    finish_braid();
  }

  /// The index of a section's first strand, or one past the last strand.
  std::size_t strand_of(Tag tag) const {
    return static_cast<std::size_t>(std::ranges::find(strands_, tag, &Strand::tag) -
                                    strands_.begin());
  }

  /// Adds a strand's bytes up to `end`. A strand with no records gives `run` of them at a time.
  void take(std::size_t index, std::size_t end, std::size_t run = 1) {
    if (index == strands_.size()) {
      return;
    }
    const Strand& strand = strands_[index];
    end = std::min(end, strand.bytes.size());
    for (std::size_t& taken = taken_[index]; taken < end;) {
      const std::size_t size =
          strand.record.stride == 1 ? std::min(run, end - taken) : strand.record.stride;
      const Bead bead{static_cast<std::uint32_t>(taken), static_cast<std::uint8_t>(size),
                      static_cast<std::uint8_t>(index)};
      const std::size_t window = std::min(std::max(size, hashed_bytes), taken + size);
      taken += size;
      braid_.beads.push_back(bead);
      braid_.items.push_back({detail::hash(detail::Bytes(strand.bytes).first(taken).last(window)),
                              weigh_bead(strand, bead)});
      weight_ += braid_.items.back().weight;
    }
  }

  /// A light braid is stored last, so none that follows may go before it with the same strand.
  void finish_braid() {
    const auto is_in_light = [&](const Bead& bead) {
      return (light_strands_ >> bead.strand & 1U) != 0;
    };
    if (weight_ >= least_braid_weight && std::ranges::none_of(braid_.beads, is_in_light)) {
      braids_.push_back(std::move(braid_));
    } else {
      for (const Bead& bead : braid_.beads) {
        light_strands_ |= std::uint64_t{1} << bead.strand;
      }
      light_.beads.insert(light_.beads.end(), braid_.beads.begin(), braid_.beads.end());
      light_.items.insert(light_.items.end(), braid_.items.begin(), braid_.items.end());
    }
    braid_ = {};
    weight_ = 0;
  }

  const detail::Head& head_;
  std::span<const Strand> strands_;
  std::vector<std::size_t> taken_;  ///< The bytes of each strand that are in braids.
  std::vector<Braid> braids_;
  Braid braid_;
  std::uint64_t weight_ = 0;
  Braid light_;
  std::uint64_t light_strands_ = 0;  ///< A bit for each strand that has a bead in `light_`.
};

}  // namespace

std::vector<Braid> make_braids(const detail::Head& head, std::span<const Strand> strands) {
  return Braider(head, strands).run();
}

}  // namespace worldbake::baker
