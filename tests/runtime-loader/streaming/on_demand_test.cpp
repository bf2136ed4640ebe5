// Tickets, and resources that are read in pieces.
#include <gmock/gmock.h>

#include "tests/runtime-loader/streaming/fake_renderer.hpp"
#include "tests/runtime-loader/streaming/session.hpp"
#include "tests/support/test_scene.hpp"

namespace worldbake::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr std::size_t language_size = 100'000;

constexpr std::string_view library = R"(world: w
settings: {on_demand_size: 150000}
types:
  Item: {fields: {icon: {type: optional<resource<raw>>, load: on_demand}}}
  Npc:
    fields:
      hp: {type: u8, default: 9, saved: true}
      skin: optional<resource<raw>>
      drops: optional<prefab>
resources:
  english: {kind: raw, file: en.bin, load: on_demand}
  german: {kind: raw, file: de.bin, load: on_demand}
prefabs:
  knight: {type: Npc, spawnable: on_demand, fields: {skin: mail.bin, drops: sword}}
  sword: {type: Item}
chunks:
  credits: {load: on_demand, objects: [{id: thanks, type: Item}]}
objects: [{id: apple, type: Item, fields: {icon: apple.bin}}]
---
level: cellar
)";

void write_library(const TestWorld& sources) {
  sources.folder().write("world.yaml", library);
  sources.folder().write("en.bin", std::string(language_size, 'e'));
  sources.folder().write("de.bin", std::string(language_size, 'd'));
  sources.folder().write("mail.bin", "mail");
  sources.folder().write("apple.bin", "apple");
}

Ticket granted(Result<Ticket> ticket) {
  require(ticket.status());
  return std::move(*ticket);
}

class ATicket : public testing::Test {
 protected:
  ATicket() {
    write_library(sources);
    renderer.learn_names({"english", "german", "mail.bin", "apple.bin"});
    game.emplace(sources, renderer);
  }

  World& world() { return game->world(); }

  Names heard() {
    renderer.take_events();
    game->update();
    return renderer.take_events();
  }

  TestWorld sources{""};
  FakeRenderer renderer;
  std::optional<Session> game;
};

TEST_F(ATicket, KeepsAResourceLoadedUntilTheLastOneIsReleased) {
  EXPECT_EQ(world().resource("german").status().code(), Code::not_loaded);
  Ticket first = granted(world().request_resource("german"));
  Ticket second = granted(world().request_resource("german"));
  EXPECT_EQ(first.status().code(), Code::loading);
  EXPECT_THAT(heard(), ElementsAre("+german"));
  EXPECT_EQ(world().resource("german")->text(), std::string(language_size, 'd'));
  first.release();
  EXPECT_THAT(heard(), IsEmpty());
  EXPECT_TRUE(second.status());
  second = {};
  EXPECT_THAT(heard(), ElementsAre("-german"));
  EXPECT_EQ(world().on_demand_memory().used, 0U);
}

TEST_F(ATicket, ThatDoesNotFitSaysSoByNameAndLoadsOnceThereIsRoom) {
  Ticket english = granted(world().request_resource("english"));
  const Ticket german = granted(world().request_resource("german"));
  const Ticket credits = granted(world().request_chunk("credits"));
  EXPECT_THAT(heard(),
              testing::UnorderedElementsAre("+english", "!german:on_demand_full", "+credits"));
  EXPECT_EQ(german.status().code(), Code::on_demand_full);
  EXPECT_STREQ(german.status().subject(), "german");
  EXPECT_THAT(heard(), IsEmpty());
  english.release();
  EXPECT_THAT(heard(), ElementsAre("-english", "+german"));
}

TEST_F(ATicket, SwapsOneLanguageForAnotherInARoomThatHoldsOne) {
  Ticket language = granted(world().request_resource("english"));
  heard();
  language = granted(world().request_resource("german"));
  EXPECT_THAT(heard(), ElementsAre("-english", "+german"));
}

TEST_F(ATicket, LoadsWhatAFieldNames) {
  const Id icon = *world().find("apple")["icon"].as_id();
  EXPECT_FALSE(world().resource(icon, ResourceKind::raw));
  const Ticket ticket = granted(world().request(ResourceRef<ResourceKind::raw>{icon}));
  EXPECT_THAT(heard(), ElementsAre("+apple.bin"));
}

TEST_F(ATicket, LoadsAPrefabWithAllThatItNames) {
  EXPECT_FALSE(world().prefab("knight"));
  Ticket ticket = granted(world().request_prefab("knight"));
  EXPECT_THAT(heard(), ElementsAre("+mail.bin"));
  EXPECT_TRUE(world().prefab("knight") && world().prefab("sword"));
  ticket.release();
  EXPECT_THAT(heard(), ElementsAre("-mail.bin"));
  EXPECT_FALSE(world().prefab("knight") || world().prefab("sword"));
}

TEST_F(ATicket, ForAChunkWaitsWhileItsLevelIsAway) {
  const Ticket ticket = granted(world().request_chunk("main:credits"));
  EXPECT_THAT(game->update(), ElementsAre("+credits"));
  ASSERT_TRUE(world().load_level("cellar"));
  EXPECT_EQ(ticket.status().code(), Code::not_loaded);
  ASSERT_TRUE(world().load_level("main"));
  ASSERT_TRUE(world().settle());
  EXPECT_TRUE(ticket.status() && world().find("thanks"));
}

TEST_F(ATicket, HoldsThroughAReloadAndIsEmptyAfterItsWorld) {
  const Ticket ticket = granted(world().request_resource("german"));
  heard();
  sources.folder().write("de.bin", "neu");
  sources.bake();
  std::vector<std::byte> scratch(1 << 16);
  ASSERT_TRUE(world().reload(scratch));
  EXPECT_EQ(world().resource("german")->text(), "neu");
  game.reset();
  EXPECT_EQ(ticket.status().code(), Code::not_loaded);
}

TEST_F(ATicket, IsRefusedForWhatIsNotOnDemand) {
  const Status status = world().request_resource("french").status();
  EXPECT_EQ(status.code(), Code::not_on_demand);
  EXPECT_STREQ(status.subject(), "french");
  EXPECT_TRUE(granted(world().request_chunk("main")).status());
  EXPECT_EQ(world().hold_chunk(0, "credits").code(), Code::wrong_type);
}

class ASpawnedObject : public testing::Test {
 protected:
  ASpawnedObject() {
    write_library(scene.sources());
    scene.rebake(library);
  }

  Id spawn_a_knight() {
    const Ticket ticket = granted(scene.world().request_prefab("knight"));
    require(scene.world().settle());
    const Entity knight = *scene->spawn("knight", {{1, 2, 3}});
    require(knight.fields()["hp"].set(4));
    return knight.id();
  }

  TestScene scene{"world: w\nlevel: main"};
};

TEST_F(ASpawnedObject, KeepsItsPrefabLoadedWithoutATicket) {
  EXPECT_EQ(scene->spawn("knight", {}).status().code(), Code::not_loaded);
  const Id knight = spawn_a_knight();
  ASSERT_TRUE(scene.world().settle());
  EXPECT_TRUE(scene.world().resource("mail.bin"));
  ASSERT_TRUE(scene->find(knight).destroy());
  ASSERT_TRUE(scene.world().settle());
  EXPECT_FALSE(scene.world().resource("mail.bin"));
}

TEST_F(ASpawnedObject, BringsItsPrefabBackAfterARestoreOrAnotherLevel) {
  const Id knight = spawn_a_knight();
  const SaveBytes save = scene.save();
  ASSERT_TRUE(scene.world().load_level("cellar") && scene.world().settle());
  EXPECT_FALSE(scene.world().prefab("knight"));
  ASSERT_TRUE(scene.world().load_level("main") && scene.world().settle());
  EXPECT_EQ(scene->find(knight).fields()["hp"].value().as_int(), 4);

  scene.rebake(library);
  EXPECT_THAT(scene.restore(save), IsEmpty());
  ASSERT_TRUE(scene.world().settle());
  EXPECT_EQ(scene->find(knight).fields()["hp"].value().as_int(), 4);
}

class AResourceInPieces : public testing::Test {
 protected:
  AResourceInPieces() {
    for (int number = 0; film.size() < 2'000'000; ++number) {
      film += std::to_string(number);
    }
    sources.folder().write("film.bin", film);
    game.emplace(sources);
  }

  Status read(std::size_t offset, std::size_t size) {
    std::string range(size, '?');
    const Status status = game->world().read_in_pieces("film")->read(
        offset, std::as_writable_bytes(std::span(range)));
    EXPECT_TRUE(!status || range == film.substr(offset, size)) << offset << '+' << size;
    return status;
  }

  std::string film;
  TestWorld sources{
      "world: w\nlevel: main\nresources: {film: {kind: raw, file: film.bin, load: in_pieces}}"};
  std::optional<Session> game;
};

TEST_F(AResourceInPieces, GivesAnyRangeAndTakesNoMemory) {
  EXPECT_LT(*required_bytes(sources.files()), film.size() / 4);
  EXPECT_EQ(game->world().read_in_pieces("film")->size(), film.size());
  for (const std::size_t offset : {0U, 1U, 4095U, 4096U, 70'000U}) {
    for (const std::size_t size :
         std::array<std::size_t, 5>{0, 1, 4096, 9000, film.size() - offset}) {
      EXPECT_TRUE(read(offset, size));
    }
  }
  EXPECT_EQ(read(film.size(), 1).code(), Code::out_of_range);
  EXPECT_EQ(game->world().read_in_pieces("reel").status().code(), Code::not_loaded);
}

TEST_F(AResourceInPieces, FailsOnlyWhereItIsDamaged) {
  ASSERT_TRUE(read(0, 1));
  const std::string file = "baked/" + game->files.take_reads().back();
  std::string bytes = sources.folder().read(file);
  bytes[bytes.find(film.substr(0, 100)) + 10'000] ^= 1;
  sources.folder().write(file, bytes);
  EXPECT_TRUE(read(0, 8192));
  EXPECT_EQ(read(8192, 1).code(), Code::damaged);
  EXPECT_EQ(read(0, film.size()).code(), Code::damaged);
  EXPECT_TRUE(read(12'288, 100'000));
}

}  // namespace
}  // namespace worldbake::test
