// What an observer and a late listener hear, and how resources reach the GPU.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/runtime-loader/streaming/fake_renderer.hpp"
#include "tests/runtime-loader/streaming/session.hpp"
#include "tests/support/test_scene.hpp"

namespace worldbake::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

/// Three cells in a row. The first two use `stone`, and the last uses `rock`, which has its bytes.
constexpr std::string_view quarry = R"(world: w
settings: {page_size: 4KiB, upload_size: 10KiB}
types: {T: {fields: {art: list<resource<raw>>, drops: optional<prefab>}}}
resource_rules: [{files: "*.bin", kind: raw, memory: MEMORY}]
resources:
  stone: {kind: raw, file: stone.bin}
  rock: {kind: raw, file: rock.bin}
  font: {kind: raw, file: font.bin, resident: true}
  spark: {kind: raw, file: spark.bin}
prefabs: {flint: {type: T, fields: {art: [spark]}}}
layers: {main: {cell_size: 10, load_distance: 1, unload_margin: 0}}
objects:
  - {type: T, position: [5, 0, 5], fields: {art: [stone, font], drops: flint}}
  - {type: T, position: [15, 0, 5], fields: {art: [stone]}}
  - {type: T, position: [25, 0, 5], fields: {art: [rock]}}
---
level: lift
airlock: true
objects: [{type: T, fields: {art: [stone]}}]
)";

class Quarry : public testing::Test {
 protected:
  void open(std::string_view memory, Session::Threads threads = Session::Threads::none) {
    for (int number = 0; stone.size() < 50'000; ++number) {
      stone += std::to_string(number * number);
    }
    sources.folder().write("world.yaml", replaced(quarry, "MEMORY", memory));
    for (const char* name : {"stone", "rock"}) {
      sources.folder().write(fmt::format("{}.bin", name), stone);
    }
    sources.folder().write("font.bin", "ABC");
    sources.folder().write("spark.bin", "*");
    renderer.learn_names({"stone", "rock", "font", "spark"});
    game.emplace(sources, renderer, threads);
  }

  Names heard_at(double x) {
    renderer.take_events();
    game->move_to(x, 5);
    return renderer.take_events();
  }

  Resource resource(std::string_view name) { return *game->world().resource(name); }

  std::string stone;
  TestWorld sources{""};
  FakeRenderer renderer;
  std::optional<Session> game;
};

using AnObserver = Quarry;
using AnUpload = Quarry;
using EqualBytes = Quarry;

TEST_F(AnObserver, HearsOfEachResourceOnceAroundTheChunksThatUseIt) {
  open("cpu");
  EXPECT_THAT(renderer.take_events(), ElementsAre("+font", "+spark"));
  EXPECT_THAT(heard_at(5), ElementsAre("+stone", "+main_0_0"));
  EXPECT_THAT(heard_at(10), ElementsAre("+main_1_0"));
  EXPECT_THAT(heard_at(15), ElementsAre("-main_0_0"));
  EXPECT_THAT(heard_at(90), ElementsAre("-main_1_0", "-stone"));
  heard_at(5);
  game.reset();
  EXPECT_THAT(renderer.take_events(),
              UnorderedElementsAre("-main_0_0", "-stone", "-spark", "-font"));
}

TEST_F(AnObserver, CanListAChunksResources) {
  open("cpu");
  const Chunk chunk = *game->level().chunk("main_0_0");
  ASSERT_EQ(chunk.resource_count(), 2U);
  heard_at(5);
  EXPECT_THAT((std::array{chunk.resource_at(0)->text(), chunk.resource_at(1)->text()}),
              UnorderedElementsAre(stone, "ABC"));
}

TEST_F(AnObserver, IsToldOfEverythingAgainAcrossAReload) {
  open("gpu");
  heard_at(5);
  sources.folder().write("stone.bin", "repainted");
  sources.bake();
  std::vector<std::byte> scratch(1 << 16);
  ASSERT_TRUE(game->world().reload(scratch));
  EXPECT_EQ(renderer.bytes_of(resource("stone")), "repainted");
  EXPECT_EQ(renderer.upload_count(), 3U);
}

TEST_F(EqualBytes, AreInTheBufferOnce) {
  open("cpu");
  heard_at(15);
  const std::byte* bytes = resource("stone").bytes.data();
  game->files.take_reads();
  EXPECT_THAT(heard_at(20), ElementsAre("+rock", "+main_2_0"));
  EXPECT_THAT(game->files.take_reads(), ElementsAre(game->file_of("main_2_0")));
  EXPECT_EQ(resource("rock").bytes.data(), bytes);
  EXPECT_THAT(heard_at(25), ElementsAre("-main_1_0", "-stone"));
  EXPECT_EQ(resource("rock").text(), stone);
  EXPECT_LT(game->level().pool_memory().capacity, stone.size() * 11 / 10);
}

TEST_F(EqualBytes, AreUploadedOnceEvenForAnAirLock) {
  open("gpu");
  heard_at(20);
  ASSERT_TRUE(game->world().load_level("lift"));
  EXPECT_EQ(resource("rock").handle, resource("stone").handle);
  EXPECT_EQ(renderer.bytes_held(), stone.size() + 4);
  game->world().unload_level();
  EXPECT_EQ(renderer.bytes_of(resource("stone")), stone);
}

TEST_F(AnUpload, ComesInPiecesBeforeItsChunkAndTakesNoRoomInTheBuffer) {
  open("gpu", Session::Threads::held);
  std::size_t piece_count = 0;
  renderer.on_piece = [&](const Resource& /*resource*/, const Piece& piece) {
    EXPECT_LE(piece.bytes.size(), 10 * 1024U);
    EXPECT_THAT(game->loaded(), IsEmpty());
    ++piece_count;
  };
  heard_at(5);
  while (game->jobs.run_one()) {
    game->update();
  }
  EXPECT_THAT(renderer.take_events(), ElementsAre("+stone", "+main_0_0"));
  EXPECT_GE(piece_count, 5U);
  EXPECT_EQ(renderer.bytes_of(resource("stone")), stone);
  EXPECT_TRUE(resource("stone").bytes.empty());
  EXPECT_LT(game->level().pool_memory().capacity, 1000U);
}

TEST_F(AnUpload, GoesStraightIntoMemoryThatTheGameNames) {
  open("gpu");
  renderer.names_memory = [] { return true; };
  renderer.on_piece = [](const Resource& /*resource*/, const Piece& /*piece*/) { ADD_FAILURE(); };
  heard_at(5);
  EXPECT_EQ(renderer.bytes_of(resource("stone")), stone);
}

TEST_F(AnUpload, IsReleasedIfItIsCancelledPartWay) {
  open("gpu", Session::Threads::held);
  heard_at(5);
  game->jobs.run_all();
  game->update();
  ASSERT_EQ(renderer.upload_count(), 3U);
  EXPECT_THAT(heard_at(90), IsEmpty());
  EXPECT_EQ(renderer.upload_count(), 2U);
}

TEST_F(AnUpload, IsRepeatedAfterALostDeviceWhileChunksStay) {
  open("gpu");
  heard_at(5);
  const std::uint64_t lost = resource("stone").handle;
  game->world().upload_again();
  EXPECT_FALSE(game->world().progress().is_done);
  EXPECT_THAT(heard_at(5), IsEmpty());
  EXPECT_TRUE(game->world().progress().is_done);
  EXPECT_NE(resource("stone").handle, lost);
  EXPECT_EQ(renderer.bytes_of(resource("stone")), stone);
  EXPECT_EQ(renderer.bytes_of(resource("font")), "ABC");
  EXPECT_EQ(renderer.begun_count, 6U);
}

TEST_F(AnUpload, NeverHandsOverADamagedPiece) {
  open("gpu");
  game->files.take_reads();
  heard_at(5);
  const std::string file = "baked/" + game->files.take_reads().back();
  heard_at(90);
  const std::string whole = sources.folder().read(file);
  std::string damaged = whole;
  damaged[damaged.size() / 2] ^= 1;
  sources.folder().write(file, damaged);
  renderer.on_piece = [&](const Resource& /*resource*/, const Piece& piece) {
    EXPECT_EQ(detail::text_of(piece.bytes), stone.substr(piece.offset, piece.bytes.size()));
  };
  EXPECT_THAT(heard_at(5), ElementsAre("!main_0_0:damaged"));
  EXPECT_EQ(renderer.upload_count(), 2U);
  sources.folder().write(file, whole);
  game->world().retry();
  EXPECT_THAT(heard_at(5), ElementsAre("+stone", "+main_0_0"));
}

TEST_F(AnUpload, IsNotReadForAGameWithNoObserver) {
  open("gpu");
  Session server(sources);
  EXPECT_THAT(server.move_to(5, 5), ElementsAre("+main_0_0"));
  EXPECT_THAT(server.files.take_reads(), ElementsAre(server.file_of("main_0_0")));
  EXPECT_EQ(server.world().resource("stone")->size, stone.size());
}

TEST_F(Quarry, TakesOneReadForEachBlob) {
  open("cpu");
  heard_at(5);
  EXPECT_EQ(game->files.take_reads().size(), 2U);
}

TEST_F(Quarry, TellsTheNextListenerOfChunksThatLeftUnheard) {
  open("cpu");
  heard_at(10);
  game->world().unload_level();
  game->on_event = [](const ChunkEvent& event) {
    EXPECT_EQ(event.chunk.level_name(), "main");
    EXPECT_FALSE(event.chunk.is_loaded());
    EXPECT_TRUE(event.chunk.objects().empty());
    EXPECT_EQ(event.chunk.resource_count(), 0U);
  };
  EXPECT_THAT(game->update(), UnorderedElementsAre("-main_0_0", "-main_1_0"));
  EXPECT_THAT(game->update(), IsEmpty());
}

TEST_F(Quarry, TellsOfAnUnheardGoingBeforeTheChunksReturnEvenAfterAReload) {
  open("cpu");
  heard_at(5);
  std::vector<std::byte> scratch(1 << 16);
  ASSERT_TRUE(game->world().reload(scratch));
  EXPECT_THAT(game->update(), ElementsAre("-main_0_0", "+main_0_0"));
}

}  // namespace
}  // namespace worldbake::test
