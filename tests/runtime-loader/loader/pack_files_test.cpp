#include <algorithm>
#include <cstdio>
#include <fstream>
#include <thread>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "formats/file/file_name.hpp"
#include "formats/file/pack_records.hpp"
#include "formats/hashing/hash.hpp"
#include "tests/support/allocation_counter.hpp"
#include "tests/support/in_process.hpp"
#include "tests/support/test_world.hpp"

namespace worldbake::test {
namespace {

using detail::PackEntry;
using detail::PackHeader;

class Packs : public testing::Test {
 protected:
  /// Bakes a world with its orc at `x`, and packs it, or what is new since the last release.
  std::string release(int x) {
    sources.folder().write(
        "world.yaml",
        fmt::format("{{world: w, types: {{Orc: {{}}}}, objects: [{{id: orc, type: Orc, "
                    "position: [{}, 0, 0]}}]}}",
                    x));
    sources.bake();
    const std::string path = (sources.folder().path() / fmt::format("{}.wbp", x)).string();
    std::vector<std::string> command{"pack", sources.baked().string(), "-o", path};
    for (const std::string& earlier : released) {
      command.insert(command.end(), {"--since", earlier});
    }
    EXPECT_EQ(capture_command(command).exit_code, 0);
    return released.emplace_back(path);
  }

  double x_in(Files& files) {
    Result<World> world = World::open(files, buffer);
    require(world.status());
    require(world->load_level("main"));
    return world->find("orc").position().x;
  }

  /// The header and the index of a pack whose first entry is its manifest.
  static std::pair<std::string, std::string> seal(PackHeader header,
                                                  const std::vector<PackEntry>& index) {
    header.file_count = index.size();
    header.bake = index.front().hash;
    const auto text_of_header = [&] {
      return std::string(detail::text_of(std::as_bytes(std::span(&header, 1))));
    };
    const std::string entries(detail::text_of(std::as_bytes(std::span(index))));
    header.checksum =
        detail::hash(text_of_header().substr(detail::pack_checksummed_from) + entries);
    return {text_of_header(), entries};
  }

  static Code read_letter(Files& files, std::uint64_t hash, char& letter, std::uint64_t at = 0) {
    return files.read(detail::FileName(detail::FileKind::chunk, hash).view(), at,
                      std::as_writable_bytes(std::span(&letter, 1)));
  }

  TestWorld sources{""};
  std::vector<std::string> released;
  std::vector<std::byte> buffer = std::vector<std::byte>(1 << 20);
  PackFiles packs;
};

TEST_F(Packs, AreReadWithNoHeapAndNoFurtherOpening) {
  const std::string base = release(1);
  const std::string patch = release(2);
  const AllocationCounter counter;
  ASSERT_TRUE(packs.open(base));
  ASSERT_TRUE(packs.add_patch(patch));
  std::remove(base.c_str());
  std::remove(patch.c_str());
  EXPECT_EQ(x_in(packs), 2);
  EXPECT_EQ(counter.count(), 0U);
}

TEST_F(Packs, AreReadFromMemoryAtAnyAlignment) {
  const std::string base = ' ' + read_file(release(1));
  const std::string patch = read_file(release(2));
  ASSERT_TRUE(packs.open(detail::bytes_of(base).subspan(1)));
  EXPECT_EQ(x_in(packs), 1);
  ASSERT_TRUE(packs.add_patch(detail::bytes_of(patch)));
  EXPECT_EQ(x_in(packs), 2);
}

TEST_F(Packs, ARefusalNamesTheFileAndChangesNothing) {
  ASSERT_TRUE(packs.open(release(1)));
  const std::string second = release(2);
  const Status status = packs.add_patch(release(3));
  EXPECT_STREQ(status.name(), "wrong_base");
  EXPECT_STREQ(status.subject(), "3.wbp");
  EXPECT_EQ(packs.open(second).code(), Code::wrong_base);
  EXPECT_EQ(packs.open("nothing.wbp").code(), Code::file_missing);
  EXPECT_EQ(x_in(packs), 1);
  packs.close();
  EXPECT_EQ(required_bytes(packs).status().code(), Code::file_missing);
}

TEST_F(Packs, AWorldTakesUpAPatchWhenItIsReloaded) {
  ASSERT_TRUE(packs.open(release(1)));
  Result<World> world = World::open(packs, buffer);
  ASSERT_TRUE(packs.add_patch(release(2)));
  ASSERT_TRUE(world->load_level("main"));
  EXPECT_EQ(world->find("orc").position().x, 1);
  EXPECT_TRUE(world->look_for_new_bake());
  std::vector<std::byte> scratch(1 << 16);
  ASSERT_TRUE(world->reload(scratch));
  EXPECT_EQ(world->find("orc").position().x, 2);
}

TEST_F(Packs, TakeSixtyFourPatchesAndNoMoreWhileTheyAreRead) {
  const std::string base = release(1);
  const std::string same = base + ".patch";
  ASSERT_EQ(capture_command({"pack", base, "--since", base, "-o", same}).exit_code, 0);
  ASSERT_TRUE(packs.open(base));
  std::thread reader([&] {
    for (int round = 0; round < 20; ++round) {
      EXPECT_EQ(x_in(packs), 1);
    }
  });
  for (int count = 0; count < 64; ++count) {
    EXPECT_TRUE(packs.add_patch(same));
  }
  reader.join();
  EXPECT_STREQ(packs.add_patch(same).name(), "too_many_patches");
}

TEST_F(Packs, EveryFileOfALargeIndexIsFoundHoweverItsHashesAreSpread) {
  for (const bool is_even : {true, false}) {
    std::vector<PackEntry> index;
    for (std::uint64_t number = 1; number <= 3000; ++number) {
      index.push_back({is_even ? detail::hash_numbers({number}) : 2 * number * number,
                       sizeof(PackHeader) + number % 3, 1});
    }
    std::ranges::sort(index, {}, &PackEntry::hash);
    const auto [header, entries] = seal({.index_offset = sizeof(PackHeader) + 3}, index);
    const std::string pack = std::string(header).append("abc").append(entries);
    ASSERT_TRUE(packs.open(detail::bytes_of(pack)));
    for (const PackEntry& entry : index) {
      char letter = 0;
      ASSERT_EQ(read_letter(packs, entry.hash, letter), Code::ok);
      ASSERT_EQ(letter, pack[entry.offset]);
      ASSERT_EQ(read_letter(packs, entry.hash, letter, 1), Code::file_too_short);
      ASSERT_EQ(read_letter(packs, entry.hash + 1, letter), Code::file_missing);
    }
  }
}

TEST_F(Packs, MayBeLargerThanFourGibibytes) {
  constexpr std::uint64_t far = std::uint64_t{5} << 30U;
  const auto [header, entries] =
      seal({.index_offset = far + 1}, {{7, sizeof(PackHeader), far - sizeof(PackHeader) + 1}});
  const std::string path = (sources.folder().path() / "sparse.wbp").string();
  (std::ofstream(path, std::ios::binary) << header).seekp(far) << 'z' << entries;
  ASSERT_TRUE(packs.open(path));
  char letter = 0;
  EXPECT_EQ(read_letter(packs, 7, letter, far - sizeof(PackHeader)), Code::ok);
  EXPECT_EQ(letter, 'z');
}

}  // namespace
}  // namespace worldbake::test
