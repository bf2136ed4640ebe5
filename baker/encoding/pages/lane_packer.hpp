#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "formats/page/lane.hpp"
#include "formats/page/page_arrays.hpp"

namespace worldbake::baker {

/// Finds the form in which each lane of a page takes the fewest planes. Every form is tried on the
/// words themselves, so whichever is chosen gives them back exactly.
class LanePacker {
 public:
  explicit LanePacker(const detail::PageHeader& page) : page_(page) {}

  /// Appends what `decode_lanes` reads.
  void pack(const detail::PageArray& array, std::string& front, std::string& tail);

 private:
  std::uint32_t word_at(std::size_t lane, std::size_t index) const;
  detail::LaneRecord choose_form(std::size_t lane);
  bool try_offsets(std::size_t lane);
  bool try_decimals(float divisor);
  bool try_rotation_w();

  const detail::PageHeader& page_;
  detail::PageArray array_{};
  std::vector<std::uint32_t> numbers_;  ///< Of the lane in hand. At first they are its words.
  std::vector<std::uint32_t> trial_;    ///< The same in the form that is being tried.
};

}  // namespace worldbake::baker
