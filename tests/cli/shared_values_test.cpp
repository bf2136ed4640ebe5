#include <fmt/format.h>

#include "tests/cli/command_line.hpp"
#include "tests/support/prefab_world.hpp"

namespace worldbake::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class SharingValues : public CommandLine {
 protected:
  nlohmann::json summary() const { return json_of({"inspect", "baked", "--json", "--all"}); }

  FileContents chunk_files() const {
    FileContents files = contents_of(folder.path() / "baked");
    std::erase_if(files, [](const auto& file) { return !file.first.ends_with(".wbc"); });
    return files;
  }
};

TEST_F(SharingValues, ChangeNoObjectAndNoPagesSize) {
  for (const std::string page_size : {"4KiB", "64KiB"}) {
    bake(prefab_world("share_values: false, page_size: " + page_size, 6, 60));
    const nlohmann::json apart = json_of({"dump", "baked"});
    const nlohmann::json sizes_apart = summary();
    EXPECT_EQ(sizes_apart.at("shared_bytes"), 0);
    bake(prefab_world("share_values: true, page_size: " + page_size, 6, 60));
    EXPECT_EQ(json_of({"dump", "baked"}).at("objects"), apart.at("objects"));
    EXPECT_EQ(summary().at("types"), sizes_apart.at("types"));
    EXPECT_GT(summary().at("shared_bytes"), 5000);
    EXPECT_LT(summary().at("stored_bytes"), sizes_apart.at("stored_bytes"));
    output_of({"verify", "baked"});
  }
}

TEST_F(SharingValues, AreUsedByDefaultOnlyWhereMuchRecurs) {
  bake(prefab_world("", 1, 400));
  EXPECT_EQ(summary().at("shared_bytes"), 0);
  bake(prefab_world("", 8, 400));
  EXPECT_GT(summary().at("shared_bytes"), 0);
}

TEST_F(SharingValues, StopAtTheirLimit) {
  std::string world =
      "world: w\nsettings: {share_values: true, page_size: 16MiB}\ntypes: {T: {fields: {s: "
      "string}}}\n";
  for (char letter = 'a'; letter <= 'i'; ++letter) {
    world += fmt::format(
        "---\nprefabs: {{{0}: {{type: T, fields: {{s: {1}}}}}}}\nobjects: [{{prefab: {0}}}]\n",
        letter, std::string(8'000'000, letter));
    if (letter >= 'h') {
      bake(world, {"--no-cache"});
      EXPECT_EQ(summary().at("shared_bytes") == 0, letter == 'i');
    }
  }
}

TEST_F(SharingValues, HaveTheirOwnLineInTheBudget) {
  bake(prefab_world("share_values: true", 2));
  EXPECT_THAT(output_of({"budget", "baked"}), HasSubstr("settings.share_values"));
}

TEST_F(SharingValues, LeaveOutThePrefabsThatNothingUses) {
  bake(prefab_library("share_values: true", 12) + cell_of_prefabs(0));
  const FileContents before = contents_of(folder.path() / "baked");
  bake(prefab_library("share_values: true", 40) + cell_of_prefabs(0));
  EXPECT_TRUE(contents_of(folder.path() / "baked") == before);
}

TEST_F(SharingValues, LeaveAChunksFileAloneWhenAnotherTakesNewPrefabsAndIds) {
  const std::string start = prefab_library("share_values: true", 40) + cell_of_prefabs(5) + "---\n";
  bake(start + cell_of_prefabs(1));
  FileContents files = chunk_files();
  bake(start + cell_of_prefabs(1, 40), {"--no-cache"});
  files.merge(chunk_files());
  EXPECT_EQ(files.size(), 3U);
}

TEST_F(SharingValues, StoreEachIdOnce) {
  std::string world = "world: w\nsettings: {share_values: true}\ntypes: {T: {}}\nobjects:\n";
  for (int number = 0; number < 5000; ++number) {
    world += fmt::format("  - {{id: o{}, type: T}}\n", number);
  }
  bake(world, {"--strip-names"});
  EXPECT_LT(summary().at("stored_bytes"), 5000 * 11);
  EXPECT_EQ(json_of({"dump", "baked", "--id", "o4321"}).at("objects").size(), 1U);
}

TEST_F(SharingValues, AreNamedWhenAChunkIsInspectedWithoutItsManifest) {
  bake(prefab_world("share_values: true", 1));
  const auto [name, bytes] = *chunk_files().begin();
  EXPECT_THAT(output_of({"inspect", "baked/" + name}), Not(HasSubstr("(shared values)")));
  folder.write("alone/" + name, bytes);
  EXPECT_THAT(output_of({"inspect", "alone/" + name}), HasSubstr("(shared values)"));
  EXPECT_EQ(json_of({"inspect", "alone/" + name, "--json"}).at("objects"), 18);
}

// The overlay's type comes before the base's structs, so those get other numbers.
TEST_F(SharingValues, ServeABaseThatAnOverlayEdits) {
  folder.write("mod/world.yaml", R"(world: mod
types: {Added: {}}
changes: [{id: o1_0, fields: {hp: 5}}]
objects: [{id: new, prefab: p2}, {type: Added}]
)");
  std::vector<nlohmann::json> dumps;
  for (const std::string share : {"false", "true"}) {
    bake(prefab_world("share_values: " + share, 3), {"--moddable"});
    output_of({"bake", "mod", "-o", "mod.out", "--base", "baked"});
    dumps.push_back(json_of({"dump", "baked", "--overlay", "mod.out"}).at("objects"));
  }
  EXPECT_EQ(dumps[0].size(), 3U * 18 + 3);
  EXPECT_EQ(dumps[0], dumps[1]);
}

}  // namespace
}  // namespace worldbake::test
