// The commands about streaming: budget, why and simulate.
#include <filesystem>
#include <random>

#include <fmt/format.h>

#include "tests/cli/command_line.hpp"

namespace worldbake::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Streaming : public CommandLine {
 protected:
  /// A road of five cells of 100 units. Each has its own 10,000 bytes that do not compress.
  void bake_road(double load_distance) const {
    std::string text = fmt::format(
        "world: w\ntypes: {{T: {{fields: {{art: resource<raw>}}}}}}\n"
        "layers: {{main: {{cell_size: 100, load_distance: {}}}}}\nobjects:\n",
        load_distance);
    std::mt19937 random(1);
    for (int cell = 0; cell < 5; ++cell) {
      std::string noise(10'000, ' ');
      std::ranges::generate(noise, [&] { return static_cast<char>(random()); });
      folder.write(fmt::format("{}.bin", cell), noise);
      text += fmt::format("  - {{type: T, position: [{}50, 0, 50], fields: {{art: {}.bin}}}}\n",
                          cell, cell);
    }
    bake(text);
  }

  json simulate(const std::string& path, Words options = {}) const {
    options.insert(options.begin(),
                   {"simulate", "baked", "--level", "main", "--json", "--path", path});
    return json_of(options);
  }

  void bake_castle() const {
    folder.write("creak.txt", "creak");
    folder.write("font.txt", "font");
    bake(R"(world: w
structs: {Wire: {fields: {to: ref}}}
types:
  Base: {fields: {wires: {type: list<Wire>, hard: true}}}
  T: {extends: Base, fields: {sees: optional<ref>, sound: optional<resource<raw>>, fires: optional<prefab>}}
prefabs: {bolt: {type: T, fields: {sound: creak.txt}}}
resources: {font: {kind: raw, file: font.txt, resident: true}}
layers: {main: {cell_size: 10, load_distance: 4}}
chunks:
  keep: {objects: [{id: gate, type: T, position: [500, 0, 0], radius: 5, fields: {fires: bolt}}]}
regions: {bailey: {sphere: {center: [500, 0, 0], radius: 6}, load: [keep]}}
objects:
  - {id: lever, type: T, fields: {wires: [{to: winch}]}}
  - {id: guard, type: T, position: [100, 0, 0], fields: {sees: gate}}
  - {id: winch, type: T, position: [100, 0, 0], fields: {wires: [{to: gate}]}}
---
level: lift
airlock: true
objects: [{type: T}]
)");
  }
};

TEST_F(Streaming, BudgetAddsUpAndNamesAPlaceThatIsAsBadAsItSays) {
  bake_castle();
  const json budget = json_of({"budget", "baked", "--json"});
  EXPECT_EQ(budget["peak_bytes"], json_of({"inspect", "baked", "--json"})["peak_bytes"]);
  ASSERT_EQ(column(budget["levels"], "name"), json({"lift", "main"}));
  EXPECT_EQ(budget["levels"][0]["at"], nullptr);
  const json& level = budget["levels"][1];
  EXPECT_GT(budget["peak_bytes"], level["peak_bytes"]) << "by the air lock";
  std::uint64_t total = 0;
  for (const json& bytes : column(level["parts"], "bytes")) {
    total += bytes.get<std::uint64_t>();
  }
  EXPECT_EQ(level["peak_bytes"], total);

  const json& at = level["at"];
  const json walk =
      simulate(fmt::format("5,0,5 {},{},{}", at[0].dump(), at[1].dump(), at[2].dump()));
  EXPECT_EQ(level["chunks"], json({"keep", "main_0_0", "main_10_0"}));
  EXPECT_EQ(walk["loaded"], level["chunks"]);
  EXPECT_EQ(walk["peak_bytes"], level["peak_bytes"]);
  EXPECT_THAT(output_of({"budget", "baked"}), HasSubstr("The level 'main' needs"));
}

TEST_F(Streaming, WhyFollowsUsesAndHardRefsButNotSoftOnes) {
  bake_castle();
  EXPECT_EQ(output_of({"why", "baked", "creak.txt"}),
            R"(The raw resource 'creak.txt' (5 B), in the level 'main', is
  taken along by any object that uses it and leaves its chunk behind
  used by T.sound of 'bolt' in the prefab 'bolt', which is
    loaded with the level
    named by T.fires of 'gate' in the chunk 'keep', which is
      wanted inside the region 'bailey'
      needed by the hard ref Wire.to of 'winch' in the chunk 'main_10_0', which is
        wanted within 4 of its cell in the layer 'main'
        needed by the hard ref Wire.to of 'lever' in the chunk 'main_0_0', which is
          wanted within 4 of its cell in the layer 'main'
)");
  EXPECT_THAT(output_of({"why", "baked", "font"}), HasSubstr("resident: true"));
  EXPECT_THAT(output_of({"why", "baked", "lift:main"}), HasSubstr("loaded with the level"));
  EXPECT_THAT(errors_of(1, {"why", "baked", "kepe"}), HasSubstr("did you mean 'keep'"));
}

TEST_F(Streaming, SimulateTimesEventsByTheSpeedAndTheDisk) {
  bake_road(20);
  const json walk = simulate("50,0,50 150,0,50", {"--speed", "10", "--read-rate", "10KB"});
  EXPECT_EQ(column(walk["events"], "chunk"), json({"main_0_0", "main_1_0", "main_0_0"}));
  EXPECT_EQ(column(walk["events"], "event"), json({"load", "load", "unload"}));
  EXPECT_EQ(walk["events"][0]["time"], 0);
  EXPECT_NEAR(walk["events"][1]["time"].get<double>(), 3 + 1.01, 0.04);
  EXPECT_NEAR(walk["events"][2]["time"].get<double>(), 8.25, 0.02);
  EXPECT_EQ(walk["late"], json::array());
  EXPECT_EQ(walk["loaded"], json({"main_1_0"}));
}

TEST_F(Streaming, SimulateSaysHowMuchFurtherOutIsEnough) {
  const Words hurry{"--speed", "50", "--read-rate", "10KB"};
  bake_road(20);
  const json late = simulate("50,0,50 350,0,50", hurry);
  ASSERT_EQ(late["late"], json({"main_1_0", "main_2_0", "main_3_0"}));
  const double extra =
      std::ranges::max(column(late["late_details"], "extra_distance").get<std::vector<double>>());
  bake_road(20 + extra);
  EXPECT_EQ(simulate("40,0,50 350,0,50", hurry)["late"], json::array());
  bake_road(20 + extra - 3);
  EXPECT_NE(simulate("40,0,50 350,0,50", hurry)["late"], json::array());
}

TEST_F(Streaming, SimulateCountsAChunkThatWasPassedBeforeItArrived) {
  bake_road(0);
  const json walk = simulate("-50,0,50 450,0,50", {"--speed", "1e6", "--read-rate", "1"});
  EXPECT_EQ(walk["late"].size(), 5U);
  EXPECT_EQ(walk["loaded"], json({"main_4_0"}));

  bake_castle();
  EXPECT_EQ(simulate("480,0,0 520,0,0", {"--read-rate", "100"})["late"], json({"keep"}));
  EXPECT_EQ(simulate("480,0,0 520,0,0")["late"], json::array());
}

TEST_F(Streaming, SimulateReportsAMissingFileAndWalksOn) {
  bake_road(20);
  const std::string file = json_of({"dump", "baked", "--chunk", "main_1_0"})["chunks"][0]["file"];
  std::filesystem::remove(folder.path() / "baked" / file);
  const Outcome outcome =
      run({"simulate", "baked", "--level", "main", "--path", "50,0,50 250,0,50", "--json"});
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_THAT(outcome.errors, HasSubstr(file + ": error: the chunk 'main_1_0' failed"));
  EXPECT_EQ(json::parse(outcome.output)["failed_loads"], 1);
  EXPECT_EQ(json::parse(outcome.output)["loaded"], json({"main_2_0"}));
}

TEST_F(Streaming, SimulateTakesPathsAsPeopleTypeThemOrSaysWhyNot) {
  bake_road(20);
  EXPECT_EQ(simulate(" -5, 0, 50\t250 ,0,5e1 ")["loaded"], json({"main_2_0"}));
  const auto refusal = [&](const std::string& path, const char* flag, const char* value) {
    return errors_of(2, {"simulate", "baked", "--level", "main", "--path", path, flag, value});
  };
  EXPECT_THAT(refusal("1,2,3,4", "--speed", "1"), HasSubstr("'1,2,3,4' is not a point"));
  EXPECT_EQ(simulate("0,0,50 86400,0,50", {"--speed", "1"})["failed_loads"], 0);
  EXPECT_THAT(refusal("0,0,50 86401,0,50", "--speed", "1"), HasSubstr("limit of 24"));
  EXPECT_THAT(refusal("0,0,0", "--speed", "0"), HasSubstr("--speed"));
  EXPECT_THAT(refusal("0,0,0", "--read-rate", "fast"), HasSubstr("--read-rate"));
}

TEST_F(Streaming, WhyAndSimulateKnowOfObjectsThatReachFarOutOfTheirCell) {
  bake(R"(world: w
types: {T: {}}
layers: {main: {cell_size: 10, load_distance: 1}}
objects: [{id: bridge, type: T, position: [1, 0, 2], radius: 500}])");
  EXPECT_THAT(
      output_of({"why", "baked", "main_0_0"}),
      HasSubstr("wanted within 1 of 'bridge', which reaches far out of the cell: radius 500 "
                "around 1, 2"));
  const json walk = simulate("601,0,2 401,0,2", {"--speed", "100", "--read-rate", "100"});
  EXPECT_EQ(walk["late"].size(), 1U) << walk;
}

}  // namespace
}  // namespace worldbake::test
