#include "baker/base/support/radix_sort.hpp"

#include <random>

#include <gtest/gtest.h>

namespace worldbake::baker {
namespace {

TEST(RadixSort, OrdersByUpperHalvesAndThenAsItIsTold) {
  constexpr std::uint64_t lower_half = 0xFFFF'FFFF;
  std::mt19937_64 random(1);
  for (const std::size_t count : {0U, 1U, 63U, 64U, 5000U}) {
    // With few bits left in them, many upper halves are equal.
    for (const std::uint64_t upper_bits : {0U, 0x8001'0180U, 0xFFFF'FFFFU}) {
      std::vector<std::uint64_t> numbers(count);
      std::ranges::generate(numbers, [&] { return random() & (upper_bits << 32U | lower_half); });
      std::vector<std::uint64_t> expected = numbers;
      std::ranges::sort(expected, {}, [](std::uint64_t each) { return each ^ lower_half; });
      radix_sort(numbers, std::greater());
      EXPECT_EQ(numbers, expected) << count << ' ' << upper_bits;
    }
  }
}

}  // namespace
}  // namespace worldbake::baker
