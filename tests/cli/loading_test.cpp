// What the commands say of resources that go to the GPU, load on demand or are read in pieces.
#include <filesystem>

#include "tests/cli/command_line.hpp"
#include "tests/support/test_scene.hpp"

namespace worldbake::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

constexpr std::string_view gallery = R"(world: w
settings: {gpu_budget: 1MiB, max_travellers: 0}
types: {T: {fields: {art: list<resource<raw>>}}}
resource_rules: [{files: "*.tex", kind: raw, memory: gpu}]
resources:
  guide: {kind: raw, file: guide.txt, load: on_demand}
  film: {kind: raw, file: film.bin, load: in_pieces}
chunks: {credits: {load: on_demand, objects: [{type: T}]}}
layers: {main: {cell_size: 10, load_distance: 1}}
objects:
  - {id: west, type: T, position: [5, 0, 5], fields: {art: [small.tex]}}
  - {id: east, type: T, position: [95, 0, 5], fields: {art: [large.tex, copy.tex]}}
)";

class Gallery : public CommandLine {
 protected:
  Gallery() {
    folder.write("small.tex", std::string(1000, 's'));
    folder.write("large.tex", std::string(9000, 'l'));
    folder.write("copy.tex", std::string(9000, 'l'));
    folder.write("guide.txt", std::string(160, 'g'));
    folder.write("film.bin", std::string(20'000, 'f'));
    bake(gallery);
  }
};

TEST_F(Gallery, HasABudgetForTheGpuWithAWorstPlaceOfItsOwn) {
  const json budget = json_of({"budget", "baked", "--json"});
  EXPECT_EQ(budget["gpu_bytes"], 9000);
  EXPECT_EQ(budget["gpu_budget_bytes"], 1 << 20);
  EXPECT_GT(budget["on_demand_bytes"], 160);
  const json& level = budget["levels"][0];
  EXPECT_GT(level["gpu_at"][0], 80);
  EXPECT_EQ(column(level["gpu_contents"], "bytes"), json({9000}));
  EXPECT_THAT(column(level["contents"], "kind"), testing::Each("chunk"));
  std::uint64_t sum = 0;
  for (const json& part : level["parts"]) {
    sum += part["bytes"].get<std::uint64_t>();
  }
  EXPECT_EQ(sum, budget["peak_bytes"]);
  EXPECT_THAT(output_of({"budget", "baked"}), HasSubstr("needs 8.8 KiB on the GPU, most at"));
  EXPECT_EQ(json_of({"bake", ".", "-o", "baked", "--json"})["gpu_bytes"], 9000);
}

TEST_F(Gallery, CountsTheRoomForTravellersInItsBudget) {
  EXPECT_THAT(output_of({"why", "baked", "small.tex"}), testing::Not(HasSubstr("taken along")));
  bake(replaced(gallery, "max_travellers: 0", "traveller_size: 2000"));
  const json budget = json_of({"budget", "baked", "--json"});
  EXPECT_EQ(budget["max_travellers"], 2);
  EXPECT_EQ(budget["traveller_gpu_bytes"], 2000);
  EXPECT_EQ(budget["gpu_bytes"], 11'000);
  EXPECT_EQ(budget["levels"][0]["gpu_bytes"], 11'000);
  EXPECT_THAT(output_of({"why", "baked", "small.tex"}), HasSubstr("taken along"));

  folder.write("world.yaml", replaced(gallery, "1MiB, max_travellers: 0", "10000"));
  EXPECT_THAT(errors_of(1, {"check", "."}), HasSubstr("travellers (settings.traveller_size)"));
}

TEST_F(Gallery, IsExplainedByWhy) {
  EXPECT_THAT(output_of({"why", "baked", "guide"}), HasSubstr("loaded on demand"));
  EXPECT_THAT(output_of({"why", "baked", "credits"}), HasSubstr("loaded on demand"));
  EXPECT_THAT(output_of({"why", "baked", "film"}), HasSubstr("read in pieces"));
  EXPECT_THAT(output_of({"why", "baked", "small.tex"}), HasSubstr("handed to the GPU"));
  EXPECT_THAT(output_of({"why", "baked", "copy.tex"}) + output_of({"why", "baked", "large.tex"}),
              HasSubstr("the same bytes as"));
}

TEST_F(Gallery, ShowsAChangeOfLoadingInADiff) {
  std::filesystem::rename(folder.path() / "baked", folder.path() / "old");
  bake(replaced(replaced(replaced(gallery, "*.tex", "small.tex"), "in_pieces", "on_demand"),
                "load_distance: 1", "load_distance: 1, priority: 2"));
  const json difference = json_of({"diff", "old", "baked", "--json"});
  EXPECT_EQ(difference["gpu_bytes_delta"], -8000);
  EXPECT_EQ(column(difference["resources"]["values"], "new"), json({"cpu", "on_demand", "cpu"}));
  EXPECT_EQ(column(difference["chunks"]["values"], "path"), json({"priority", "priority"}));
  EXPECT_THAT(output_of({"diff", "old", "baked"}), HasSubstr("memory: gpu -> cpu"));
}

TEST_F(Gallery, CanBeVerifiedExtractedAndWalked) {
  output_of({"verify", "baked"});
  for (const char* name : {"large.tex", "film"}) {
    output_of({"extract", "baked", name, "-o", "out", "--force"});
    EXPECT_EQ(folder.read("out").size(), name[0] == 'l' ? 9000U : 20'000U);
  }
  const auto bytes_read = [&] {
    return json_of({"simulate", "baked", "--level", "main", "--json", "--path",
                    "50,0,5 95,0,5"})["bytes_read"]
        .get<int>();
  };
  const int with_art = bytes_read();
  bake(replaced(gallery, "large.tex, copy.tex", ""));
  EXPECT_GT(with_art, bytes_read() + 10);
}

}  // namespace
}  // namespace worldbake::test
