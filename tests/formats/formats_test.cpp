#include <random>
#include <vector>

#include <gmock/gmock.h>

#include "formats/file/file_name.hpp"
#include "formats/hashing/hash.hpp"
#include "worldbake/detail/search.hpp"
#include "worldbake/values/id.hpp"

namespace worldbake::detail {
namespace {

std::vector<std::byte> random_bytes(std::size_t size) {
  std::minstd_rand random(static_cast<unsigned>(size));
  std::vector<std::byte> bytes(size);
  for (std::byte& each : bytes) {
    each = static_cast<std::byte>(random() >> 8U);
  }
  return bytes;
}

TEST(Hash, IsXxh3) {
  EXPECT_EQ(hash(""), 0x2D06'8005'38D3'94C2U);
  EXPECT_EQ(hash("abc"), 0x78AF'5F94'892F'3950U);
}

TEST(Hash, DoesNotDependOnHowTheBytesAreCut) {
  const std::vector<std::byte> bytes = random_bytes(3000);
  for (const std::size_t cut : {0U, 1U, 240U, 1024U, 3000U}) {
    Hasher hasher;
    hasher.add(Bytes(bytes).first(cut));
    hasher.add(Bytes(bytes).subspan(cut));
    EXPECT_EQ(hasher.result(), hash(bytes));
  }
}

TEST(Hash, IsTheSameWithWhateverInstructionsItsSizeCallsFor) {
  for (const std::size_t size : {239U, 240U, 241U, 1023U, 1024U, 1025U, 70'000U}) {
    const std::vector<std::byte> bytes = random_bytes(size);
    Hasher with_no_choice;
    with_no_choice.add(bytes);
    EXPECT_EQ(hash(bytes), with_no_choice.result()) << size;
  }
}

TEST(Ids, AreTheHashOfLevelColonName) {
  for (const std::string& name : {std::string("door"), std::string(1000, 'x')}) {
    EXPECT_EQ(id_of("main", name).value, hash("main:" + name));
    EXPECT_EQ(id_of("main", name), id_of("main:" + name));
  }
}

TEST(FileNames, OnlyTheBakersOwnAreRecognised) {
  const FileName name(FileKind::chunk, 0x00AB'CDEF'0123'4567);
  EXPECT_EQ(name.view(), "00abcdef01234567.wbc");
  EXPECT_EQ(FileName::parse(name.view())->content_hash(), name.content_hash());
  EXPECT_EQ(FileName::parse("manifest.wbm")->kind(), FileKind::manifest);
  for (const char* other : {"", "notes.wbc", "00ABCDEF01234567.wbc", "00abcdef01234567.wbc.bak"}) {
    EXPECT_FALSE(FileName::parse(other)) << other;
  }
}

TEST(Search, FindsTheFirstMatchAtEveryPlace) {
  for (std::size_t count = 0; count < 20; ++count) {
    for (std::size_t first = 0; first <= count; ++first) {
      EXPECT_EQ(first_where(count, [&](std::size_t index) { return index >= first; }), first);
    }
  }
}

}  // namespace
}  // namespace worldbake::detail
