#include <fmt/format.h>

#include "cli/comparing/difference.hpp"
#include "tests/cli/command_line.hpp"
#include "tests/support/allocation_counter.hpp"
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
      {"id: rock", "id: stone", "cave:rock seems to be renamed"},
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
       {std::pair("id: rock", "id: stone, was: rock"), std::pair("ref<Thing>", "ref"),
        std::pair("[calm, angry]", "[{name: furious, was: angry}, calm]")}) {
    EXPECT_THAT(after(from, to)["save_breaks"], IsEmpty());
    output_of({"diff", "old", "baked", "--fail-on", "save-break"});
  }
}

TEST_F(Diff, JudgesLayersTheStoreTheWorldAndTheTargetsOfSavedRefs) {
  const std::string world = R"(world: town
settings: {state_size: 64KiB}
types: {Orc: {fields: {target: {type: optional<ref<Orc>>, saved: true}}}, Elf: {extends: Orc}, Rock: {}}
layers: {night: {enabled: false}}
objects: [{id: a, type: Orc}, {id: b, type: Orc}, {id: rock, type: Rock}])";
  bake(world);
  std::filesystem::rename(folder.path() / "baked", folder.path() / "released");
  const auto breaks_after = [&](std::string_view from, std::string_view to) {
    bake(replaced(world, from, to), {"--force"});
    return json_of({"diff", "released", "baked", "--json"})["save_breaks"].get<Words>();
  };
  const char* const broken[][3] = {
      {"night:", "dusk:", "main:night is a layer"},
      {"64KiB", "100", "settings.state_size is too small"},
      {"world: town", "world: city", "town is a world"},
      {"b, type: Orc", "b, type: Rock", "main:b "},
  };
  for (const auto& [from, to, expected] : broken) {
    EXPECT_THAT(breaks_after(from, to), testing::Contains(StartsWith(expected)));
  }
  for (const auto& [from, to] :
       {std::pair("night: {", "dusk: {was: night, "), std::pair("64KiB", "32KiB"),
        std::pair("world: town", "world: city\nwas: town"),
        std::pair("b, type: Orc", "b, type: Elf"), std::pair(", {id: rock, type: Rock}", "")}) {
    EXPECT_THAT(breaks_after(from, to), IsEmpty()) << to;
  }
}

TEST_F(Diff, FindsThatASavedRefCouldNameAnObjectThatHasGone) {
  EXPECT_THAT(after("{id: rock, type: Thing}", "")["save_breaks"].get<Words>(),
              ElementsAre(testing::EndsWith("a saved field could name it")));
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
  bake(world + "true}}}}", {"--force"});
  std::filesystem::rename(folder.path() / "baked", folder.path() / "saved");
  bake(world + "false}}}}");
  EXPECT_THAT(output_of({"diff", "saved", "baked"}), testing::HasSubstr("main:o is removed"));
}

class DiffOfSharedValues : public CommandLine {
 protected:
  /// `pattern` with each number below `count` in place of `{0}`, joined by commas.
  static std::string repeated(std::string_view pattern, int count) {
    std::string text;
    for (int number = 0; number < count; ++number) {
      text += fmt::format(fmt::runtime(pattern), number) + ", ";
    }
    return text;
  }

  /// Bakes a world into `old`, and into `baked` with `NEW` in place of `OLD`.
  void bake_both(const std::string& world) const {
    folder.write("before.yaml", world);
    output_of({"bake", "before.yaml", "-o", "old"});
    bake(replaced(world, "OLD", "NEW"));
  }

  /// Compares `count` named objects and as much scenery, which all share values of that length.
  /// `OLD` is put after `marker`. Allocations stand for work, since each long word takes one.
  std::size_t work_to_compare(int count, std::string_view marker,
                              std::size_t detailed_count) const {
    const std::string words = repeated("a rather long word {0}", count);
    const std::string world = fmt::format(
        R"(world: w
structs: {{ {0} Bag: {{fields: {{items: {{type: list<string>, default: [{1} bagged]}}}}}}}}
types:
  T:
    fields:
      own: {{type: string, default: small}}
      items: {{type: list<string>, default: [{1} listed]}}
      entries: {{type: map<string>, default: {{ {2} last: mapped}}}}
      text: {{type: string, default: "{1} quoted"}}
prefabs: {{p: {{type: T, tags: [{1} tagged], components: {{ {3} Bag: {{}}}}}}}}
objects: [{4}])",
        repeated("S{0}: {{fields: {{s: {{type: string, default: a rather long word}}}}}}", count),
        words, repeated("key{0}: a rather long word", count), repeated("S{0}: {{}}", count),
        repeated("{{id: o{0}, prefab: p}}, {{prefab: p}}", count));
    bake_both(replaced(world, marker, std::string(marker) + "OLD"));
    const AllocationCounter counter;
    const cli::Difference difference = cli::compare_bakes(
        (folder.path() / "old").string(), (folder.path() / "baked").string(), detailed_count);
    const std::size_t work = counter.count();
    EXPECT_EQ(difference.objects.changed.size(), count);
    EXPECT_EQ(difference.objects.changed.at(0).values.size(), 1U);
    EXPECT_EQ(difference.scenery_added, count);
    return work;
  }
};

TEST_F(DiffOfSharedValues, WorksInProportionToTheBakesAndTheChangesThatItLists) {
  for (const char* marker : {"small", "mapped"}) {
    EXPECT_LT(work_to_compare(200, marker, cli::all_in_detail),
              12 * work_to_compare(20, marker, cli::all_in_detail))
        << marker;
  }
  for (const char* marker : {"listed", "quoted", "bagged", "tagged"}) {
    EXPECT_LT(work_to_compare(200, marker, 1), 12 * work_to_compare(20, marker, 1)) << marker;
  }
}

TEST_F(DiffOfSharedValues, PassesOverAnUnchangedValueThatExpandsToBillions) {
  std::string world = "world: w\nstructs:\n  S0: {}\n";
  for (int depth = 1; depth <= 30; ++depth) {
    world += fmt::format("  S{}: {{fields: {{s: {{type: list<S{}>, default: [{{}}, {{}}]}}}}}}\n",
                         depth, depth - 1);
  }
  bake_both(world + "types: {T: {fields: {s: S30, word: string}}}\n" +
            "objects: [{id: o, type: T, fields: {word: OLD}}]");
  EXPECT_THAT(output_of({"diff", "old", "baked"}),
              testing::EndsWith("main:o\n    fields.word: \"OLD\" -> \"NEW\"\n"));
}

TEST_F(DiffOfSharedValues, ShowsTheValuesOfTheFirstObjectsByNameAndGivesJsonThemAll) {
  const std::string objects = "objects: [" + repeated("{{id: o{0}, type: T}}", 100) + "]\n";
  bake_both("world: w\ntypes: {T: {fields: {l: {type: list<string>, default: [OLD]}}}}\n" +
            objects + "---\nlevel: cave\n" + objects);
  const std::string change = "\n    fields.l: [\"OLD\"] -> [\"NEW\"]\n  ";
  EXPECT_THAT(output_of({"diff", "old", "baked"}),
              testing::AllOf(HasSubstr("cave:o0" + change + "cave:o1" + change + "cave:o10"),
                             testing::EndsWith("cave:o26" + change + "and 180 more\n")));
  EXPECT_EQ(json_of({"diff", "old", "baked", "--json"})["values"].size(), 200U);
}

}  // namespace
}  // namespace worldbake::test
