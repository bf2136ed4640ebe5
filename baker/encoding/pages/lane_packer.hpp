#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "formats/page/lane.hpp"
#include "formats/page/page_arrays.hpp"

namespace worldbake::baker {

/// Packs an array of a page so that it compresses well. A *lane* is the same 32-bit word of each
/// item in the array, and a *plane* is the same byte of each number in a lane.
///
/// The packer finds the form in which each lane takes the fewest planes. Every form is tried on the
/// words themselves, so whichever form is chosen gives them back exactly.
class LanePacker {
 public:
  /// `left_out` is how many bytes of the whole page are not in `page`, if that is an own part.
  LanePacker(const detail::PageHeader& page, std::uint32_t left_out)
      : page_(page), left_out_(left_out) {}

  /// Appends the bytes that `decode_lanes` reads.
  void pack(const detail::PageArray& array, std::string& front, std::string& tail);

 private:
  std::uint32_t word_at(std::size_t lane, std::size_t index) const;
  detail::LaneRecord choose_form(std::size_t lane);
  bool try_offsets(std::size_t lane);
  bool try_decimals(float divisor);
  bool try_rotation_w();

  const detail::PageHeader& page_;
  std::uint32_t left_out_;
  detail::PageArray array_{};
  /// The numbers of the lane that is being packed. They start as the lane's words.
  std::vector<std::uint32_t> numbers_;
  std::vector<std::uint32_t> trial_;  ///< The same in the form that is being tried.
};

}  // namespace worldbake::baker
