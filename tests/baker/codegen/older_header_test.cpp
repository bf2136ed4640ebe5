#include <gmock/gmock.h>

#include "older.hpp"
#include "tests/baker/codegen/worlds.hpp"
#include "tests/support/test_scene.hpp"

namespace worldbake::test {
namespace {

/// The types that the older header can no longer read.
std::string refused_types(const World& world) {
  const Object tree = world.find("tree");
  std::string names;
  for (const Status& status :
       {world.objects<older::Tree>().status(), world.objects<older::Van>().status(),
        world.objects<older::Garage>().status(), tree.component<older::Engine>().status(),
        tree.component<older::Paint>().status()}) {
    names += status.code() == Code::layout_mismatch ? status.subject() + std::string(" ") : "";
  }
  return names;
}

TEST(OlderHeader, IsRefusedForJustTheTypesWhoseLayoutChanged) {
  struct Change {
    const char* from;
    const char* to;
    const char* refused;
  };
  const Change changes[] = {
      {"default: 4", "default: 5, min: 1, doc: Tall.", ""},
      {"types:", "types:\n  Apple: {fields: {a: f64}}\n  Oak: {extends: Tree}", ""},
      {"type: f32", "type: i32", "Tree "},
      {"height:", "width:", "Tree "},
      {"spares:", "doors: {type: u8, default: 2}, spares:", "Van "},
      {"[petrol, diesel]", "[diesel, petrol]", "Van "},
      {"power: {type: i32", "power: {type: i64", "Van Engine "},
  };
  for (const Change& change : changes) {
    TestWorld sources(replaced(source_of("older"), change.from, change.to));
    EXPECT_EQ(refused_types(sources.load()), change.refused) << change.to;
  }
}

TEST(OlderHeader, ReadsWhatDidNotChangeAndNothingOfWhatDid) {
  TestWorld sources(replaced(source_of("older"), "[petrol, diesel]", "[electric, petrol]"));
  const World& world = sources.load();

  EXPECT_EQ(world.find("tree").as<older::Tree>()->height, 4);
  EXPECT_EQ(world.find("tree").component<older::Paint>()->coats, 2);
  EXPECT_TRUE(world.objects<older::Van>().empty());
  const auto van = world.resolve(world.find("garage").as<older::Garage>()->van);
  EXPECT_FALSE(van);
  EXPECT_STREQ(van.status().name(), "layout_mismatch");
  EXPECT_STREQ(van.status().subject(), "Van");
  EXPECT_EQ(world.find("van")["fuel"].as_string(), "petrol");
}

TEST(OlderHeader, FindsNoObjectsOfATypeThatHasGone) {
  TestWorld sources("{world: bare, types: {Rock: {}}, objects: [{type: Rock}]}");
  const auto trees = sources.load().objects<older::Tree>();
  EXPECT_TRUE(trees.status());
  EXPECT_TRUE(trees.empty());
}

}  // namespace
}  // namespace worldbake::test
