#include <gmock/gmock.h>

#include "tests/runtime-loader/overlays/modded_game.hpp"
#include "tests/support/allocation_counter.hpp"

namespace worldbake::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view realm = R"(world: realm
types:
  Npc: {fields: {hp: {type: i32, default: 5}, friend: optional<ref<Npc>>, skin: optional<resource<raw>>}}
  Bell: {fields: {tone: {type: u8, default: 1}, calls: optional<prefab>}}
  Unused: {fields: {x: i32}}
prefabs:
  guard: {type: Npc, spawnable: true}
layers: {main: {cell_size: 100}, night: {enabled: false}}
objects:
  - {id: king, type: Npc, fields: {skin: crown.txt}}
  - {id: bell, type: Bell}
  - {id: jester, type: Npc}
---
level: cave
layers: {props: {}}
objects: [{id: troll, type: Npc}]
)";

struct Misfit {
  std::string_view overlay;
  std::string_view before;  ///< What the patch replaces in the base.
  std::string_view after;
  std::string_view reason;
};

class Fit : public testing::Test {
 protected:
  Fit() {
    for (const char* name : {"base", "next"}) {
      bench.folder.write(std::string(name) + "/crown.txt", "gold");
    }
    bench.bake_base(realm);
  }

  Status open(const std::string& base, const Words& overlays, std::size_t size = 1 << 20) {
    std::vector<Files*> list;
    for (const std::string& overlay : overlays) {
      list.push_back(&folders.emplace_back(bench.baked(overlay)));
    }
    memory = std::vector<std::byte>(size);
    return files.open(folders.emplace_back(bench.baked(base)), list, memory);
  }

  Workbench bench;
  std::deque<FolderFiles> folders;
  std::vector<std::byte> memory;
  OverlayFiles files;
};

TEST_F(Fit, AnOverlayThatNoLongerFitsIsRefusedByNameWithTheReason) {
  constexpr std::string_view bard = "objects: [{id: bard, type: Npc, fields: {friend: jester}}]";
  const Misfit misfits[] = {
      {bard, "hp: {type: i32", "hp: {type: f64", "the type 'Npc' has another layout"},
      {bard, "default: 5}", "default: 5, saved: true}", "the field 'hp' is saved in another way"},
      {bard, "id: jester", "id: fool", "'main:jester', which the base has no more"},
      {bard, "jester, type: Npc", "jester, type: Bell", "'main:jester', which is of another type"},
      {bard, "id: bell", "id: bard", "has an id that 'realm' has too"},
      {bard, "cell_size: 100", "cell_size: 50",
       "the layer 'main' of the level 'main' has another cell_size"},
      {bard, "world: realm", "world: other", "it is for the world 'realm'"},
      {bard, "world: realm", "world: realm\nsettings: {up: z}", "another axis"},
      {"objects: [{type: Npc, layer: night}]", ", night: {enabled: false}", "",
       "the layer 'night'"},
      {"objects: [{type: Npc, fields: {skin: crown.txt}}]", ", fields: {skin: crown.txt}", "",
       "'crown.txt'"},
      {"objects: [{type: Bell, fields: {calls: guard}}]", ", spawnable: true", "",
       "the prefab 'guard'"},
      {"level: cave\nobjects: [{type: Npc}]", "level: cave", "level: cavern", "no level 'cave'"},
      {"level: cave\nobjects: [{type: Npc, layer: props}]", "props: {}", "props: {cell_size: 9}",
       "the layer 'props'"},
      {"level: tower\nobjects: [{type: Npc}]", "level: cave", "level: tower",
       "adds the level 'tower'"},
      {"types: {Ghost: {extends: Unused}}", "  Unused: {fields: {x: i32}}\n", "",
       "no type 'Unused'"},
      {"changes: [{id: bell, fields: {tone: 2}}]", "id: bell", "id: gong",
       "changes the object 'main:bell'"},
      {"changes: [{id: bell, fields: {tone: 2}}]", "tone: {type: u8", "tone: {type: u16",
       "its change to 'tone' of 'main:bell'"},
      {"changes: [{id: bell, fields: {tone: 2}}]",
       "tone:", "pitch:", "its change to 'tone' of 'main:bell'"}};
  bench.bake_overlay("first", "world: first\n");
  for (const Misfit& each : misfits) {
    SCOPED_TRACE(each.reason);
    bench.bake_overlay("mod", "world: mod\n---\n" + std::string(each.overlay));
    ASSERT_TRUE(open("base", {"first", "mod"}));
    std::filesystem::remove_all(bench.baked("next"));
    bench.bake_base(replaced(realm, each.before, each.after), "next");
    const Status status = open("next", {"mod"});
    ASSERT_EQ(status.code(), Code::overlay_misfit);
    EXPECT_STREQ(status.subject(), "mod");
    EXPECT_THAT(files.refusal()->reason, HasSubstr(each.reason));
    EXPECT_EQ(required_bytes(files).status().code(), Code::read_failed);
  }
}

TEST_F(Fit, AnOverlayOutlivesAPatchOfAllThatItDoesNotRestOn) {
  bench.bake_overlay("mod", R"(world: mod
objects: [{id: bard, type: Npc, fields: {friend: king, skin: crown.txt}}]
changes: [{id: bell, fields: {tone: 7}}, {id: jester, remove: true}, {id: "cave:troll", tags: big}]
)");
  std::string next = replaced(realm, "x: i32", "y: f32");
  next = replaced(next, "calls: optional<prefab>",
                  "calls: optional<prefab>, size: {type: f64, default: 2}");
  next = replaced(next, "id: bell,", "id: gong, was: bell, position: [900, 0, 0],");
  next = replaced(next, "  - {id: jester, type: Npc}\n", "");
  next = replaced(next, "world: realm", "world: kingdom\nwas: realm");
  bench.folder.write("next/crown.txt", "more gold");
  bench.bake_base(next, "next");

  const nlohmann::json objects = bench.objects("next", {"mod"});
  EXPECT_EQ(objects.size(), 4U);
  EXPECT_EQ(objects["gong"]["fields"],
            nlohmann::json::parse(R"({"calls":null,"size":2,"tone":7})"));
  EXPECT_EQ(objects["troll"]["tags"], nlohmann::json::array({"big"}));
  ModdedGame game(bench, "next", {"mod"});
  game.go_to({});
  EXPECT_EQ(game.world().resource("crown.txt")->text(), "more gold");
}

TEST_F(Fit, TheRefusalSaysWhichOverlayItIs) {
  for (const char* name : {"one", "two"}) {
    bench.bake_overlay(name, std::string("world: ") + name + "\nobjects: [{id: bard, type: Npc}]");
  }
  EXPECT_STREQ(open("base", {"one", "two"}).subject(), "two");
  EXPECT_EQ(files.refusal()->overlay, 1U);
  EXPECT_THAT(files.refusal()->reason, HasSubstr("an id that 'one' has too"));
  EXPECT_EQ(open("base", {"one", "one"}).code(), Code::overlay_misfit);
  EXPECT_EQ(open("base", {"base"}).code(), Code::overlay_misfit);
  EXPECT_EQ(open("base", {"one", "absent"}).code(), Code::file_missing);
  EXPECT_EQ(files.refusal()->overlay, 1U);
  EXPECT_EQ(open("one", {"two"}).code(), Code::wrong_bake);
  EXPECT_FALSE(files.refusal());
  EXPECT_TRUE(open("base", {}));
  EXPECT_TRUE(required_bytes(files));
}

TEST_F(Fit, AnOverlayDoesNotOpenAsAWorld) {
  bench.bake_overlay("mod", "world: mod\nobjects: [{id: bard, type: Npc}]");
  FolderFiles alone(bench.baked("mod"));
  std::vector<std::byte> buffer(1 << 20);
  EXPECT_EQ(World::open(alone, buffer).status().code(), Code::wrong_bake);
}

TEST_F(Fit, MergingTakesNoHeapAndFailsCleanlyInAnyMemoryThatIsTooSmall) {
  bench.folder.write("mod/crown.txt", "tin");
  bench.bake_overlay("mod", R"(world: mod
types: {Bard: {extends: Npc}}
resources: {crown.txt: {kind: raw, file: crown.txt}}
objects: [{id: bard, type: Bard, children: [{type: Npc}]}]
changes: [{id: bell, fields: {tone: 7}, tags: loud}, {id: jester, remove: true}]
)");
  FolderFiles base(bench.baked("base"));
  FolderFiles mod(bench.baked("mod"));
  Files* const list[] = {&mod};
  memory.resize(1 << 20);
  const AllocationCounter counter;
  ASSERT_TRUE(files.open(base, list, memory));
  EXPECT_EQ(counter.count(), 0U);

  const std::size_t peak = files.peak_bytes();
  EXPECT_LT(memory.size() - files.unused().size(), peak);
  for (std::size_t size = 0; size < peak - 64; size += size < peak - 40'000 ? 1024 : 16) {
    std::vector<std::byte> small(size);
    ASSERT_EQ(files.open(base, list, small).code(), Code::out_of_memory) << size;
    ASSERT_FALSE(files.refusal());
  }
  std::vector<std::byte> enough(peak);
  EXPECT_TRUE(files.open(base, list, enough));
}

TEST_F(Fit, EveryCutAndEveryFlippedByteOfAnOverlayIsNoticedOrHarmless) {
  bench.bake_overlay(
      "mod",
      "world: mod\nobjects: [{id: bard, type: Npc}]\nchanges: [{id: king, fields: {hp: 70}}]");
  const FileContents whole = contents_of(bench.baked("mod"));
  FolderFiles base(bench.baked("base"));
  memory.resize(1 << 20);
  int refused = 0;
  const auto try_with = [&](const std::string& name, const std::string& bytes) {
    std::vector<MemoryFile> list;
    for (const auto& [each, own] : whole) {
      list.push_back({each, detail::bytes_of(each == name ? bytes : own)});
    }
    MemoryFiles overlay(list);
    Files* const overlays[] = {&overlay};
    if (!files.open(base, overlays, memory)) {
      ++refused;
      ASSERT_TRUE(files.refusal());
      return;
    }
    Result<World> world = World::open(files, files.unused());
    ASSERT_TRUE(world && world->load_level("main"));
    world->set_source(0, {});
    ASSERT_TRUE(world->settle());
    EXPECT_EQ(world->find("king")["hp"].as_int(), 70);
    EXPECT_EQ(world->find("bard")["hp"].as_int(), 5);
  };
  for (const auto& [name, bytes] : whole) {
    for (std::size_t at = 0; at < bytes.size(); at += is_thorough() ? 1 : 7) {
      std::string flipped = bytes;
      flipped[at] = static_cast<char>(~flipped[at]);
      try_with(name, flipped);
      try_with(name, bytes.substr(0, at));
    }
  }
  EXPECT_GT(refused, 500);
}

}  // namespace
}  // namespace worldbake::test
