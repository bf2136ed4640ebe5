// Rebakes with profiles. `Checkout::bake` compares each with a clean one.
#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/baker/rebake/checkout.hpp"
#include "tests/support/test_land.hpp"

namespace worldbake::test {
namespace {

class ProfiledRebakes : public testing::Test, protected Checkout {
 protected:
  ProfiledRebakes() {
    write("world/world.yaml", R"(world: w
include: "areas/*"
layers: {main: {cell_size: 10}}
types: {T: {fields: {to: optional<ref>}}}
profiles: {ship: {without_tags: [editor]}}
)");
    source.profile = "ship";
  }

  /// Writes a file with one object in a cell of its own, and any `more`.
  void write_area(int number, std::string_view keys, std::string_view more = "") const {
    write(fmt::format("world/areas/{}.yaml", number),
          fmt::format("objects: [{{type: T, position: [{}1, 0], {}}}, {}]", number, keys, more));
  }
};

TEST_F(ProfiledRebakes, TakeTurnsInOneFolderAndCookWhatTheyShareOnce) {
  write("world/world.yaml", R"(world: w
types: {T: {fields: {skin: resource<texture>}}}
objects: [{type: T, fields: {skin: a.tga}}, {type: T, fields: {skin: b.tga}}]
profiles: {small: {resource_rules: [{files: b.tga, kind: texture, max_size: 4}]}}
)");
  write("world/a.tga", mask_image(16, [](unsigned x, unsigned y) { return x < y; }));
  write("world/b.tga", mask_image(16, [](unsigned x, unsigned y) { return x > y; }));
  std::vector<std::uint64_t> cooked;
  for (const char* profile : {"", "small", "", "small", "small"}) {
    source.profile = profile;
    cooked.push_back(bake().totals.resources_cooked);
  }
  EXPECT_THAT(cooked, testing::ElementsAre(2, 1, 0, 0, 0));
}

TEST_F(ProfiledRebakes, StayPartialWhileAnotherFileHasTheTag) {
  write_area(0, "id: note, tags: editor");
  for (const char* profile : {"ship", ""}) {
    source.profile = profile;
    write_area(1, "id: a");
    write_area(2, "id: z");
    ASSERT_FALSE(bake().report.failed);
    for (const char* keys : {"id: b", "id: c"}) {
      write_area(1, keys);
      EXPECT_EQ(bake().totals.objects_made, 1U);
    }
  }
  write_area(0, "id: note");
  EXPECT_EQ(bake().report.messages.size(), 1U);
}

TEST_F(ProfiledRebakes, KnowWhatIsLeftOutOfTheFilesThatTheySkip) {
  write("world/areas/resident.yaml", "level: resident\nobjects: [{id: note, type: T}]");
  write_area(0, "id: note, was: memo, tags: editor");
  for (const char* clash : {"id: note", "id: memo", "id: b, was: note", "id: b, was: memo",
                            "id: note, tags: editor", "fields: {to: note}"}) {
    write_area(1, "id: a");
    ASSERT_FALSE(bake().report.failed);
    write_area(1, clash);
    EXPECT_TRUE(bake().report.failed) << clash;
  }
  write_area(1, "id: a, parent: note");
  EXPECT_EQ(bake().totals.objects, 1U);
  write_area(0, "id: note", "{type: T, tags: editor}");
  EXPECT_EQ(bake().totals.objects, 3U);
}

TEST_F(ProfiledRebakes, NoticeThatARefNowMeetsWhatIsLeftOut) {
  write("world/areas/resident.yaml", "level: resident\nobjects: [{id: key, type: T}]");
  write_area(0, "fields: {to: key}");
  write_area(1, "id: note, tags: editor");
  ASSERT_FALSE(bake().report.failed);
  write_area(1, "id: key, tags: editor");
  EXPECT_TRUE(bake().report.failed);
}

TEST_F(ProfiledRebakes, EqualCleanBakesAfterRandomEdits) {
  constexpr unsigned area_count = 5;
  std::mt19937 random(7);
  const auto below = [&](unsigned count) { return static_cast<unsigned>(random() % count); };
  const auto any_object = [&](unsigned number) {
    const unsigned other = below(2 * area_count);
    const std::string links[] = {fmt::format("parent: o{}, ", other),
                                 fmt::format("fields: {{to: o{}}}, ", other),
                                 fmt::format("was: o{}, ", other), "split: true, "};
    const unsigned link = below(16);
    const bool is_tagged = below(3) == 0;
    const unsigned cell = below(4);
    const unsigned id = below(12) == 0 ? other : number;
    return fmt::format("{{{}{}type: T, position: [{}1, 0], id: o{}}}",
                       link < std::size(links) ? links[link] : "",
                       is_tagged ? "tags: editor, " : "", cell + 2 * number, id);
  };
  std::array<std::string, area_count> good;
  good.fill("objects: [{type: T, tags: editor}]");
  const auto put = [&](unsigned area, const std::string& text) {
    write(fmt::format("world/areas/{}.yaml", area), text);
  };
  for (unsigned area = 0; area < area_count; ++area) {
    put(area, good[area]);
  }
  int partial_count = 0;
  for (int step = 0; step < 150 && !HasFailure(); ++step) {
    SCOPED_TRACE(step);
    const unsigned area = below(area_count);
    const std::string first = any_object(2 * area);
    const std::string text = fmt::format("objects: [{}, {}]", first, any_object(2 * area + 1));
    put(area, text);
    source.profile = below(6) == 0 ? "" : "ship";
    const baker::BakeResult result = bake();
    partial_count += result.totals.objects_made < result.totals.objects ? 1 : 0;
    source.profile = "ship";
    if (result.report.failed || bake().report.failed) {
      put(area, good[area]);
    } else {
      good[area] = text;
    }
  }
  EXPECT_GT(partial_count, 10);
}

}  // namespace
}  // namespace worldbake::test
