#include <cmath>
#include <vector>

#include "formats/landscape/packed_copies.hpp"
#include "tests/fuzzing/targets/targets.hpp"

namespace worldbake::test {

bool fuzz_copies(std::string_view input) {
  // With nothing after the bytes, a sanitizer sees any read past their end.
  const detail::Bytes given = detail::bytes_of(input);
  const std::vector<std::byte> bytes(given.begin(), given.end());
  const std::optional<detail::PackedCopies> copies = detail::PackedCopies::open(bytes);
  for (std::size_t index = 0; copies && index < copies->header().count; ++index) {
    promise(!std::isnan(copies->rotation(index).w), "a rotation is made of numbers");
    promise(std::isfinite(copies->scale(index).z), "a scale is finite");
    promise(copies->number(index) <= detail::largest_copy_number, "a save can hold a number");
    copies->position(index);
  }
  return copies.has_value();
}

}  // namespace worldbake::test
