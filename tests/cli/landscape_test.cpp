#include "tests/cli/command_line.hpp"
#include "tests/support/test_land.hpp"
#include "tests/support/test_scene.hpp"

namespace worldbake::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr std::string_view dale = R"(world: w
types: {T: {fields: {mesh: resource<mesh>}}}
prefabs: {pine: {type: T, fields: {mesh: pine.obj}}}
resource_rules: [{files: pine.obj, kind: mesh, lods: 0.5}]
layers:
  main: {cell_size: 64, load_distance: 1}
  far: {stands_in_for: main, cell_size: 128, load_distance: 900}
terrain: {ground: {heights: h.r16, size: 128, height: 20}}
scatter: {wood: {prefab: pine, on: ground, density: 0.25, mask: m.tga}}
)";

class LandscapeCommands : public CommandLine {
 protected:
  LandscapeCommands() {
    for (const auto& [name, bytes] : files) {
      folder.write(name, bytes);
    }
    bake(dale);
  }

  nlohmann::json difference_after(std::string_view world) const {
    std::filesystem::remove_all(folder.path() / "old");
    std::filesystem::rename(folder.path() / "baked", folder.path() / "old");
    bake(world);
    return nlohmann::json::parse(run({"diff", "old", "baked", "--json"}).output);
  }

  FileContents files{{"h.r16", hills(17)},
                     {"pine.obj", ball_obj(4, 6)},
                     {"m.tga", mask_image(4, [](auto, auto) { return true; })}};
};

TEST_F(LandscapeCommands, DumpSumsUpHeightsAndCopiesUnlessAChunkIsNamed) {
  const nlohmann::json group = json_of({"dump", "baked", "--type", "wb.Instances"})["objects"][0];
  EXPECT_EQ(group["fields"]["count"], 1024);
  EXPECT_EQ(group["fields"]["prefab"], "pine");
  EXPECT_FALSE(group["fields"]["copies"].contains("items"));
  const nlohmann::json chunk = json_of({"dump", "baked", "--chunk", "main_1_0"});
  const auto items_of = [&](const char* type, const char* field) {
    return json_of({"dump", "baked", "--chunk", "main_1_0", "--type",
                    type})["objects"][0]["fields"][field]["items"];
  };
  EXPECT_EQ(items_of("wb.Terrain", "heights").size(), 81U);
  EXPECT_EQ(items_of("wb.Instances", "copies").size(), 1024U);
  EXPECT_NEAR(items_of("wb.Instances", "copies")[0]["position"][0].get<double>(), 64, 0.1);
  for (const nlohmann::json& resource : chunk["resources"]) {
    EXPECT_TRUE(resource["name"] != "pine.obj" || resource["lods"][0]["triangles"] == 60);
  }
  EXPECT_THAT(column(chunk["resources"], "name"), testing::Contains("pine.obj"));
}

TEST_F(LandscapeCommands, WhyKnowsEntriesAndStandIns) {
  EXPECT_THAT(output_of({"why", "baked", "wood"}),
              AllOf(HasSubstr("4,096 copies of the prefab 'pine'"), HasSubstr("in 4 chunks"),
                    HasSubstr("stood in for within 900 by the layer 'far'")));
  EXPECT_THAT(output_of({"why", "baked", "main:ground"}), HasSubstr("The terrain 'ground'"));
  EXPECT_THAT(output_of({"why", "baked", "main_1_1"}), HasSubstr("by the stand-in 'far_0_0'"));
  EXPECT_THAT(output_of({"why", "baked", "far_0_0"}),
              HasSubstr("a stand-in for the cells of main"));
  EXPECT_THAT(errors_of(1, {"why", "baked", "woods"}), HasSubstr("did you mean 'wood'"));
}

TEST_F(LandscapeCommands, BudgetSaysWhatEachLayerTakes) {
  const nlohmann::json level = json_of({"budget", "baked", "--json"})["levels"][0];
  std::int64_t left = 0;
  for (const nlohmann::json& content : level["contents"]) {
    left += content["bytes"].get<std::int64_t>();
  }
  for (const nlohmann::json& layer : level["layers"]) {
    EXPECT_EQ(layer["chunks"], layer["name"] == "far" ? 1 : 4);
    EXPECT_EQ(layer["stands_in_for"], layer["name"] == "far" ? "main" : "");
    left -= layer["bytes"].get<std::int64_t>();
  }
  EXPECT_EQ(left, 0);
}

TEST_F(LandscapeCommands, SimulateSaysWhatWasShownInPlaceOfALateChunk) {
  const nlohmann::json late =
      json_of({"simulate", "baked", "--level", "main", "--path", "9,0,9 99,0,9", "--read-rate",
               "9KB", "--json"})["late_details"];
  EXPECT_EQ(column(late, "chunk"), nlohmann::json({"main_1_0"}));
  EXPECT_EQ(column(late, "stand_in"), nlohmann::json({"far_0_0"}));
}

TEST_F(LandscapeCommands, DiffCountsCopiesAndNamesTheChunksThatChanged) {
  folder.write("m.tga", mask_image(4, [](unsigned x, unsigned y) { return x + y != 0; }));
  const nlohmann::json difference = difference_after(dale);
  EXPECT_EQ(difference["copies_removed"], 256);
  EXPECT_EQ(difference["copies_added"], 0);
  EXPECT_EQ(difference["scenery_removed"], 0);
  EXPECT_EQ(difference["landscape"]["changed"],
            nlohmann::json::array({"main:far (stand-in)", "main:wood (scatter)"}));
  EXPECT_THAT(difference["save_breaks"], testing::IsEmpty());
  EXPECT_THAT(output_of({"diff", "old", "baked"}), HasSubstr("main_0_0: count 1,024"));
}

TEST_F(LandscapeCommands, DiffWarnsOfEditsThatWouldReplantWhatWasFelled) {
  for (const auto& [from, to, breaks] : std::vector<std::tuple<const char*, const char*, int>>{
           {"density: 0.25", "density: 0.5", 0},
           {"wood: {", "forest: {was: wood, ", 0},
           {"scatter: {", "x-scatter: {", 0},
           {"density: 0.25", "density: 0.25, seed: 1", 1},
           {"cell_size: 64", "cell_size: 32", 1},
           {"wood: {", "forest: {", 1}}) {
    bake(dale);
    EXPECT_THAT(
        difference_after(replaced(dale, from, to))["save_breaks"].get<Words>(),
        AllOf(testing::SizeIs(breaks), testing::Each(HasSubstr("main:wood has a new seed"))))
        << to;
  }
}

TEST_F(LandscapeCommands, InspectCountsTheCopiesThatASaveHasRemoved) {
  TestScene scene(dale, {}, {}, files);
  scene.go_to({96, 0, 32});
  for (const Copy& copy : copies_in(scene.world())) {
    require(copy.id.number < 7 ? scene->copies().remove(copy.id) : Status());
  }
  folder.write("slot.sav", detail::text_of(scene.save()));
  const nlohmann::json removed =
      json_of({"inspect", "slot.sav", "--world", "baked", "--json"})["removed_copies"];
  EXPECT_EQ(column(removed, "chunk"), nlohmann::json({"main:main_1_0"}));
  EXPECT_EQ(column(removed, "count"), nlohmann::json({7}));
}

}  // namespace
}  // namespace worldbake::test
