// Baking overlays, and what the commands say of them.

#include <gmock/gmock.h>

#include "tests/runtime-loader/overlays/modded_game.hpp"

namespace worldbake::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view duchy = R"(world: duchy
include: more/prefabs.yaml
settings: {budget: 3MiB}
structs: {Lamp: {fields: {watts: u8, tint: {type: color, default: "#fff"}}}}
types:
  Npc: {fields: {hp: {type: i32, default: 5, max: 99}, friend: optional<ref<Npc>>, skin: optional<resource<raw>>}}
  Lever: {fields: {opens: {type: ref, hard: true}}}
  Tree: {fields: {shape: resource<mesh>}}
resource_rules: [{files: "**/*.tex", kind: raw, memory: gpu}]
resources: {anthem: {kind: raw, file: anthem.txt, resident: true}}
layers: {main: {cell_size: 100}}
chunks: {hall: {objects: [{id: throne, type: Npc}]}, credits: {load: on_demand, objects: [{id: cat, type: Npc}]}}
objects:
  - {id: king, type: Npc, fields: {friend: queen}}
  - {id: queen, type: Npc, children: [{id: page, type: Npc}]}
  - {id: jester, type: Npc, fields: {skin: more/motley.txt}}
---
level: cave
objects: [{id: troll, type: Npc}]
)";

class Authoring : public testing::Test {
 protected:
  Authoring() {
    write_base_files("base");
    bench.bake_base(duchy);
    std::filesystem::remove_all(bench.folder.path() / "base");
  }

  void write_base_files(const std::string& name) const {
    bench.folder.write(name + "/more/prefabs.yaml", R"(prefabs:
  guard: {type: Npc, fields: {skin: armour.txt}}
  fool: {type: Npc, fields: {skin: motley.txt}}
  oak: {type: Tree, fields: {shape: oak.obj}}
)");
    bench.folder.write(name + "/more/armour.txt", "steel");
    bench.folder.write(name + "/more/motley.txt", "red and green");
    bench.folder.write(name + "/more/oak.obj", "v 0 0 0\nv 3 0 0\nv 0 4 0\nf 1 2 3\n");
    bench.folder.write(name + "/anthem.txt", "la la");
  }

  json own_resources(const std::string& overlay) const {
    json names = json::array();
    const json dump = json::parse(bench.run("dump", overlay, {}).output);
    for (const json& resource : dump.at("resources")) {
      names.push_back(resource.at("name"));
    }
    return names;
  }

  Workbench bench;
};

TEST_F(Authoring, AnOverlayGetsEveryCheck) {
  const std::pair<std::string_view, std::string_view> mistakes[] = {
      {"objects: [{type: Npc, fields: {hp: 100}}]", "99"},
      {"objects: [{type: Npc, fields: {friend: kong}}]", "did you mean 'king'"},
      {"objects: [{id: king, type: Npc}]", "the base has an object 'king' already"},
      {"objects: [{type: Npc, parent: king}]", "cannot be the parent"},
      {"objects: [{type: Lever, fields: {opens: \"cave:troll\"}}]", "cannot reach from the level"},
      {"objects: [{type: Lever, fields: {opens: cat}}]", "loads on demand"},
      {"objects: [{type: Npc, fields: {skin: anthm}}]", "did you mean 'anthem'"},
      {"types: {Npc: {}}", "the base declares 'Npc' already"},
      {"layers: {main: {cell_size: 5}}", "the base declares 'main' already"},
      {"settings: {up: z}", "for the base to set"},
      {"resources: {anthem: {kind: sound, file: world.yaml}}", "is a raw resource"},
      {"regions: {r: {sphere: {center: [0, 0, 0], radius: 1}, load: [hall]}}",
       "cannot change how it loads"},
      {"changes: [{id: kong, fields: {hp: 1}}]", "did you mean 'king'"},
      {"changes: [{id: troll, remove: true}]", "did you mean 'cave:troll'"},
      {"changes: [{id: king, fields: {hp: 100}}]", "99"},
      {"changes: [{id: king, fields: {hq: 1}}]", "no field 'hq'"},
      {"changes: [{id: king, position: [1, 2, 3]}]", "remove the object, and add one"},
      {"changes: [{id: king, fields: !replace {}}]", "cannot be replaced as a whole"},
      {"changes: [{id: king, remove: true, tags: a}]", "does not go with"},
      {"changes: [{id: king, tags: a}, {id: king, tags: b}]", "changed twice"},
      {"changes: [{id: queen, remove: true}]", "Npc.friend of 'king' refers to it"},
      {"changes: [{id: jester, remove: true}, {id: king, fields: {friend: jester}}]",
       "refers to 'jester'"},
      {"changes: [{id: king, components: {Lamp: {tint: \"#f00\"}}}]",
       "its change to 'Lamp' of 'main:king'"},
      {"changes: [{id: king, remove: true}, {id: queen, remove: true}, {id: queen/page, tags: a}]",
       "removed with its parent"}};
  for (const auto& [text, words] : mistakes) {
    EXPECT_THAT(bench.errors_of_overlay("world: bad\n" + std::string(text)), HasSubstr(words))
        << text;
  }
  EXPECT_THAT(bench.errors_of_overlay("world: duchy"), HasSubstr("needs one of its own"));
  EXPECT_THAT(bench.try_bake("plain", "world: w\nchanges: [{id: a}]", {}).errors,
              HasSubstr("--base"));
}

TEST_F(Authoring, AnOverlayIsProvenWithItsBaseAgainstTheBudget) {
  bench.folder.write("bad/big.bin", std::string(3 << 20, 'x'));
  const std::string big = "world: bad\nchanges: [{id: king, fields: {skin: big.bin}}]\n";
  EXPECT_THAT(bench.errors_of_overlay(big), HasSubstr("over the budget of 3"));
  const Outcome checked = capture_command(
      {"check", (bench.folder.path() / "bad").string(), "--base", bench.baked("base")});
  EXPECT_EQ(checked.exit_code, 1);
  bench.bake_overlay("bad", big + "settings: {budget: 8MiB}");
  EXPECT_EQ(json::parse(bench.run("budget", "base", {"bad"}, {"--json"}).output)["budget_bytes"],
            8 << 20);
}

TEST_F(Authoring, AnObjectCanBeRemovedWithAllThatRefersToIt) {
  bench.bake_overlay(
      "mod",
      "world: mod\nchanges: [{id: queen, remove: true}, {id: king, fields: {friend: null}}]");
  const json objects = bench.objects("base", {"mod"});
  EXPECT_FALSE(objects.contains("queen") || objects.contains("queen/page"));
  EXPECT_EQ(objects["king"]["fields"]["friend"], nullptr);
}

TEST_F(Authoring, AnOverlayShipsOnlyTheResourcesThatItsBaseDoesNot) {
  bench.folder.write("mod/flag.tex", "stripes");
  bench.folder.write("mod/anthem.txt", "tra la la");
  bench.bake_overlay("mod", R"(world: mod
resources: {anthem: {kind: raw, file: anthem.txt}}
objects: [{prefab: guard}, {prefab: fool}, {type: Npc, fields: {skin: flag.tex}}]
)");
  EXPECT_EQ(own_resources("mod"), json::array({"anthem", "flag.tex", "more/armour.txt"}));
  ModdedGame game(bench, "base", {"mod"});
  game.go_to({});
  EXPECT_EQ(game.world().resource("anthem")->text(), "tra la la");
  EXPECT_EQ(game.world().resource("more/armour.txt")->text(), "steel");
  EXPECT_EQ(game.world().resource("more/motley.txt")->text(), "red and green");
  EXPECT_TRUE(game.world().resource("flag.tex")->is_on_gpu);
}

TEST_F(Authoring, AFileAtThePathOfOneOfTheBasesReplacesItOnlyIfItDiffers) {
  write_base_files("mod");
  constexpr std::string_view mod = "world: mod\nobjects: [{prefab: fool}]";
  bench.bake_overlay("mod", mod);
  EXPECT_EQ(own_resources("mod"), json::array());
  bench.folder.write("mod/more/motley.txt", "black");
  bench.bake_overlay("mod", mod);
  EXPECT_EQ(own_resources("mod"), json::array({"more/motley.txt"}));
}

TEST_F(Authoring, AnOverlaysCopyOfAResourceGivesWayToAReplacementAndToTheBasesOwn) {
  const auto armour_with = [&](const Words& overlays) {
    return bench.run("extract", "base", overlays, {"more/armour.txt", "-o", "-"}).output;
  };
  bench.folder.write("gilded/more/armour.txt", "gold");
  bench.bake_overlay("gilded",
                     "world: gilded\nobjects: [{type: Npc, fields: {skin: more/armour.txt}}]");
  bench.bake_overlay("watch", "world: watch\nobjects: [{prefab: guard}]");
  EXPECT_EQ(armour_with({"watch"}), "steel");
  EXPECT_EQ(armour_with({"gilded", "watch"}), "gold");
  EXPECT_THAT(bench.run("verify", "base", {"gilded", "watch"}).output, Not(HasSubstr("both")));

  write_base_files("base");
  bench.folder.write("base/more/armour.txt", "mithril");
  bench.bake_base(std::string(duchy) + "---\nlevel: barracks\nobjects: [{prefab: guard}]");
  EXPECT_EQ(armour_with({"watch"}), "mithril");
}

TEST_F(Authoring, AnOverlayScattersAPrefabOfTheBases) {
  bench.bake_overlay("mod",
                     "world: mod\nscatter: {wood: {prefab: oak, area: {min: [0, 0], max: [90, "
                     "90]}, density: 0.01}}");
  const Outcome verified = bench.run("verify", "base", {"mod"});
  EXPECT_EQ(verified.exit_code, 0) << verified.errors;
  EXPECT_THAT(bench.run("dump", "base", {"mod"}).output,
              AllOf(HasSubstr("wb.Instances"), HasSubstr("more/oak.obj")));
}

TEST_F(Authoring, OnlyTheModdingFileIsAddedAndOnlyWhileItIsAskedFor) {
  write_base_files("base");
  FileContents moddable = contents_of(bench.baked("base"));
  ASSERT_EQ(bench.try_bake("base", duchy, {}).exit_code, 0);
  EXPECT_EQ(moddable.erase("modding.wbx"), 1U);
  EXPECT_EQ(contents_of(bench.baked("base")), moddable);
  EXPECT_THAT(bench.errors_of_overlay("world: bad"), HasSubstr("--moddable"));
}

TEST_F(Authoring, ARebakeOfAnOverlayFollowsItsBaseAndEqualsACleanBake) {
  constexpr std::string_view mod =
      "world: mod\nobjects: [{id: a, prefab: guard}]\nchanges: [{id: king, tags: old}]";
  bench.folder.write("mod/world.yaml", mod);
  const Words rebake{"bake",   (bench.folder.path() / "mod").string(),
                     "-o",     bench.baked("again"),
                     "--base", bench.baked("base")};
  ASSERT_EQ(capture_command(rebake).exit_code, 0);
  write_base_files("base");
  bench.bake_base(replaced(duchy, "default: 5", "default: 6"));
  ASSERT_EQ(capture_command(rebake).exit_code, 0);
  bench.bake_overlay("mod", mod);
  EXPECT_EQ(contents_of(bench.baked("again")), contents_of(bench.baked("mod")));
  EXPECT_EQ(bench.objects("base", {"again"})["a"]["fields"]["hp"], 6);
}

TEST_F(Authoring, ADamagedModdingFileIsRefused) {
  const std::string whole = read_file(bench.baked("base") + "/modding.wbx");
  for (std::size_t at = 0; at < whole.size(); at += at < 40 || is_thorough() ? 1 : 41) {
    std::string flipped = whole;
    flipped[at] = static_cast<char>(~flipped[at]);
    for (const std::string& bytes : {flipped, whole.substr(0, at)}) {
      bench.folder.write("base.out/modding.wbx", bytes);
      ASSERT_THAT(bench.errors_of_overlay("world: bad"), HasSubstr("modding.wbx"));
    }
  }
}

TEST_F(Authoring, VerifyShowsWhereTwoOverlaysChangeTheSameThing) {
  for (const char* name : {"one", "two"}) {
    bench.folder.write(std::string(name) + "/a.txt", name);
  }
  constexpr std::string_view anthem = "\nresources: {anthem: {kind: raw, file: a.txt}}";
  bench.bake_overlay("one",
                     "world: one\nchanges: [{id: king, fields: {hp: 1, friend: jester}}, "
                     "{id: queen, fields: {hp: 1}}, {id: jester, tags: a}]" +
                         std::string(anthem));
  bench.bake_overlay("two",
                     "world: two\nchanges: [{id: king, fields: {hp: 2}}, {id: queen, tags: a}, "
                     "{id: jester, remove: true}]" +
                         std::string(anthem));
  const Outcome outcome = bench.run("verify", "base", {"one", "two"});
  EXPECT_EQ(outcome.exit_code, 0) << outcome.errors;
  EXPECT_THAT(
      outcome.output,
      AllOf(HasSubstr("'one' and 'two' both change 'fields.hp' of 'main:king'; 'two' wins"),
            HasSubstr("'one' changes 'main:jester', and 'two' removes it"),
            HasSubstr("'two' removes 'main:jester', to which Npc.friend of 'main:king' refers"),
            HasSubstr("both have the raw resource 'anthem'"), Not(HasSubstr("queen"))));
  EXPECT_EQ(bench.objects("base", {"one", "two"})["king"]["fields"]["hp"], 2);
  EXPECT_EQ(bench.objects("base", {"two", "one"})["king"]["fields"]["hp"], 1);
}

TEST_F(Authoring, DiffSaysBeforehandWhichOverlaysAPatchBreaks) {
  bench.bake_overlay("safe", "world: safe\nchanges: [{id: king, fields: {hp: 1}}]");
  bench.bake_overlay("frail", "world: frail\nchanges: [{id: jester, fields: {hp: 1}}]");
  write_base_files("next");
  bench.bake_base(replaced(duchy, "id: jester", "id: clown"), "next");
  const Outcome outcome =
      bench.run("diff", "base", {"safe", "frail"}, {bench.baked("next"), "--json"});
  EXPECT_EQ(outcome.exit_code, 0) << outcome.errors;
  EXPECT_THAT(json::parse(outcome.output)["overlay_breaks"].dump(),
              AllOf(HasSubstr("frail"), HasSubstr("main:jester"), Not(HasSubstr("safe"))));
  EXPECT_EQ(json::parse(outcome.output)["changed"], json::array());
  EXPECT_EQ(
      bench.run("diff", "base", {"frail"}, {bench.baked("next"), "--fail-on", "overlay-break"})
          .exit_code,
      1);
  EXPECT_EQ(bench.run("diff", "base", {"safe"}, {bench.baked("next"), "--fail-on", "overlay-break"})
                .exit_code,
            0);
  EXPECT_THAT(bench.run("diff", "base", {"safe"}, {bench.baked("base")}).output,
              HasSubstr("fields.hp: 5 -> 1"));
}

TEST_F(Authoring, EveryReadingCommandTakesAPackedOverlay) {
  bench.folder.write("mod/robe.txt", "ermine");
  bench.bake_overlay("mod",
                     "world: mod\nobjects: [{id: bard, prefab: fool}]\nchanges: [{id: king, "
                     "fields: {skin: robe.txt}}]");
  ASSERT_EQ(bench.run("pack", "mod", {}, {"-o", bench.baked("packed")}).exit_code, 0);
  const std::tuple<std::string, Words, std::string_view> commands[] = {
      {"dump", {}, "bard"},
      {"inspect", {}, "To merge overlays"},
      {"verify", {}, "8 objects"},
      {"budget", {}, "To merge overlays"},
      {"why", {"robe.txt"}, "the overlay 'mod'"},
      {"why", {"main_0_0"}, "the overlay 'mod'"},
      {"extract", {"robe.txt", "-o", "-"}, "ermine"},
      {"report", {"-o", "-"}, "<html"},
      {"simulate", {"--level", "main", "--path", "0,0,0 9,0,0"}, "Chunks loaded"}};
  for (const auto& [command, flags, words] : commands) {
    const Outcome outcome = bench.run(command, "base", {"packed"}, flags);
    EXPECT_EQ(outcome.exit_code, 0) << command << outcome.errors;
    EXPECT_THAT(outcome.output, HasSubstr(words)) << command;
  }
  EXPECT_THAT(bench.run("inspect", "packed", {}).output,
              AllOf(HasSubstr("duchy"), HasSubstr("fields.skin")));
  EXPECT_EQ(bench.run("verify", "packed", {}).exit_code, 0);
  EXPECT_THAT(bench.run("budget", "packed", {}).errors, HasSubstr("--overlay"));
}

}  // namespace
}  // namespace worldbake::test
