// What an edit costs a player, and that patches always add up to the new bake.
#include <random>
#include <utility>

#include <fmt/format.h>

#include "tests/cli/command_line.hpp"

namespace worldbake::test {
namespace {

class Patching : public CommandLine {
 protected:
  struct Thing {
    std::string keys;
    int x = 0;
    int z = 0;
  };

  /// Puts a named object, with one of `resource_count` small resources, in each of a square of
  /// cells.
  void fill_cells(int side, int resource_count) {
    for (int number = 0; number < resource_count; ++number) {
      write_resource(number, 40 + random() % 200);
    }
    for (int cell = 0; cell < side * side; ++cell) {
      things.push_back(
          {fmt::format("id: o{}, fields: {{r: r/{}.bin}}", cell, cell % resource_count),
           cell / side * 10 + 1, cell % side * 10 + 1});
    }
  }

  void write_resource(int number, std::size_t size) {
    std::string bytes;
    while (bytes.size() < size) {
      bytes += static_cast<char>(random());
    }
    folder.write(fmt::format("r/{}.bin", number), bytes);
  }

  void bake_things() const {
    std::string world =
        "world: w\nlayers: {main: {cell_size: 10}}\ntypes:\n"
        "  T: {fields: {r: resource<raw>, hp: {type: i32, default: 1, saved: true}}}\n" +
        more_types + "objects:\n";
    for (const Thing& thing : things) {
      world +=
          fmt::format("  - {{type: T, {}, position: [{}, 0, {}]}}\n", thing.keys, thing.x, thing.z);
    }
    bake(world + more_levels);
    ASSERT_FALSE(HasFailure());
  }

  /// Bakes, and gives the bytes of the files that the folder did not have as they are now.
  std::size_t cost_of_rebake() {
    bake_things();
    const FileContents before = std::exchange(files, contents_of(folder.path() / "baked"));
    std::size_t cost = 0;
    for (const auto& [name, bytes] : files) {
      cost += before.contains(name) && before.at(name) == bytes ? 0 : bytes.size();
    }
    return cost;
  }

  std::mt19937 random{5};
  std::vector<Thing> things;
  std::string more_types;
  std::string more_levels;
  FileContents files;
};

TEST_F(Patching, AnEditToALargeWorldCostsAboutWhatItChanged) {
  fill_cells(50, 1500);
  for (int number = 0; number < 400; ++number) {
    more_types += fmt::format("  K{0}: {{fields: {{k{0}: {{type: u8, default: 1}}}}}}\n", number);
    more_levels += fmt::format("---\nlevel: l{0}\nobjects: [{{id: k, type: K{0}}}]\n", number);
  }
  EXPECT_GT(cost_of_rebake(), 1'000'000U);
  things[700].x += 1;
  EXPECT_LT(cost_of_rebake(), 12'000U) << "within its cell";
  things[3] = {things[3].keys, 333, 505};
  EXPECT_LT(cost_of_rebake(), 20'000U) << "out of its cell, into a new one";
  write_resource(77, 100);
  EXPECT_LT(cost_of_rebake(), 20'000U) << "a resource that shares its file";
}

TEST_F(Patching, ANewLevelChangesNoFileOfResourcesWhateverItIsCalled) {
  fill_cells(15, 225);
  cost_of_rebake();
  for (const char* name : {"arena", "zoo"}) {
    const FileContents before = files;
    more_levels =
        fmt::format("---\nlevel: {}\nchunks: {{c: {{resources: [r/9.bin, r/200.bin]}}}}\n", name);
    EXPECT_LT(cost_of_rebake(), 8000U);
    for (const auto& [file, bytes] : files) {
      EXPECT_TRUE(!file.ends_with(".wbr") || before.contains(file)) << file;
    }
  }
}

TEST_F(Patching, ABaseWithItsPatchesIsTheNewBakeAfterEachRandomEdit) {
  fill_cells(12, 60);
  bake_things();
  output_of({"pack", "baked", "-o", "0.wbp"});
  Words since{"--since", "0.wbp"};
  Words stack{"0.wbp"};
  const auto joined = [](Words words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
  };
  for (int round = 1; round <= 12; ++round) {
    SCOPED_TRACE(round);
    const auto chosen = things.begin() + static_cast<std::ptrdiff_t>(random() % things.size());
    switch (random() % 5) {
      case 0:
        things.erase(chosen);
        break;
      case 1:
        write_resource(static_cast<int>(random() % 60), random() % 6000);
        break;
      case 2:
        more_levels = more_levels.empty()
                          ? "---\nlevel: arena\nobjects: [{type: T, fields: {r: r/1.bin}}]\n"
                          : "";
        break;
      case 3:
        more_types += fmt::format("  A{}: {{}}\n", round);
        break;
      default:
        chosen->x = static_cast<int>(random() % 200) - 40;
    }
    bake_things();
    const std::string patch = fmt::format("{}.wbp", round);
    output_of(joined({"pack", "baked", "-o", patch}, since));
    since = joined(since, {"--since", patch});
    stack = joined(stack, {"--patch", patch});
    ASSERT_TRUE(output_of(joined({"pack", "-o", "-"}, stack)) ==
                output_of({"pack", "baked", "-o", "-"}));
  }
  EXPECT_EQ(output_of(joined({"dump"}, stack)), output_of({"dump", "baked"}));
  const std::size_t file_count = contents_of(folder.path() / "baked").size();
  EXPECT_THAT(output_of(joined({"verify"}, stack)),
              testing::HasSubstr(fmt::format(" {} files", file_count)));
  EXPECT_EQ(json_of({"pack", "baked", "-o", "last.wbp", "--json"})["files"], file_count);
}

}  // namespace
}  // namespace worldbake::test
