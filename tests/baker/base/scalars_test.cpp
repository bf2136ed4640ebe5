#include "baker/base/text/scalars.hpp"

#include <bit>
#include <charconv>
#include <random>
#include <string>

#include <gtest/gtest.h>

namespace worldbake::baker {
namespace {

template <class Real, class Bits>
void expect_rounded_once(const std::string& text) {
  Real wanted = 0;
  std::from_chars(text.data(), text.data() + text.size(), wanted);
  EXPECT_EQ(std::bit_cast<Bits>(parse_real<Real>(text).value), std::bit_cast<Bits>(wanted)) << text;
}

TEST(Numbers, OfEveryLengthAreReadAsTheStandardLibraryReadsThem) {
  std::minstd_rand random(1);
  for (int round = 0; round < 50'000 && !HasFailure(); ++round) {
    std::string text(1 + random() % 18, '0');
    for (char& digit : text) {
      digit = static_cast<char>('0' + random() % 10);
    }
    EXPECT_EQ(parse_integer(text).value.magnitude, std::stoull(text));
    text.insert(1 + random() % text.size(), ".");
    text.insert(0, random() % 2, '-');
    expect_rounded_once<float, std::uint32_t>(text);
    expect_rounded_once<double, std::uint64_t>(text);
  }
}

}  // namespace
}  // namespace worldbake::baker
