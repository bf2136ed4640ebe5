#include <algorithm>
#include <random>
#include <set>

#include <fmt/format.h>

#include "tests/cli/command_line.hpp"

namespace worldbake::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Packing : public CommandLine {
 protected:
  /// Bakes, into the folder `name`, a world whose orc has this many hit points.
  void bake_orc(int hp, const std::string& name) const {
    folder.write("motto.txt", "Onward and upward");
    folder.write("world.yaml", fmt::format(R"(world: keep
types: {{Orc: {{fields: {{hp: {{type: u8, saved: true}}, cry: optional<resource<raw>>}}}}}}
layers: {{main: {{cell_size: 10}}}}
objects:
  - {{id: orc, type: Orc, fields: {{hp: {}}}}}
  - {{id: far, type: Orc, position: [90, 0, 0], fields: {{hp: 1, cry: motto.txt}}}}
)",
                                           hp));
    output_of({"bake", ".", "-o", name});
  }

  /// Leaves the folders `v1` to `v3`, the pack `1.wbp`, and the patches `2.wbp` and `3.wbp`.
  void release_three_times() const {
    for (const int version : {1, 2, 3}) {
      bake_orc(version, fmt::format("v{}", version));
    }
    output_of({"pack", "v1", "-o", "1.wbp"});
    output_of({"pack", "v2", "--since", "1.wbp", "-o", "2.wbp"});
    output_of({"pack", "v3", "--since", "1.wbp", "--since", "2.wbp", "-o", "3.wbp"});
  }

  static std::string noise(unsigned seed, std::size_t size) {
    std::mt19937 random(seed);
    std::string bytes(size, '\0');
    std::ranges::generate(bytes, [&] { return static_cast<char>(random()); });
    return bytes;
  }
};

TEST_F(Packing, EveryReadingCommandSaysOfAPatchedPackWhatItSaysOfTheFolder) {
  release_three_times();
  for (const Words& command :
       {Words{"dump"}, Words{"verify"}, Words{"budget", "--json"}, Words{"why", "motto.txt"},
        Words{"extract", "motto.txt", "-o", "-"}, Words{"report", "-o", "-"},
        Words{"simulate", "--level", "main", "--path", "0,0,0 90,0,0", "--json"}}) {
    const auto output_for = [&](Words source) {
      source.insert(source.begin(), command.front());
      source.insert(source.end(), command.begin() + 1, command.end());
      return output_of(source);
    };
    EXPECT_EQ(output_for({"1.wbp"}), output_for({"v1"}));
    EXPECT_EQ(output_for({"1.wbp", "--patch", "2.wbp", "--patch", "3.wbp"}), output_for({"v3"}));
    EXPECT_EQ(output_for({"v2", "--patch", "3.wbp"}), output_for({"v3"}));
  }
}

TEST_F(Packing, APatchHoldsWhatDiffCountsAndNoMore) {
  release_three_times();
  const nlohmann::json patch = json_of({"inspect", "2.wbp", "--json"});
  const nlohmann::json difference = json_of({"diff", "1.wbp", "v2", "--json"});
  EXPECT_EQ(difference["changed"], nlohmann::json({"main:orc"}));
  EXPECT_EQ(difference["patch_files"], 3);  // The chunk, its level and the manifest.
  EXPECT_EQ(patch["files"].size(), 3U);
  EXPECT_EQ(folder.read("2.wbp").size(), difference["patch_bytes"].get<int>() + 48 + 3 * 24);
  EXPECT_EQ(patch["base"], json_of({"inspect", "1.wbp", "--json"})["packs"][0]["bake"]);
  EXPECT_EQ(json_of({"diff", "1.wbp", "1.wbp", "--patch", "2.wbp", "--json"}), difference);
  EXPECT_EQ(json_of({"diff", "1.wbp", "v2", "--old-patch", "2.wbp", "--json"})["patch_bytes"], 0);
}

TEST_F(Packing, APatchIsTheSameHoweverItsBaseIsNamed) {
  release_three_times();
  EXPECT_EQ(output_of({"pack", "v3", "--since", "v2", "-o", "-"}), folder.read("3.wbp"));
  EXPECT_EQ(output_of({"pack", "v3", "--since", "1.wbp", "--patch", "2.wbp", "-o", "-"}),
            folder.read("3.wbp"));
}

TEST_F(Packing, FoldingGivesThePackOfTheNewBakeOrOnePatch) {
  release_three_times();
  EXPECT_EQ(output_of({"pack", "1.wbp", "--patch", "2.wbp", "--patch", "3.wbp", "-o", "-"}),
            output_of({"pack", "v3", "-o", "-"}));
  output_of({"pack", "2.wbp", "--patch", "3.wbp", "-o", "both.wbp"});
  EXPECT_EQ(output_of({"dump", "1.wbp", "--patch", "both.wbp"}), output_of({"dump", "v3"}));
  output_of({"verify", "1.wbp", "--patch", "both.wbp"});
  EXPECT_THAT(errors_of(1, {"pack", "3.wbp", "--patch", "2.wbp", "-o", "no.wbp"}),
              AllOf(HasSubstr("2.wbp: error"), HasSubstr("wrong_base")));
}

TEST_F(Packing, APatchMayGoBackToEarlierContentOrChangeNothing) {
  release_three_times();
  output_of({"pack", "v1", "--since", "1.wbp", "--since", "2.wbp", "-o", "back.wbp"});
  output_of({"pack", "v1", "--since", "v1", "-o", "same.wbp"});
  EXPECT_EQ(output_of({"dump", "v2", "--patch", "back.wbp"}), output_of({"dump", "v1"}));
  EXPECT_EQ(output_of({"pack", "1.wbp", "--patch", "2.wbp", "--patch", "back.wbp", "--patch",
                       "same.wbp", "-o", "-"}),
            folder.read("1.wbp"));
}

TEST_F(Packing, APatchForAnotherBaseIsRefusedByName) {
  release_three_times();
  EXPECT_THAT(errors_of(1, {"verify", "1.wbp", "--patch", "3.wbp", "--patch", "2.wbp"}),
              AllOf(HasSubstr("3.wbp: error"), HasSubstr("'1.wbp'"), HasSubstr("oldest first")));
  EXPECT_THAT(errors_of(1, {"dump", "v2", "--patch", "2.wbp"}), HasSubstr("has it already"));
  EXPECT_THAT(errors_of(1, {"dump", "2.wbp"}), HasSubstr("2.wbp: error: this is a patch"));
  EXPECT_THAT(errors_of(1, {"dump", "v1", "--patch", "1.wbp"}), HasSubstr("not a patch"));
  EXPECT_THAT(errors_of(1, {"dump", "v1", "--patch", "no.wbp"}), HasSubstr("no.wbp: error"));
}

TEST_F(Packing, NoInputAndNoFileOfAnotherKindIsReplaced) {
  release_three_times();
  const FileContents before = contents_of(folder.path());
  errors_of(1, {"pack", "1.wbp", "--patch", "2.wbp", "-o", "1.wbp", "--force"});
  errors_of(1, {"pack", "v3", "--since", "1.wbp", "--since", "2.wbp", "-o", "2.wbp", "--force"});
  errors_of(1, {"pack", "v1", "-o", "v1/manifest.wbm", "--force"});
  errors_of(1, {"report", "1.wbp", "--patch", "2.wbp", "-o", "2.wbp", "--force"});
  errors_of(1, {"pack", "v1", "-o", "world.yaml"});
  errors_of(1, {"pack", "v2", "--since", "v1", "-o", "1.wbp"});
  EXPECT_EQ(contents_of(folder.path()), before);
  output_of({"pack", "v2", "-o", "1.wbp"});
  EXPECT_EQ(output_of({"dump", "1.wbp"}), output_of({"dump", "v2"}));
}

TEST_F(Packing, ADamagedBakeIsNotPackedAndTheOldPackStays) {
  release_three_times();
  const FileContents before = contents_of(folder.path());
  const std::string chunk = "v2/" + json_of({"dump", "v2"})["chunks"][0]["file"].get<std::string>();
  std::string bytes = folder.read(chunk);
  bytes.back() ^= 1;
  folder.write(chunk, bytes);
  EXPECT_THAT(errors_of(1, {"pack", "v2", "-o", "1.wbp"}), HasSubstr(chunk + ": error"));
  EXPECT_EQ(contents_of(folder.path()), before);
}

TEST_F(Packing, FilesThatTheManifestDoesNotLeadToAreLeftOut) {
  release_three_times();
  folder.write("v1/modding.wbx", "for authors");
  folder.write("v1/0123456789abcdef.wbc", "stale");
  EXPECT_EQ(output_of({"pack", "v1", "-o", "-"}), folder.read("1.wbp"));
}

TEST_F(Packing, ABakeOfTheFirstFormatCanBePackedAndPatched) {
  const std::string frozen = WORLDBAKE_FROZEN;
  output_of({"pack", frozen + "/baked", "-o", "old.wbp"});
  EXPECT_EQ(output_of({"verify", "old.wbp"}), output_of({"verify", frozen + "/baked"}));
  output_of({"bake", frozen + "/world", "-o", "new", "--no-cache"});
  output_of({"pack", "new", "--since", "old.wbp", "-o", "patch.wbp"});
  EXPECT_EQ(output_of({"dump", "old.wbp", "--patch", "patch.wbp"}), output_of({"dump", "new"}));
}

TEST_F(Packing, NeighbouringCellsLieTogetherWithTheirResources) {
  std::string world =
      "world: w\nlayers: {main: {cell_size: 10}}\n"
      "types: {T: {fields: {r: resource<raw>}}}\nobjects:\n";
  for (unsigned cell = 0; cell < 16; ++cell) {
    folder.write(fmt::format("{}.bin", cell), noise(cell, 5000));
    world += fmt::format("  - {{type: T, position: [{}, 0, {}], fields: {{r: {}.bin}}}}\n",
                         cell / 4 * 10 + 81, cell % 4 * 10 + 1, cell);
  }
  bake(world);
  const std::string pack = output_of({"pack", "baked", "-o", "-"});
  std::size_t last = 0;
  for (const int cell : {0, 1, 4, 5, 2, 3, 6, 7, 8, 9, 12, 13, 10, 11, 14, 15}) {
    const std::size_t chunk = pack.find(fmt::format("main:main_{}_{}", cell / 4 + 8, cell % 4));
    EXPECT_LT(last, chunk) << cell;
    last = chunk;
  }
}

TEST_F(Packing, AFileThatGrowsLeavesMostBlocksOfAPackAsTheyWere) {
  std::string world = "world: w\nresources:\n";
  for (unsigned index = 0; index < 80; ++index) {
    folder.write(fmt::format("{}.bin", index), noise(index, 100'000));
    world += fmt::format("  r{0}: {{kind: raw, file: {0}.bin, resident: true}}\n", index);
  }
  bake(world);
  const std::string before = output_of({"pack", "baked", "-o", "-"});
  folder.write("7.bin", noise(7, 101'234));
  bake(world);
  const std::string after = output_of({"pack", "baked", "-o", "-"});
  constexpr std::size_t block = 64 * 1024;
  std::set<std::string> known;
  for (std::size_t at = 0; at < before.size(); at += block) {
    known.insert(before.substr(at, block));
  }
  int fresh = 0;
  for (std::size_t at = 0; at < after.size(); at += block) {
    fresh += known.contains(after.substr(at, block)) ? 0 : 1;
  }
  EXPECT_LE(fresh, 24);
  EXPECT_LT(after.size(), 8'800'000U);
}

}  // namespace
}  // namespace worldbake::test
