// The baker's side: how large it makes the pools, and what it says about them.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "formats/file/memory_plan.hpp"
#include "tests/runtime-loader/streaming/session.hpp"

namespace worldbake::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string plain_types =
    "world: w\ntypes: {T: {fields: {needs: {type: list<ref>, hard: true}}}}\n";

/// Where all chunks are of one size, this is the most chunks that the baker thinks can be loaded.
std::size_t block_count(const std::string& text) {
  TestWorld sources(plain_types + text);
  const Session game(sources);
  const std::size_t block = detail::plan::streamed_block(game.size_of(0));
  EXPECT_EQ(game.level().pool_memory().capacity % block, 0U);
  return game.level().pool_memory().capacity / block;
}

std::string grid(int side, std::string_view layer) {
  std::string text = fmt::format("layers: {{main: {{cell_size: 10, {}}}}}\nobjects:\n", layer);
  for (int cell = 0; cell < side * side; ++cell) {
    text += fmt::format("  - {{type: T, position: [{}, 0, {}]}}\n", cell % side * 10 + 1,
                        cell / side * 10 + 1);
  }
  return text;
}

std::string two_regions(std::string_view one, std::string_view other) {
  return fmt::format(
      "chunks: {{a: {{objects: [{{type: T}}]}}, b: {{objects: [{{type: T}}]}}}}\n"
      "regions: {{a: {{{}, load: a}}, b: {{{}, load: b}}}}",
      one, other);
}

TEST(TheBound, IsExactForAGrid) {
  EXPECT_EQ(block_count(grid(8, "load_distance: 0, unload_margin: 0")), 4U);
  EXPECT_EQ(block_count(grid(8, "load_distance: 4, unload_margin: 0.9")), 4U);
  EXPECT_EQ(block_count(grid(8, "load_distance: 4, unload_margin: 1")), 6U)
      << "at the middle of an edge";
  EXPECT_EQ(block_count(grid(8, "load_distance: 10, unload_margin: 0")), 12U)
      << "at a corner alone";
  EXPECT_EQ(block_count(grid(8, "load_distance: 600")), 64U);
}

TEST(TheBound, TellsRegionsThatNearlyMeetFromThoseThatJustDo) {
  const char* const box = "box: {min: [-9e5, -9e5, -9e5], max: [0, 9e5, 9e5]}";
  EXPECT_EQ(block_count(two_regions(box, "box: {min: [2.001, -9e5, -9e5], max: [9, 9e5, 9e5]}")),
            1U);
  EXPECT_EQ(block_count(two_regions(box, "box: {min: [2, -9e5, -9e5], max: [9, 9e5, 9e5]}")), 2U);
  const char* const ball = "sphere: {center: [0, 0, 0], radius: 4}";
  EXPECT_EQ(block_count(two_regions(ball, "sphere: {center: [3, 4, 12], radius: 6.9}")), 1U);
  EXPECT_EQ(block_count(two_regions(ball, "sphere: {center: [3, 4, 12], radius: 7}")), 2U);
  const char* const wedge = "polygon: [[0, 0], [400, 0], [0, 300]]";
  EXPECT_EQ(block_count(two_regions(wedge, "polygon: [[404, 0], [404, 300], [4, 300]]")), 1U);
  EXPECT_EQ(block_count(two_regions(wedge, "polygon: [[403, 0], [403, 300], [3, 300]]")), 2U);
  EXPECT_EQ(block_count(two_regions(wedge, "sphere: {center: [9, 7e8, 9], radius: 0}")), 2U);
}

TEST(TheBound, GrowsWithTheSourcesUntilTheWholeLevelFits) {
  EXPECT_EQ(block_count("settings: {sources: 3}\n" + grid(8, "load_distance: 1")), 12U);
  EXPECT_EQ(block_count("settings: {sources: 64}\n" + grid(8, "load_distance: 1")), 64U);
}

TEST(Pools, KeepSmallResourcesOutOfLargeBlocks) {
  std::string text = plain_types +
                     "regions: {r: {sphere: {center: [0, 0, 0], radius: 1}, load: a}}\n"
                     "chunks: {a: {resources: [large.bin";
  TestWorld sources("");
  std::size_t total = 2'000'000;
  sources.folder().write("large.bin", std::string(total, 'x'));
  for (std::size_t index = 0; index < 300; ++index) {
    const std::size_t size = 100 + index * index / 3;
    sources.folder().write(fmt::format("{}.bin", index), std::string(size, 'x'));
    text += fmt::format(", {}.bin", index);
    total += size;
  }
  sources.folder().write("world.yaml", text + "]}}");
  Session game(sources);
  EXPECT_THAT(game.move_to(0), ElementsAre("+a"));
  EXPECT_LT(game.level().pool_memory().capacity, total + total / 10);
}

/// A square of cells, each with a resource of its own. Their sizes span three orders of magnitude,
/// and the large ones lie together in different corners.
void write_uneven_world(const TestWorld& sources, int source_count) {
  std::string text = fmt::format(
      "world: w\nsettings: {{sources: {}}}\ntypes: {{T: {{fields: {{art: resource<raw>}}}}}}\n"
      "layers: {{main: {{cell_size: 10, load_distance: 4, unload_margin: 0}}}}\nobjects:\n",
      source_count);
  for (int cell = 0; cell < 64; ++cell) {
    const int corner = cell / 32 * 2 + cell % 8 / 4;
    sources.folder().write(
        fmt::format("{}.bin", cell),
        std::string((std::size_t{300} << (3 * corner)) + 999 * static_cast<std::size_t>(cell % 5),
                    static_cast<char>(cell)));
    text += fmt::format("  - {{type: T, position: [{}, 0, {}], fields: {{art: {}.bin}}}}\n",
                        cell % 8 * 10 + 1, cell / 8 * 10 + 1, cell);
  }
  sources.folder().write("world.yaml", text);
}

TEST(TheBound, IsCloseToTheTruePeakOfAnUnevenWorld) {
  TestWorld sources("");
  write_uneven_world(sources, 1);
  Session game(sources);
  std::size_t peak = 0;
  for (int corner = 0; corner < 81; ++corner) {
    const auto [row, column] = std::div(corner, 9);
    game.move_to(10 * column, 10 * row);
    ASSERT_TRUE(game.world().settle());
    std::size_t bytes = 0;
    for (std::size_t cell = 0; cell < 64; ++cell) {
      const Chunk chunk = game.level().chunk_at(cell);
      bytes += chunk.is_loaded() ? game.size_of(cell) + chunk.resource_at(0)->size : 0;
    }
    peak = std::max(peak, bytes);
  }
  EXPECT_GE(game.level().pool_memory().capacity, peak);
  EXPECT_LE(game.level().pool_memory().capacity, peak + peak / 5);
}

TEST(TheBound, NeverFallsWithMoreSourcesNorPassesTheWholeLevel) {
  std::uint64_t last = 0;
  for (const int source_count : {1, 2, 3, 4, 8, 16, 64}) {
    TestWorld sources("");
    write_uneven_world(sources, source_count);
    const Session game(sources);
    std::size_t whole = 0;
    for (std::size_t cell = 0; cell < 64; ++cell) {
      whole +=
          detail::plan::streamed_block(game.size_of(cell)) +
          detail::plan::streamed_block(sources.folder().read(fmt::format("{}.bin", cell)).size());
    }
    EXPECT_LE(game.level().pool_memory().capacity, whole) << source_count;
    const std::size_t bytes = *required_bytes(sources.files());
    EXPECT_LE(std::exchange(last, bytes), bytes) << source_count;
  }
}

TEST(TheBudget, IsMetToTheByte) {
  const auto with_budget = [](std::uint64_t bytes) {
    return fmt::format("{}settings: {{budget: {}}}\n{}", plain_types, bytes, grid(3, ""));
  };
  TestWorld sources(with_budget(1 << 30));
  const baker::Totals totals = sources.try_bake().totals;
  ASSERT_EQ(totals.peak_bytes, *required_bytes(sources.files()));
  const std::uint64_t needed = totals.peak_bytes + totals.objects_bytes;
  EXPECT_THAT(TestWorld(with_budget(needed)).messages(), IsEmpty());
  EXPECT_THAT(TestWorld(with_budget(needed - 1)).messages(),
              ElementsAre(HasSubstr("world.yaml:3:20: error: the world is 1 B over its budget")));
}

TEST(TheBudget, WhenExceededSaysWhereAndWhatIsLargestThere) {
  TestWorld sources(plain_types + R"(settings: {budget: 2MiB}
level: cave
chunks:
  hall: {resources: [statue.bin]}
  pit: {resources: [echo.bin]}
regions:
  hall: {sphere: {center: [700, 0, 30], radius: 0}, load: [hall]}
  pit: {sphere: {center: [0, 0, 0], radius: 9}, load: [pit]}
---
level: shed
objects: [{type: T}]
)");
  sources.folder().write("statue.bin", std::string(3 << 20, 's'));
  sources.folder().write("echo.bin", std::string(1 << 10, 'e'));
  const baker::Report report = sources.try_bake().report;
  ASSERT_EQ(report.messages.size(), 1U);
  EXPECT_THAT(report.messages[0].text, HasSubstr("in the level 'cave', most at [700, 0, 30]"));
  ASSERT_EQ(report.messages[0].notes.size(), 3U);
  EXPECT_THAT(report.messages[0].notes[1].text,
              HasSubstr("3.0 MiB of that is the resource 'statue.bin'"));
  EXPECT_FALSE(std::filesystem::exists(sources.baked() / "manifest.wbm"));
}

TEST(Warnings, NameAChainOfHardRefsThatDragsInMuchOfALevel) {
  const auto chain = [](int links) {
    return plain_types + "layers: {main: {cell_size: 10}}\n" + row_of_objects(40, [&](int index) {
             return index < links ? fmt::format("fields: {{needs: [t{}]}}", index + 1) : "";
           });
  };
  EXPECT_THAT(TestWorld(chain(9)).messages(), IsEmpty());
  EXPECT_THAT(
      TestWorld(chain(30)).messages(),
      ElementsAre(AllOf(HasSubstr("world.yaml:5:"), HasSubstr("warning: hard refs"),
                        HasSubstr("30 of the 40 streamed chunks"), HasSubstr("'main_0_0'"))));
  EXPECT_THAT(
      TestWorld(chain(30) + "chunks: {hub: {objects: [{type: T, fields: {needs: [t0]}}]}}")
          .messages(),
      Contains(HasSubstr(
          "31 of the 40 streamed chunks of the level 'main' loaded whenever the level is")));
}

TEST(Warnings, NameALayerOfTinyChunks) {
  EXPECT_THAT(TestWorld(plain_types + grid(10, "")).messages(), IsEmpty());
  EXPECT_THAT(
      TestWorld(plain_types + grid(15, "")).messages(),
      ElementsAre(AllOf(HasSubstr("world.yaml:3:10: warning: the layer 'main' has 225 tiny chunks"),
                        HasSubstr("cell_size"))));
}

}  // namespace
}  // namespace worldbake::test
