#include <random>
#include <vector>

#include <gmock/gmock.h>

#include "formats/file/file_name.hpp"
#include "formats/hashing/hash.hpp"
#include "formats/page/transpose.hpp"
#include "worldbake/detail/search.hpp"
#include "worldbake/values/id.hpp"

namespace worldbake::detail {
namespace {

std::vector<std::byte> noise(std::size_t size) {
  std::minstd_rand random(static_cast<unsigned>(size));
  std::vector<std::byte> bytes(size);
  for (std::byte& each : bytes) {
    each = static_cast<std::byte>(random() >> 8U);
  }
  return bytes;
}

TEST(Transposition, PutsLikeBytesTogether) {
  std::string planes(6, ' ');
  transpose(bytes_of("aAbBcC").data(), 3, 2, reinterpret_cast<std::byte*>(planes.data()));
  EXPECT_EQ(planes, "abcABC");
}

TEST(Transposition, SimdRestoresWhatThePortableVersionDoesAndWritesNothingElse) {
  constexpr std::size_t guard = 32;
  for (const std::size_t count : {0U, 1U, 15U, 16U, 17U, 31U, 32U, 33U, 47U, 100U, 257U}) {
    for (std::size_t stride = 1; stride <= 70; ++stride) {
      const std::vector<std::byte> elements = noise(count * stride);
      std::vector<std::byte> planes(elements.size());
      transpose(elements.data(), count, stride, planes.data());

      std::vector<std::byte> portable(elements.size() + 2 * guard, std::byte{0xAA});
      std::vector<std::byte> simd = portable;
      restore_portable(planes.data(), count, stride, &portable[guard]);
      restore(planes.data(), count, stride, &simd[guard]);
      ASSERT_TRUE(simd == portable) << count << " elements of " << stride;
      ASSERT_TRUE(std::equal(elements.begin(), elements.end(), &simd[guard]));
    }
  }
}

TEST(Hash, IsXxh3) {
  EXPECT_EQ(hash(""), 0x2D06'8005'38D3'94C2U);
  EXPECT_EQ(hash("abc"), 0x78AF'5F94'892F'3950U);
}

TEST(Hash, DoesNotDependOnHowTheBytesAreCut) {
  const std::vector<std::byte> bytes = noise(3000);
  for (const std::size_t cut : {0U, 1U, 240U, 1024U, 3000U}) {
    Hasher hasher;
    hasher.add(Bytes(bytes).first(cut));
    hasher.add(Bytes(bytes).subspan(cut));
    EXPECT_EQ(hasher.result(), hash(bytes));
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
