#include "formats/schema/sha256.hpp"

#include <gmock/gmock.h>

namespace worldbake::test {
namespace {

// The results are those of another implementation. From 14 words on, the padding takes a block
// more.
TEST(Sha256, GivesTheKnownResultsForWordsThatCountFromZero) {
  const std::pair<std::uint32_t, std::array<std::uint32_t, 8>> cases[] = {
      {0,
       {0xe3b0c442, 0x98fc1c14, 0x9afbf4c8, 0x996fb924, 0x27ae41e4, 0x649b934c, 0xa495991b,
        0x7852b855}},
      {13,
       {0x32498bf6, 0xcfd9aaab, 0xd112a857, 0xf59bad4f, 0x8188e60a, 0xe163d7c2, 0x9c605bfd,
        0x4a09e133}},
      {14,
       {0x8ece62af, 0x02c7446a, 0x69886abe, 0x69b84eeb, 0xea7c9479, 0xa174a63a, 0xa04717ed,
        0xf2bf57ab}},
      {100,
       {0xcfaee987, 0x4b8c7cf4, 0x31893872, 0x485b4abf, 0x773d388e, 0x4f0f69e5, 0x3c705faa,
        0x82c54b42}},
  };
  for (const auto& [count, result] : cases) {
    detail::Sha256 sha;
    for (std::uint32_t word = 0; word < count; ++word) {
      sha.add(word);
    }
    EXPECT_EQ(sha.finish(), result) << count;
  }
}

TEST(Sha256, GivesTheKnownResultsForAnyNumberOfBytes) {
  using FirstAndLast = std::pair<std::uint32_t, std::uint32_t>;
  const std::pair<std::size_t, FirstAndLast> cases[] = {
      {1, {0xde2e331d, 0xc7a53b0d}},    {2, {0x931e840a, 0x831f85eb}},
      {3, {0x78b29cc1, 0x4d2ffdbb}},    {4, {0x60c54840, 0x99bc38b2}},
      {55, {0x4360c08f, 0x7c392817}},   {56, {0x122c3722, 0xac77810d}},
      {1001, {0xeed5743c, 0xc8ba3be5}},
  };
  for (const auto& [count, words] : cases) {
    const auto result = detail::Sha256().finish(std::string(count, '\xE9'));
    EXPECT_EQ(FirstAndLast(result.front(), result.back()), words) << count;
  }
}

}  // namespace
}  // namespace worldbake::test
