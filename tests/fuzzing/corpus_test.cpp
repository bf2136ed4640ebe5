// Replays the fuzzers' corpus. An input named `seed-...` is valid. Each other once found a fault.
#include <algorithm>
#include <random>

#include <gtest/gtest.h>

#include "formats/file/container.hpp"
#include "formats/file/file_name.hpp"
#include "formats/file/level_records.hpp"
#include "formats/file/manifest_records.hpp"
#include "tests/fuzzing/targets/forgery.hpp"
#include "tests/fuzzing/targets/playing.hpp"
#include "tests/fuzzing/targets/targets.hpp"
#include "tests/support/scratch_folder.hpp"

namespace worldbake::test {
namespace {

using Corpus = testing::TestWithParam<std::size_t>;

TEST_P(Corpus, BreaksNoPromiseAndItsSeedsAreAccepted) {
  const auto [target, fuzz] = fuzz_targets[GetParam()];
  setenv("WORLDBAKE_THOROUGH", "1", 1);
  const FileContents inputs = contents_of(std::filesystem::path(WORLDBAKE_CORPUS) / target);
  ASSERT_FALSE(inputs.empty());
  for (const auto& [name, input] : inputs) {
    SCOPED_TRACE(name);
    const bool is_accepted = fuzz(input);
    EXPECT_TRUE(is_accepted || !name.starts_with("seed-"));
  }
}

/// Gives a target some random edits of `edit_size` bytes, and counts how often it accepts them.
int count_accepted(bool (*fuzz)(std::string_view), std::size_t edit_size, int rounds) {
  std::mt19937 random(1);
  int accepted = 0;
  for (int round = 0; round < rounds; ++round) {
    std::string edits(edit_size * (1 + random() % 2), '\0');
    std::ranges::generate(edits, [&] { return static_cast<char>(random()); });
    edits.back() = round % 2 == 0 ? static_cast<char>(random() % 5) : edits.back();
    SCOPED_TRACE(round);
    accepted += fuzz(edits) ? 1 : 0;
  }
  return accepted;
}

TEST(ForgedTables, BreakNoPromise) {
  const int accepted = count_accepted(fuzz_tables, 4, 1500);
  EXPECT_GT(accepted, 100);
  EXPECT_LT(accepted, 1400);
}

TEST(ForgedTables, AreRefusedIfResourcesAreOutOfOrder) {
  const FileContents bake = with_whole_heads(present_bake());
  const auto head_of = [&](const detail::FileName& name) {
    const detail::Bytes file = detail::bytes_of(bake.at(std::string(name.view())));
    return detail::Head::open(file.first(detail::load<detail::FileHeader>(file.data()).head_size))
        .value();
  };
  const std::span levels = head_of({}).table<detail::LevelRecord>(detail::Tag::levels);
  const detail::Head yard = head_of({detail::FileKind::level, levels.back().file});
  const std::byte* last_id =
      yard.section(detail::Tag::resources).last(sizeof(detail::ResourceRecord)).data();
  const auto top_byte =
      static_cast<std::size_t>(last_id + 7 - yard.bytes().data()) - sizeof(detail::FileHeader);
  const auto setting_it_to = [&](char value) {
    return std::string{static_cast<char>(levels.size() - 1), static_cast<char>(top_byte),
                       static_cast<char>(top_byte >> 8U), value};
  };
  EXPECT_TRUE(fuzz_tables(setting_it_to('\xFF')));
  EXPECT_FALSE(fuzz_tables(setting_it_to('\0')));
}

TEST(ForgedSharedValues, BreakNoPromise) {
  const int accepted = count_accepted(fuzz_shared_values, 4, 6000);
  EXPECT_GT(accepted, 600);
  EXPECT_LT(accepted, 5400);
}

TEST(ForgedOverlays, BreakNoPromise) {
  const int accepted = count_accepted(fuzz_overlay, 4, 800);
  EXPECT_GT(accepted, 50);
  EXPECT_LT(accepted, 750);
}

TEST(ForgedModdingFiles, BreakNoPromise) {
  const int accepted = count_accepted(fuzz_modding_file, 3, 300);
  EXPECT_GT(accepted, 10);
  EXPECT_LT(accepted, 280);
}

TEST(ForgedFragments, BreakNoPromise) {
  std::mt19937 random(3);
  int refused = 0;
  for (int round = 0; round < 400; ++round) {
    std::string edits(4, '\0');
    std::ranges::generate(edits, [&] { return static_cast<char>(random()); });
    // Half of the edits go to the first bytes, which say how the rest is laid out.
    if (round % 2 == 0) {
      edits.replace(1, 2, {static_cast<char>(random() % 16), '\0'});
    }
    SCOPED_TRACE(round);
    refused += fuzz_fragments(edits) ? 0 : 1;
  }
  EXPECT_GT(refused, 50);
}

TEST(ForgedPacks, BreakNoPromise) {
  std::mt19937 random(4);
  int refused = 0;
  for (const auto& [name, seed] : contents_of(WORLDBAKE_CORPUS "/pack")) {
    for (int round = 0; round < 300; ++round) {
      // The header is at the start and the index at the end.
      std::string forged = seed;
      forged[(forged.size() - 120 + random() % 168) % forged.size()] = static_cast<char>(random());
      SCOPED_TRACE(name + ' ' + std::to_string(round));
      refused += fuzz_pack(forged) ? 0 : 1;
    }
  }
  EXPECT_GT(refused, 200);
}

TEST(ForgedLinks, BreakNoPromise) {
  std::mt19937 random(2);
  for (int round = 0; round < 500; ++round) {
    std::string edits;
    for (auto left = 1 + random() % 4; left > 0; --left) {
      edits += {static_cast<char>(2 * random()), static_cast<char>(random() % 8)};
    }
    SCOPED_TRACE(round);
    EXPECT_TRUE(fuzz_links(edits));
  }
}

TEST(DamagedCopies, AreRefusedAfterAnyCutAndSafeAfterAnyFlip) {
  const std::string whole = read_file(WORLDBAKE_CORPUS "/copies/seed-tilted");
  for (std::size_t bit = 0; bit < 8 * whole.size(); ++bit) {
    SCOPED_TRACE(bit);
    EXPECT_FALSE(fuzz_copies(whole.substr(0, bit / 8)));
    std::string flipped = whole;
    flipped[bit / 8] = static_cast<char>(flipped[bit / 8] ^ (1 << (bit % 8)));
    EXPECT_NO_THROW(fuzz_copies(flipped));
  }
}

INSTANTIATE_TEST_SUITE_P(, Corpus, testing::Range(std::size_t{0}, std::size(fuzz_targets)),
                         [](const auto& each) {
                           return std::string(fuzz_targets[each.param].first);
                         });

}  // namespace
}  // namespace worldbake::test
