#include <cstring>
#include <functional>

#include <gmock/gmock.h>

#include "formats/file/container.hpp"
#include "formats/file/manifest_records.hpp"
#include "tests/runtime-loader/loader/baked_copy.hpp"

namespace worldbake::test {
namespace {

using detail::Column;

constexpr std::string_view chest_world = R"(
world: test
enums: {Key: {brass: 1, iron: 5}}
flags: {Damage: [fire, ice]}
structs:
  Lock: {fields: {is_shut: bool}}
types:
  Chest:
    fields:
      a_weights: list<f64>     # At 0: fields of one alignment lie in order of name.
      b_name: string           # At 8.
      c_key: Key               # At 12.
      d_depth: optional<i16>   # At 16.
      e_damage: Damage         # At 20.
      f_is_open: bool          # At 21.
objects:
  - id: chest
    type: Chest
    dormant: true
    tags: [loot]
    components: {Lock: {is_shut: true}}
    fields: {a_weights: [1, 2, 3], b_name: abc, c_key: iron, d_depth: 3, e_damage: ice, f_is_open: no}
)";

constexpr std::string_view resident_notes =
    "resources: {notes: {kind: raw, file: notes.txt, "
    "resident: true}}\n";

class BadFiles : public testing::TestWithParam<const char*> {
 protected:
  const TestWorld& with_notes() const {
    sources.folder().write("notes.txt", std::string(300, 'n'));
    return sources;
  }

  void expect_failure(const char* code) const {
    const Status status = copy.try_load();
    EXPECT_STREQ(status.name(), code);
    EXPECT_EQ(status.subject(), name);
  }

  TestWorld sources{std::string(chest_world).append(resident_notes)};
  BakedCopy copy{with_notes()};
  std::string name = copy.largest(GetParam());
  std::string& bytes = copy.files.at(name);
};

TEST_P(BadFiles, AMissingOneIsNamed) {
  ASSERT_TRUE(copy.try_load());
  copy.files.erase(name);
  expect_failure("file_missing");
}

TEST_P(BadFiles, OneOfAnotherKindIsNotBakedData) {
  bytes.assign(bytes.size(), 'x');
  expect_failure("not_baked_data");
}

TEST_P(BadFiles, OneInANewerFormatSaysSo) {
  bytes[offsetof(detail::FileHeader, version)] = detail::format_version + 1;
  std::fill(bytes.begin() + sizeof(detail::FileHeader), bytes.end(), 'x');
  expect_failure("newer_format");
}

TEST_P(BadFiles, EveryCutIntoWhatAGameReadsIsNoticed) {
  const auto header = detail::load<detail::FileHeader>(detail::bytes_of(bytes).data());
  // All that follows the head of this level's file is names, which only tools read.
  bytes.resize(header.kind == detail::FileKind::level ? header.head_size : bytes.size());
  while (!bytes.empty() && !HasFailure()) {
    bytes.pop_back();
    expect_failure("file_too_short");
  }
}

TEST_P(BadFiles, AFlippedBitIsNoticed) {
  const auto header = detail::load<detail::FileHeader>(detail::bytes_of(bytes).data());
  const bool has_blob = header.kind == detail::FileKind::chunk || name.ends_with(".wbr");
  const std::size_t end = has_blob ? bytes.size() : header.head_size;
  for (std::size_t at = has_blob ? end - 16 : sizeof(header); at < end && !HasFailure(); ++at) {
    bytes[at] ^= 4;
    expect_failure("damaged");
    bytes[at] ^= 4;
  }
}

INSTANTIATE_TEST_SUITE_P(EachKind, BadFiles, testing::Values(".wbm", ".wbl", ".wbc", ".wbr"),
                         [](const auto& each) { return std::string(each.param + 1); });

TEST(OtherBakes, ALevelFileFromOneIsRefused) {
  BakedCopy copy{TestWorld(chest_world)};
  const BakedCopy other{
      TestWorld(std::string(chest_world).replace(chest_world.find("abc"), 3, "xyz"))};
  copy.files[copy.largest(".wbl")] = other.files.at(other.largest(".wbl"));
  EXPECT_STREQ(copy.try_load().name(), "wrong_bake");
}

TEST(OtherBakes, AChunkFileFromOneIsRefused) {
  BakedCopy copy{TestWorld(chest_world)};
  const BakedCopy other{
      TestWorld(std::string(chest_world).replace(chest_world.find("abc"), 3, "abcdefgh"))};
  copy.files[copy.largest(".wbc")] = other.files.at(other.largest(".wbc")) + std::string(64, '\0');
  EXPECT_STREQ(copy.try_load().name(), "damaged");
}

TEST(FailedLoads, LeaveTheWorldUsable) {
  TestWorld sources(chest_world);
  const BakedCopy copy(sources);
  World& world = sources.load("");
  const std::size_t used = world.memory().used;
  const std::string chunk = copy.largest(".wbc");
  std::filesystem::remove(sources.baked() / chunk);

  EXPECT_STREQ(world.load_level("main").name(), "file_missing");
  EXPECT_EQ(world.memory().used, used);
  EXPECT_TRUE(world.objects().empty());

  sources.folder().write("baked/" + chunk, copy.files.at(chunk));
  EXPECT_TRUE(world.load_level("main"));
  EXPECT_EQ(world.find("chest")["b_name"].as_string(), "abc");
}

/// Damage that no checksum shows, as in a file that someone has made by hand.
class HandMade : public testing::Test {
 protected:
  Status load_with(const std::string& other_page) const {
    BakedCopy changed = copy;
    changed.replace_page(other_page);
    return changed.try_load();
  }

  std::string with_sum(std::size_t at, std::int32_t amount) const {
    std::string changed = page;
    auto* place = reinterpret_cast<std::byte*>(&changed[at]);
    detail::store(place, detail::load<std::int32_t>(place) + amount);
    return changed;
  }

  std::size_t follow(std::size_t at) const {
    return at + static_cast<std::size_t>(detail::load<std::int32_t>(header.bytes() + at));
  }

  TestWorld sources{chest_world};
  BakedCopy copy{sources};
  Object chest = sources.load().find("chest");
  const detail::PageHeader& header = *chest.place().page;
  const detail::GroupRecord& group = *chest.place().group;
  std::string page{detail::text_of({header.bytes(), header.size})};
  std::size_t fields = group.offset_of(Column::fields);
};

TEST_F(HandMade, AnArrayOfDoublesIsAlignedThoughAShortStringIsInItsPage) {
  EXPECT_EQ(detail::load<double>(header.bytes() + follow(fields)), 1.0);
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(header.bytes() + follow(fields)) % 8, 0U);
}

TEST_F(HandMade, BadOffsetsCountsEnumsAndBoolsAreRefused) {
  ASSERT_TRUE(load_with(page));
  ASSERT_TRUE(load_with(with_sum(fields + 12, -4))) << "brass is as good a key as iron";

  const std::size_t group_at = sizeof(detail::PageHeader);
  const std::size_t run_at = group_at + sizeof(detail::GroupRecord);
  const std::size_t component = follow(group.offset_of(Column::components));
  std::string moved_by_four = with_sum(fields, 4);
  moved_by_four[fields + 4] = 2;  // So that it still ends inside its run.
  const std::pair<const char*, std::string> cases[] = {
      {"an f64 array moved by 4", moved_by_four},
      {"a list that runs past its run", with_sum(fields + 4, 1)},
      {"a list of four billion", with_sum(fields + 4, -4)},
      {"a list before the page", with_sum(fields, -100'000)},
      {"a string after the page", with_sum(fields + 8, 100'000)},
      {"a string that is too long", with_sum(follow(fields + 8), 1000)},
      {"a string with no final zero", with_sum(follow(fields + 8), -1)},
      {"an unknown enum value", with_sum(fields + 12, 1)},
      {"an optional in a run of another type",
       with_sum(fields + 16, static_cast<std::int32_t>(follow(fields) - follow(fields + 16)))},
      {"an unknown flag", with_sum(fields + 20, 4)},
      {"a bool of 2", with_sum(fields + 20, 2 << 8)},
      {"dormant of 2", with_sum(group.offset_of(Column::dormant), 1)},
      {"too many tags", with_sum(group.offset_of(Column::tags) + 4, 1)},
      {"a component in no run", with_sum(component, 100)},
      {"a component past its run", with_sum(component + 4, 1)},
      {"an unknown type", with_sum(group_at, 1)},
      {"a wrong stride", with_sum(group_at + offsetof(detail::GroupRecord, stride), -4)},
      {"too many objects", with_sum(group_at + offsetof(detail::GroupRecord, count), 1)},
      {"too many runs", with_sum(offsetof(detail::PageHeader, run_count), 1'000'000)},
      {"a run moved by 4", with_sum(run_at + offsetof(detail::RunRecord, offset), 4)},
  };
  for (const auto& [what, damaged] : cases) {
    EXPECT_STREQ(load_with(damaged).name(), "damaged") << what;
  }
}

// These two come into their own under the sanitizers, since what loads is then read in full.
TEST_F(HandMade, AnyByteOfAPageIsRefusedOrSafeToRead) {
  for (std::size_t at = 0; at < page.size(); ++at) {
    for (const char change : {'\x01', '\x08', '\x80'}) {
      std::string damaged = page;
      damaged[at] = static_cast<char>(damaged[at] ^ change);
      EXPECT_THAT(load_with(damaged).code(), testing::AnyOf(Code::ok, Code::damaged)) << at;
    }
  }
}

TEST_F(HandMade, AnyByteOfAHeadIsRefusedOrSafeToRead) {
  for (const std::string& name : {copy.largest(".wbm"), copy.largest(".wbl")}) {
    std::size_t refusals = 0;
    for (std::size_t at = sizeof(detail::FileHeader); at < copy.files.at(name).size(); ++at) {
      for (const char change : {'\x01', '\x80'}) {
        BakedCopy changed = copy;
        char& byte = changed.files.at(name)[at];
        byte = static_cast<char>(byte ^ change);
        changed.reseal(name);
        refusals += changed.try_load() ? 0U : 1U;
      }
    }
    EXPECT_GT(refusals, 100U) << name;
  }
}

TEST_F(HandMade, AManifestMayNotHaveTwoLevelsOfOneName) {
  std::string& manifest = copy.files.at("manifest.wbm");
  const auto size = detail::load<detail::FileHeader>(detail::bytes_of(manifest).data()).head_size;
  const auto levels = detail::Head::open(detail::bytes_of(manifest).first(size))
                          ->table<detail::LevelRecord>(detail::Tag::levels);
  const_cast<detail::LevelRecord&>(levels[0]).name = levels[1].name;
  copy.reseal("manifest.wbm");
  EXPECT_STREQ(copy.try_load().name(), "damaged");
}

}  // namespace
}  // namespace worldbake::test
