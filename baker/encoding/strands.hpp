#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "formats/file/fragments.hpp"

namespace worldbake::baker {

/// How likely an everyday edit is to touch a strand, and so how small its fragments have to be.
/// Each value is what a byte that will not compress weighs.
enum class Churn : std::uint8_t {
  steady = 1,
  calm = 2,
  busy = 4,
  incidental = 8,  ///< An edit to a busy strand touches this one too.
};

struct Strand {
  detail::StrandRecord record;
  detail::Tag tag = detail::Tag::data;
  Churn churn = Churn::calm;
  std::vector<std::byte> bytes;
};

/// Turns the sections of a head into strands. A section's first strand has all but the fields that
/// are kept apart. One whose tag is not known becomes a strand of its bytes as they are.
std::vector<Strand> make_strands(const detail::Head& head);

}  // namespace worldbake::baker
