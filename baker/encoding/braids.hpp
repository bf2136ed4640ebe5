#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "baker/encoding/content_cuts.hpp"
#include "baker/encoding/strands.hpp"

namespace worldbake::baker {

/// The weight of a fragment, at which it has about this many bytes before it is compressed.
inline constexpr std::uint64_t most_fragment_weight = 7000;

/// A record of a strand, or a few bytes of one that has no records. No cut goes through it.
struct Bead {
  std::uint32_t offset = 0;
  std::uint8_t size = 0;
  std::uint8_t strand = 0;
};

/// Beads in the order in which they are stored. What one edit changes lies together, such as a
/// chunk's record, its pages and its name, so that it falls in one fragment.
struct Braid {
  std::vector<Bead> beads;
  std::vector<CutItem> items;  ///< One for each bead.
};

/// Puts every byte of a head's strands into one of several braids, each strand's in order. The
/// chunks of a level come before its prefabs.
std::vector<Braid> make_braids(const detail::Head& head, std::span<const Strand> strands);

}  // namespace worldbake::baker
