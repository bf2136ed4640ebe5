#include <csignal>
#include <thread>

#include <nlohmann/json.hpp>

#ifdef __linux__
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#include "tests/runtime-loader/objects/fixture.hpp"
#include "tests/support/program.hpp"

namespace worldbake::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class SaveFiles : public testing::Test {
 protected:
  SaveBytes save_with(char letter, std::size_t count) {
    return scene.save({.game_bytes = detail::bytes_of(std::string(count, letter))});
  }

  SaveBytes read() const {
    const Result<std::size_t> size = save_file_size(path);
    SaveBytes bytes(size ? *size : 0);
    EXPECT_EQ(why(read_save_file(path, bytes)), "ok");
    return bytes;
  }

#ifdef __linux__
  /// Writes in another process, whose files may not grow past 1,000 bytes. Gives how that ended.
  int write_on_a_small_disk(const SaveBytes& save, void (*when_full)(int)) const {
    const pid_t child = fork();
    if (child == 0) {
      const rlimit limit{1000, 1000};
      setrlimit(RLIMIT_FSIZE, &limit);
      std::signal(SIGXFSZ, when_full);
      _exit(static_cast<int>(write_save_file(path, save).code()));
    }
    int status = 0;
    waitpid(child, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
  }
#endif

  Outcome inspect(std::vector<std::string> options) const {
    options.insert(options.begin(), {"inspect", "slot.sav"});
    return run_worldbake(folder.path(), options);
  }

  TestScene scene{
      arena_with("layers: {night: {enabled: false}}\n"
                 "objects: [{id: chest, type: Chest}, {id: orc, type: Orc}]")};
  const ScratchFolder& folder = scene.sources().folder();
  std::string path = (folder.path() / "slot.sav").string();
};

#ifdef __linux__
TEST_F(SaveFiles, AFullDiskLeavesThePreviousSave) {
  const SaveBytes previous = save_with('a', 10);
  ASSERT_TRUE(write_save_file(path, previous));
  EXPECT_EQ(write_on_a_small_disk(save_with('b', 5000), SIG_IGN),
            static_cast<int>(Code::write_failed));
  EXPECT_EQ(read(), previous);
  EXPECT_FALSE(std::filesystem::exists(path + ".tmp"));
}

TEST_F(SaveFiles, ACrashInTheMiddleLeavesThePreviousSaveAndHindersNoLaterOne) {
  const SaveBytes previous = save_with('a', 10);
  ASSERT_TRUE(write_save_file(path, previous));
  EXPECT_EQ(write_on_a_small_disk(save_with('b', 5000), [](int) { raise(SIGKILL); }), -SIGKILL);
  EXPECT_EQ(read(), previous);

  ASSERT_TRUE(write_save_file(path, save_with('c', 20)));
  EXPECT_EQ(folder.read("slot.sav"), detail::text_of(save_with('c', 20)));
  EXPECT_FALSE(std::filesystem::exists(path + ".tmp"));
}
#endif

TEST_F(SaveFiles, NoBytesAtAllDoNotReplaceThePreviousSave) {
  const SaveBytes previous = save_with('a', 10);
  ASSERT_TRUE(write_save_file(path, previous));
  EXPECT_EQ(why(write_save_file(path, {})), "not_a_save");
  EXPECT_EQ(read(), previous);
}

#ifdef _WIN32
TEST_F(SaveFiles, OneWithAnExtendedLengthPathCanBeReadBack) {
  const SaveBytes save = save_with('a', 10);
  path = R"(\\?\)" + std::filesystem::absolute(path).make_preferred().string();
  ASSERT_TRUE(write_save_file(path, save));
  EXPECT_EQ(read(), save);
}
#endif

TEST_F(SaveFiles, TwoWritersAtOnceLeaveOneWholeSave) {
  const SaveBytes saves[] = {save_with('a', 50'000), save_with('b', 100)};
  const auto write = [&](const SaveBytes& save) {
    for (int round = 0; round < 10; ++round) {
      EXPECT_TRUE(write_save_file(path, save));
    }
  };
  std::thread other(write, saves[0]);
  write(saves[1]);
  other.join();
  EXPECT_THAT(read(), testing::AnyOf(saves[0], saves[1]));
}

TEST_F(SaveFiles, FailuresAreNamed) {
  const SaveBytes save = save_with('a', 100);
  std::byte buffer[200];
  EXPECT_EQ(why(read_save_file(path, buffer)), "file_missing");
  EXPECT_STREQ(save_file_size(path).status().subject(), "slot.sav");
  EXPECT_EQ(why(write_save_file(path + "/no/folder", save)), "write_failed");
  EXPECT_EQ(why(write_save_file(scene.sources().baked().string(), save)), "write_failed");

  const std::string whole(detail::text_of(save));
  const std::pair<std::string, const char*> cases[] = {
      {"", "file_too_short"},       {whole.substr(0, 100), "file_too_short"},
      {"some notes", "not_a_save"}, {replaced(whole, "aaaa", "aaba"), "damaged"},
      {whole + "padding", "ok"},
  };
  for (const auto& [bytes, expected] : cases) {
    folder.write("slot.sav", bytes);
    EXPECT_EQ(why(read_save_file(path, buffer)), expected);
  }
  EXPECT_EQ(why(read_save_file(path, std::span(buffer).first(100))), "out_of_memory");
}

TEST_F(SaveFiles, InspectShowsHashesAloneAndNamesWithTheBakedWorld) {
  const Entity chest = scene->find("chest");
  ASSERT_TRUE(chest["items"].push() && chest["items"].at(0)["runes"].push("angry"));
  ASSERT_TRUE(chest["label"].set("a\"\x1b[2J\xFF") && scene->find("orc").destroy());
  ASSERT_TRUE(scene->spawn("grunt", {{1, 2, 3}})->set(&game::Health::hp, 4));
  ASSERT_TRUE(scene.world().set_layer("night", true) && write_save_file(path, save_with('a', 10)));

  const json named = json::parse(inspect({"--world", "baked", "--json"}).output);
  EXPECT_EQ(named["level"], "main");
  EXPECT_EQ(named["game_bytes"], 10);
  EXPECT_EQ(named["layers"], R"([{"level": "main", "layer": "night", "enabled": true}])"_json);
  EXPECT_EQ(named["spawned"],
            R"([{"object": "#1", "prefab": "grunt", "level": "main", "parent": null}])"_json);
  std::vector<std::string> changes;
  for (const json& row : named["changes"]) {
    changes.push_back(row["object"].get<std::string>() + ' ' +
                      (row["field"].is_null() ? row["change"].get<std::string>()
                                              : row["field"].get<std::string>() + ' ' +
                                                    row["value"].get<std::string>()));
  }
  EXPECT_THAT(changes, testing::UnorderedElementsAre(
                           "#1 position [1, 2, 3]", "#1 Health.hp 4", "main:orc destroyed",
                           R"(main:chest items [{name: "thing", runes: [angry], count: 1}])",
                           R"(main:chest label "a\"\x1b[2J\xff")"));

  const Outcome bare = inspect({});
  EXPECT_EQ(bare.exit_code, 0);
  EXPECT_THAT(bare.output, testing::AllOf(HasSubstr("destroyed"), testing::Not(HasSubstr("orc"))));

  folder.write("slot.sav", replaced(folder.read("slot.sav"), "aaaa", "aaba"));
  EXPECT_EQ(inspect({}).exit_code, 1);
  EXPECT_THAT(inspect({}).errors, HasSubstr("slot.sav: error: the file is damaged"));
}

}  // namespace
}  // namespace worldbake::test
