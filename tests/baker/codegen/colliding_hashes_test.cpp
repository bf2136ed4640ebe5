// A layout hash is a sum of 64 bits, so someone who tries can give another layout a game's hash.
// These tests stand in for that search by setting the hashes once the world has accepted them.

#include <gmock/gmock.h>

#include "older.hpp"
#include "tests/baker/codegen/worlds.hpp"
#include "tests/support/test_scene.hpp"

namespace worldbake::test {
namespace {

const detail::SchemaView& schema_of(const World& world) {
  return *world.find("tree").place().schema;
}

/// Gives every type the hash that the older header expects of it, under any of its names.
void collide(const World& world) {
  const auto claim = [](const auto& record) {
    for (const detail::Expectation& expected : older::older_types) {
      if (expected.name_hash == record.name_hash) {
        const_cast<std::uint64_t&>(record.layout_hash) = expected.layout_hash;
      }
    }
  };
  std::ranges::for_each(schema_of(world).types, claim);
  std::ranges::for_each(schema_of(world).earlier_types, claim);
}

/// A number has become a string, in a struct that vans reach through a list.
std::string with_other_engine() {
  return replaced(source_of("older"), "type: i32, default: 90", "type: string, default: V8");
}

TEST(CollidingHashes, DoNotHideAnyChangeOfLayout) {
  const std::pair<const char*, const char*> changes[] = {
      {"power: {type: i32", "power: {type: f32"},
      {"power: {type: i32", "power: {type: i64"},
      {"[petrol, diesel]", "[petrol, diesel, steam]"},
      {"[petrol, diesel]", "{petrol: 0, diesel: 1000}"},
      {"list<Engine>", "list<Paint>"},
      {"list<Engine>", "map<Engine>"},
      {"list<Engine>", "list<optional<Engine>>"},
      {"spares:", "a_spares:"},  // The two fields change places.
      {", spares: list<Engine>", ""},
  };
  for (const auto& [from, to] : changes) {
    TestWorld sources(replaced(source_of("older"), from, to));
    const World& world = sources.load();
    collide(world);
    EXPECT_STREQ(world.objects<older::Van>().status().name(), "layout_mismatch") << to;
    EXPECT_EQ(world.objects<older::Tree>().count(), 1U) << to;
  }
}

TEST(CollidingHashes, FoolNoReadOfAWorld) {
  TestWorld sources(with_other_engine() + "prefabs: {hired: {type: Van, spawnable: true}}\n");
  const World& world = sources.load();
  collide(world);
  const auto garage = world.find("garage").as<older::Garage>();
  ASSERT_TRUE(garage);

  EXPECT_TRUE(world.objects<older::Van>().empty());
  for (const Status& status :
       {world.find("van").as<older::Van>().status(), world.resolve(garage->van).status(),
        world.prefab(PrefabRef<older::Van>{id_of("", "hired")}).status(),
        world.find("tree").component<older::Engine>().status()}) {
    EXPECT_STREQ(status.name(), "layout_mismatch");
  }
}

TEST(CollidingHashes, FoolNoReadUnderAnEarlierName) {
  const auto read_renamed = [](const std::string& source) {
    TestWorld sources(replaced(
        replaced(replaced(source, "Van: {", "Lorry: {was: Van, "), "ref<Van>", "ref<Lorry>"),
        "type: Van", "type: Lorry"));
    const World& world = sources.load();
    collide(world);
    return world.find("van").as<older::Van>().status().code();
  };
  EXPECT_EQ(read_renamed(source_of("older")), Code::ok);
  EXPECT_EQ(read_renamed(with_other_engine()), Code::layout_mismatch);
}

TEST(CollidingHashes, FoolNoReadOfAScene) {
  struct Driver {
    explicit Driver(Live<older::Van> /*van*/) {}
  };
  TestScene scene(with_other_engine());
  collide(scene.world());

  EXPECT_STREQ(scene->find("van").as<older::Van>().status().name(), "layout_mismatch");
  EXPECT_EQ(scene->find("tree").try_get(&older::Engine::power), nullptr);
  EXPECT_STREQ(scene->find("tree").set(&older::Engine::power, 1).name(), "layout_mismatch");
  EXPECT_EQ(scene->all<older::Van>().count(), 0U);
  const Class classes[] = {class_for<older::Van, Driver>()};
  EXPECT_STREQ(Scene::required_bytes(scene.world(), {.classes = classes}).status().name(),
               "layout_mismatch");
}

TEST(CollidingHashes, AreRefusedAsAWorldOpensAndReloads) {
  TestWorld other(with_other_engine());
  const detail::SchemaView& schema = schema_of(other.load());
  detail::Expectation types[] = {detail::Generated<older::Van>::expected};
  const std::uint64_t claimed = schema.types[schema.find(types[0].name_hash)].layout_hash;

  TestWorld sources(source_of("older"));
  World& world = sources.load("main", {.types = types});
  types[0].layout_hash = claimed;
  sources.folder().write("world.yaml", with_other_engine());
  sources.bake();
  std::vector<std::byte> memory(*required_bytes(sources.files()));
  EXPECT_STREQ(world.reload(memory).name(), "layout_mismatch");
  EXPECT_STREQ(World::open(sources.files(), memory, {.types = types}).status().name(),
               "layout_mismatch");
}

}  // namespace
}  // namespace worldbake::test
