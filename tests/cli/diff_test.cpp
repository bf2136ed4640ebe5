#include "tests/cli/command_line.hpp"
#include "tests/support/test_scene.hpp"

namespace worldbake::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

constexpr std::string_view town = R"(world: town
enums: {Mood: [calm, angry]}
flags: {Effect: [burning, frozen]}
structs: {Pack: {fields: {items: list<string>}}}
types:
  Thing: {}
  Orc:
    extends: Thing
    fields:
      hp: {type: i32, default: 20}
      mood: {type: Mood, default: calm, saved: true}
      effects: {type: Effect, default: [burning, frozen]}
      target: {type: optional<ref<Thing>>, saved: true}
      notes: optional<resource<raw>>
prefabs: {grunt: {type: Orc, spawnable: true, fields: {hp: 5}}}
layers: {main: {cell_size: 100}}
objects:
  - {id: plain, type: Orc, fields: {target: far}}
  - {id: pinned, type: Orc, fields: {hp: 20, notes: notes.txt}}
  - {id: far, type: Thing, position: [950.01, 0, 0]}
  - {type: Thing, position: [1, 0, 0]}
---
level: cave
objects: [{id: rock, type: Thing}]
)";

class Diff : public CommandLine {
 protected:
  void SetUp() override {
    folder.write("notes.txt", "first");
    bake(town);
    std::filesystem::copy(folder.path() / "baked", folder.path() / "old");
  }

  json after(std::string_view from, std::string_view to) const {
    bake(replaced(town, from, to));
    return json_of({"diff", "old", "baked", "--json"});
  }
};

TEST_F(Diff, ShowsOldAndNewValuesThroughAChangedDefault) {
  const json result = after("default: 20", "default: 30");
  EXPECT_EQ(result["changed"], json{"main:plain"});
  EXPECT_EQ(result["values"],
            R"([{"name": "main:plain", "path": "fields.hp", "old": "20", "new": "30"}])"_json);
  EXPECT_THAT(output_of({"diff", "old", "baked"}),
              HasSubstr("main:plain\n    fields.hp: 20 -> 30\n"));
}

TEST_F(Diff, ListsObjectsSceneryPrefabsAndResources) {
  json result = after("id: rock", "id: stone");
  EXPECT_EQ(result["added"], json{"cave:stone"});
  EXPECT_EQ(result["removed"], json{"cave:rock"});

  result = after("[950.01, 0, 0]", "[150, 0, 0], components: {Pack: {items: [rope]}}");
  EXPECT_EQ(result["changed"], json{"main:far"});
  EXPECT_EQ(column(result["values"], "old"), R"(["main_9_0", null, "[950.01, 0, 0]"])"_json);
  EXPECT_EQ(result["values"][1]["path"], "components.Pack.items");

  result = after("[1, 0, 0]}", "[2, 0, 0]}\n  - {type: Thing}");
  EXPECT_TRUE(result["scenery_added"] == 2 && result["scenery_removed"] == 1 &&
              result["changed"].empty());

  folder.write("notes.txt", "other");
  result = after("hp: 5", "hp: 6");
  EXPECT_EQ(result["prefabs"]["changed"], json{"grunt"});
  EXPECT_EQ(result["resources"]["changed"], json{"notes.txt (raw)"});
}

TEST_F(Diff, LooksAtValuesAndNotAtHowTheyAreStored) {
  EXPECT_THAT(after("[calm, angry]", "[angry, calm]")["changed"], IsEmpty());
  EXPECT_THAT(after("{Effect: [burning, frozen]", "{Effect: [frozen, burning]")["changed"],
              IsEmpty());
  EXPECT_THAT(after("hp: {type: i32", "hp: {type: i64")["changed"], IsEmpty());

  bake(town, {"--strip-names", "--compression", "9"});
  const json result = json_of({"diff", "old", "baked", "--json"});
  EXPECT_TRUE(result["added"].empty() && result["changed"].empty() &&
              result["resources"]["changed"].empty());

  // The same bytes now mean another value.
  bake(replaced(replaced(town, "[calm, angry]", "[angry, calm]"), "default: calm",
                "default: angry"));
  EXPECT_EQ(json_of({"diff", "old", "baked", "--json"})["changed"],
            (json{"main:pinned", "main:plain"}));
}

TEST_F(Diff, CountsTheFilesThatAPlayerLacksAndTheChangeInMemory) {
  const json result = after("{target: far}", "{target: far}, components: {Pack: {items: [" +
                                                 std::string(9000, 'x') + "]}}");
  std::uintmax_t bytes = 0;
  for (const auto& file : std::filesystem::directory_iterator(folder.path() / "baked")) {
    const auto name = file.path().filename();
    bytes += name == "manifest.wbm" || !std::filesystem::exists(folder.path() / "old" / name)
                 ? file.file_size()
                 : 0;
  }
  EXPECT_EQ(result["patch_bytes"], bytes);
  EXPECT_EQ(result["patch_files"], 3);
  const auto peak_of = [&](const char* baked) {
    return json_of({"budget", baked, "--json"})["peak_bytes"].get<int>();
  };
  EXPECT_GT(result["peak_bytes_delta"], 9000);
  EXPECT_EQ(json_of({"diff", "baked", "old", "--json"})["peak_bytes_delta"],
            peak_of("old") - peak_of("baked"));
}

TEST_F(Diff, NamesEachSaveBreakAndFailsOnlyIfAsked) {
  const char* const cases[][3] = {
      {"id: pinned", "id: nailed", "main:pinned is removed"},
      {"mood: {", "temper: {", "Orc.mood is removed"},
      {"calm, saved: true", "calm", "Orc.mood is removed"},
      {"[calm, angry]", "[calm, furious]", "Mood.angry is removed"},
      {"grunt:", "brute:", "grunt is a prefab"},
      {"level: cave", "level: pit", "cave is a level"},
      {"enums:", "settings: {max_spawned: 5}\nenums:", "settings.max_spawned is lower"},
  };
  for (const auto& [from, to, expected] : cases) {
    EXPECT_THAT(after(from, to)["save_breaks"].get<Words>(), ElementsAre(StartsWith(expected)));
    EXPECT_THAT(errors_of(1, {"diff", "old", "baked", "--fail-on", "save-break"}),
                HasSubstr("1 save break"));
  }
  bake(replaced(replaced(town, "ref<Thing>", "ref<Orc>"), "target: far", "target: pinned"));
  EXPECT_THAT(errors_of(1, {"diff", "old", "baked", "--fail-on", "save-break"}),
              HasSubstr("Orc.target"));

  for (const auto& [from, to] :
       {std::pair("id: rock", "id: stone"), std::pair("ref<Thing>", "ref"),
        std::pair("[calm, angry]", "[{name: furious, was: angry}, calm]")}) {
    EXPECT_THAT(after(from, to)["save_breaks"], IsEmpty());
    output_of({"diff", "old", "baked", "--fail-on", "save-break"});
  }
}

TEST_F(Diff, InMarkdownNamesStayTextAndLongListsAreCut) {
  std::string many;
  for (int number = 0; number < 3000; ++number) {
    many += ", {id: " + std::string(100, 'z') + std::to_string(number) + ", type: Thing}";
  }
  after("{id: rock, type: Thing}", R"({id: "`@all` <b> [x](y) |", type: Thing})" + many);
  const std::string text = output_of({"diff", "old", "baked", "--markdown"});
  EXPECT_THAT(text, HasSubstr("### Added objects\n\n- `` cave:`@all` <b> [x](y) | ``\n"));
  EXPECT_THAT(text, HasSubstr("- and 2961 more\n"));
  EXPECT_GT(output_of({"diff", "old", "baked", "--markdown", "--all"}).size(), 300'000U);
}

TEST_F(Diff, RefusesWhatIsNotTwoBakes) {
  EXPECT_THAT(errors_of(1, {"diff", "old", "nowhere"}), HasSubstr("nowhere"));
  errors_of(2, {"diff", "old"});
  errors_of(2, {"diff", "old", "baked", "--fail-on", "anything"});
  errors_of(2, {"diff", "old", "baked", "--json", "--markdown"});
}

TEST_F(Diff, NamesAnObjectThatLosesItsSavedFieldsThoughItsChunkIsTheSame) {
  const std::string world =
      "world: w\nobjects: [{id: o, type: T}]\ntypes: {T: {fields: {n: {type: u8, default: 0, "
      "saved: ";
  bake(world + "true}}}}");
  std::filesystem::rename(folder.path() / "baked", folder.path() / "saved");
  bake(world + "false}}}}");
  EXPECT_THAT(output_of({"diff", "saved", "baked"}), testing::HasSubstr("main:o is removed"));
}

}  // namespace
}  // namespace worldbake::test
