// A bad file fails its own chunks, and nothing else.
#include <filesystem>

#include <gmock/gmock.h>

#include "tests/runtime-loader/streaming/session.hpp"

namespace worldbake::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

std::string world_with(const std::function<std::string(int)>& extra) {
  return R"(world: w
types: {T: {fields: {needs: {type: optional<ref>, hard: true}, art: optional<resource<raw>>}}}
layers: {main: {cell_size: 10, load_distance: 100}}
)" + row_of_objects(3, extra);
}

/// A baked file that a test spoils, and can put back.
struct Victim {
  Victim(const TestWorld& sources, const std::string& name)
      : folder(sources.folder()), path("baked/" + name), bytes(folder.read(path)) {}

  void remove() const { std::filesystem::remove(folder.path() / path); }
  void restore() const { folder.write(path, bytes); }

  const ScratchFolder& folder;
  std::string path;
  std::string bytes;
};

TEST(ABadChunkFile, FailsThatChunkByNameAndCanBeRetried) {
  const std::map<Code, std::function<void(const Victim&)>> spoilers{
      {Code::file_missing, &Victim::remove},
      {Code::file_too_short,
       [](const Victim& file) {
         file.folder.write(file.path, file.bytes.substr(0, file.bytes.size() - 1));
       }},
      {Code::damaged,
       [](const Victim& file) {
         std::string bytes = file.bytes;
         bytes.back() ^= 1;
         file.folder.write(file.path, bytes);
       }},
  };
  TestWorld sources(world_with({}));
  for (const auto& [code, spoil] : spoilers) {
    Session game(sources);
    const Victim file(sources, game.file_of("main_1_0"));
    const std::string failure = std::string("!main_1_0:") + name_of(code);
    spoil(file);
    EXPECT_THAT(game.move_to(5, 5), UnorderedElementsAre("+main_0_0", failure, "+main_2_0"));
    EXPECT_EQ(game.level().chunk("main_1_0")->status().subject(), game.file_of("main_1_0"));
    EXPECT_EQ(game.world().settle().code(), code);
    EXPECT_TRUE(game.world().progress().is_done);
    EXPECT_EQ(game.world().progress().chunks_failed, 1U);

    game.files.take_reads();
    EXPECT_THAT(game.move_to(6, 5), IsEmpty());
    EXPECT_THAT(game.files.take_reads(), IsEmpty()) << "it is not tried again each frame";
    game.world().retry();
    EXPECT_THAT(game.update(), ElementsAre(failure));
    file.restore();
    game.world().retry();
    EXPECT_THAT(game.update(), ElementsAre("+main_1_0"));
    EXPECT_TRUE(game.world().settle());
  }
}

TEST(ABadChunkFile, IsTriedAgainWhenItIsWantedAfresh) {
  TestWorld sources(world_with({}));
  Session game(sources);
  const Victim file(sources, game.file_of("main_1_0"));
  file.remove();
  game.move_to(5, 5);
  EXPECT_THAT(game.move_to(999), UnorderedElementsAre("-main_0_0", "-main_2_0"));
  EXPECT_EQ(game.level().pool_memory().used, 0U);
  file.restore();
  EXPECT_EQ(game.move_to(5, 5).size(), 3U);
  EXPECT_TRUE(game.world().find("t1"));
}

TEST(ABadChunkFile, HoldsBackTheChunksWhoseHardRefsNeedIt) {
  TestWorld sources(world_with([](int index) { return index == 0 ? "fields: {needs: t2}" : ""; }));
  Session game(sources);
  const Victim file(sources, game.file_of("main_2_0"));
  file.remove();
  EXPECT_THAT(game.move_to(5, 5), UnorderedElementsAre("!main_0_0:dependency_failed", "+main_1_0",
                                                       "!main_2_0:file_missing"));
  EXPECT_FALSE(game.world().find("t0"));
  EXPECT_EQ(game.world().settle().code(), Code::file_missing);
  file.restore();
  game.world().retry();
  EXPECT_THAT(game.update(), ElementsAre("+main_2_0", "+main_0_0"));
}

TEST(ABadResourceFile, FailsTheChunksThatUseIt) {
  TestWorld sources(world_with([](int index) { return index != 1 ? "fields: {art: a.txt}" : ""; }));
  sources.folder().write("a.txt", "art");
  Session game(sources);
  std::string name;
  for (const auto& entry : std::filesystem::directory_iterator(sources.baked())) {
    name = entry.path().extension() == ".wbr" ? entry.path().filename().string() : name;
  }
  const Victim file(sources, name);
  file.remove();
  EXPECT_THAT(game.move_to(5, 5), UnorderedElementsAre("!main_0_0:file_missing", "+main_1_0",
                                                       "!main_2_0:file_missing"));
  EXPECT_EQ(game.level().chunk("main_2_0")->status().subject(), name);
  file.restore();
  game.world().retry();
  EXPECT_THAT(game.update(), UnorderedElementsAre("+main_0_0", "+main_2_0"));
  EXPECT_EQ(game.world().resource("a.txt")->text(), "art");
}

TEST(ABadFileInALevelThatLoadsInTheBackground, IsReportedByThatLevelAndCanBeRetried) {
  TestWorld sources("world: w\ntypes: {T: {}}\nobjects: [{type: T}]");
  Session game(sources, Session::Threads::held);
  const Victim file(sources, game.file_of("main"));
  game.world().unload_level(game);
  game.take_events();
  const std::size_t used_with_no_level = game.world().memory().used;
  file.remove();
  ASSERT_TRUE(game.world().request_level("main"));
  EXPECT_THAT(game.settle(), IsEmpty());
  EXPECT_EQ(game.world().level("main").status().code(), Code::file_missing);
  EXPECT_EQ(game.world().memory().used, used_with_no_level);
  file.restore();
  game.world().retry();
  EXPECT_THAT(game.settle(), ElementsAre("+main"));
}

TEST(ABadChunkFile, IsTriedOnceInEachUpdateByAListenerThatAlwaysRetries) {
  TestWorld sources(world_with({}));
  Session game(sources);
  const Victim file(sources, game.file_of("main_1_0"));
  file.remove();
  game.on_event = [&](const ChunkEvent& /*event*/) { game.world().retry(); };
  EXPECT_THAT(game.move_to(5, 5), testing::Contains("!main_1_0:file_missing"));
  EXPECT_FALSE(game.world().progress().is_done);
  EXPECT_THAT(game.update(), ElementsAre("!main_1_0:file_missing"));
  file.restore();
  EXPECT_THAT(game.update(), ElementsAre("+main_1_0"));
}

}  // namespace
}  // namespace worldbake::test
