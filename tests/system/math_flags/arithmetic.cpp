// Stands for the runtime, and is compiled as its sources are. It prints the exact results of the
// runtime's own functions.
#include <bit>
#include <cinttypes>
#include <cstdio>

#include "formats/page/lane.hpp"
#include "formats/saves/save_file.hpp"
#include "formats/streaming/zone.hpp"

namespace worldbake::test {

void print_arithmetic(double nan, double infinity) {
  for (const double number : {nan, infinity}) {
    detail::Placement placement;
    placement.position.x = number;
    std::printf("%s %s\n", detail::is_finite(number) ? "finite" : "not finite",
                placement.is_valid() ? "valid" : "not valid");
  }

  for (std::uint32_t number = 1; number <= 200; ++number) {
    const std::uint32_t x = detail::decimal_word(number, 300);
    const std::uint32_t y = detail::decimal_word(number, 1000);
    const detail::Point point{number / 7.0, number / 11.0, number / 13.0};
    // As a float, the bits of `number` are subnormal.
    std::printf("%" PRIx32 " %" PRIx32 " %" PRIx32 " %" PRIx64 "\n", x, y,
                detail::unit_w(x, y, number),
                std::bit_cast<std::uint64_t>(detail::distance_between({}, {point, point})));
  }
}

}  // namespace worldbake::test
