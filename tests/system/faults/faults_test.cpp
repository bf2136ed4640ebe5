// Whatever goes wrong in a bake or in writing a save, what was there before is whole.
#include <functional>
#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/inspecting/verification.hpp"
#include "tests/support/in_process.hpp"
#include "tests/support/test_scene.hpp"
#include "tests/system/faults/faulty_system.hpp"

namespace worldbake::test {
namespace {

namespace fs = std::filesystem;
using testing::AnyOf;
using testing::IsEmpty;

/// Gives whether `act` said that it worked. For a crash it runs in another process.
bool with_fault(const fs::path& folder, Fault fault, std::size_t number,
                const std::function<bool()>& act) {
  const auto run = [&] {
    const FaultySystem system(folder, fault, number);
    return act();
  };
  if (fault != Fault::crash) {
    return run();
  }
  const pid_t child = fork();
  if (child == 0) {
    _exit(run() ? 0 : 1);
  }
  int status = 0;
  waitpid(child, &status, 0);
  EXPECT_TRUE(status == 0 || (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL)) << status;
  return status == 0;
}

/// Where a call first is in the list; past its end if it is not.
std::size_t place_of(const std::string& name, const fs::path& path, std::size_t from = 0) {
  const std::vector<SystemCall> calls = FaultySystem::calls();
  while (from < calls.size() && (calls[from].name != name || calls[from].path != path)) {
    ++from;
  }
  return from;
}

/// A world that has been baked with the cache on, and then edited.
class ABake : public testing::Test {
 protected:
  ABake() {
    folder.write("world/world.yaml", R"(world: w
include: [a.yaml, b.yaml]
layers: {main: {cell_size: 10}}
types: {Orc: {fields: {hp: {type: u8, default: 9, saved: true}}}}
resources: {motto: {kind: raw, file: motto.txt, resident: true}})");
    folder.write("world/a.yaml", "objects: [{id: a, type: Orc}]");
    write_edition("1");
    EXPECT_TRUE(bake());
    before = contents_of(baked);
    fs::copy(work, folder.path() / "kept", fs::copy_options::recursive);
    write_edition("2");
    EXPECT_TRUE(bake(false, folder.path() / "clean"));
    clean = contents_of(folder.path() / "clean");
  }

  void write_edition(const std::string& mark) const {
    folder.write("world/b.yaml",
                 fmt::format("objects: [{{id: b{0}, type: Orc, position: [{0}5, 0, 0]}}]", mark));
    folder.write("world/motto.txt", mark);
  }

  void go_back() const {
    fs::remove_all(work);
    fs::copy(folder.path() / "kept", work, fs::copy_options::recursive);
  }

  bool bake(bool has_cache = true, const fs::path& output = {}) const {
    baker::SourceOptions source;
    source.source = (folder.path() / "world").string();
    source.cache.is_on = has_cache;
    source.cache.folder = (work / "cache").string();
    try {
      return !baker::bake(source, {.output = (output.empty() ? baked : output).string()})
                  .report.failed;
    } catch (const std::runtime_error&) {
      return false;
    }
  }

  void expect_whole_and_then_clean(bool has_worked) const {
    EXPECT_THAT(cli::verify_folder(baked.string()).faults, IsEmpty());
    EXPECT_THAT(contents_of(baked).at("manifest.wbm"),
                AnyOf((has_worked ? clean : before).at("manifest.wbm"), clean.at("manifest.wbm")));
    EXPECT_TRUE(bake());
    EXPECT_TRUE(contents_of(baked) == clean);
  }

  ScratchFolder folder;
  fs::path work = folder.path() / "work";
  fs::path baked = work / "baked";
  FileContents before;
  FileContents clean;
};

class ABakeWithAFault : public ABake, public testing::WithParamInterface<Fault> {};

TEST_P(ABakeWithAFault, LeavesAWholeOneWhicheverCallGoesWrong) {
  go_back();
  ASSERT_TRUE(with_fault(folder.path(), Fault::none, 0, [&] { return bake(); }));
  const std::vector<SystemCall> calls = FaultySystem::calls();
  std::size_t failures = 0;
  for (std::size_t number = 0; number < calls.size() && !HasFailure(); ++number) {
    SCOPED_TRACE(fmt::format("{}: {} {}", number, calls[number].name, calls[number].path.string()));
    go_back();
    const bool has_worked = with_fault(folder.path(), GetParam(), number, [&] { return bake(); });
    failures += has_worked ? 0 : 1;
    expect_whole_and_then_clean(has_worked);
  }
  EXPECT_GT(failures, 20U);
  RecordProperty("faults", static_cast<int>(calls.size()));
}

TEST_F(ABake, LeavesAWholeOneWheneverItIsKilled) {
  std::minstd_rand random(1);
  for (int round = 0; round < (is_thorough() ? 500 : 20) && !HasFailure(); ++round) {
    go_back();
    const Outcome outcome = run_program(
        folder.path(),
        {"timeout", "--signal=KILL", fmt::format("{}e-4", 1 + random() % 400), worldbake_program(),
         "bake", "world", "-o", "work/baked", "--cache-dir", "work/cache"});
    EXPECT_THAT(outcome.exit_code, AnyOf(0, 128 + SIGKILL));
    expect_whole_and_then_clean(outcome.exit_code == 0);
  }
}

TEST_F(ABake, FlushesEachFileAndItsNameBeforeTheManifestHasItsOwn) {
  ASSERT_TRUE(with_fault(folder.path(), Fault::none, 0, [&] { return bake(); }));
  const std::size_t published = place_of("rename", baked / "manifest.wbm.tmp");
  std::size_t new_files = 0;
  for (const auto& [name, bytes] : clean) {
    const fs::path staged = baked / (name + ".tmp");
    if (!before.contains(name)) {
      EXPECT_LT(place_of("flush", staged, place_of("write", staged)), place_of("rename", staged));
      EXPECT_LT(place_of("flush", baked, place_of("rename", staged)), published);
      ++new_files;
    }
  }
  EXPECT_GE(new_files, 3U);
  EXPECT_LT(place_of("flush", baked / "manifest.wbm.tmp"), published);
  EXPECT_LT(place_of("flush", baked, published), FaultySystem::calls().size());
}

class ASave : public testing::Test {
 protected:
  bool write(const std::string& save) const {
    return write_save_file(path.string(), detail::bytes_of(save)).ok();
  }

  ScratchFolder folder;
  fs::path path = folder.path() / "slot.sav";
  std::string previous = "The previous save.";
  std::string next = read_file(WORLDBAKE_FROZEN "/slot.sav");
};

class ASaveWithAFault : public ASave, public testing::WithParamInterface<Fault> {};

TEST_P(ASaveWithAFault, IsWholeWhicheverCallGoesWrong) {
  ASSERT_TRUE(with_fault(folder.path(), Fault::none, 0, [&] { return write(next); }));
  const std::size_t count = FaultySystem::calls().size();
  const std::size_t renaming = place_of("rename", path.string() + ".tmp");
  for (std::size_t number = 0; number < count; ++number) {
    ASSERT_TRUE(write(previous));
    const bool has_worked =
        with_fault(folder.path(), GetParam(), number, [&] { return write(next); });
    EXPECT_EQ(has_worked, number > renaming && GetParam() != Fault::crash) << number;
    EXPECT_EQ(read_file(path), number > renaming ? next : previous) << number;
    ASSERT_TRUE(write(next));
    EXPECT_EQ(contents_of(folder.path()), (FileContents{{"slot.sav", next}}));
  }
  RecordProperty("faults", static_cast<int>(count));
}

TEST_F(ASave, IsFlushedBeforeItGetsItsName) {
  ASSERT_TRUE(with_fault(folder.path(), Fault::none, 0, [&] { return write(next); }));
  const fs::path staged = path.string() + ".tmp";
  EXPECT_LT(place_of("flush", staged, place_of("write", staged)), place_of("rename", staged));
  EXPECT_LT(place_of("flush", folder.path(), place_of("rename", staged)),
            FaultySystem::calls().size());
}

std::string name_of(const testing::TestParamInfo<Fault>& each) {
  return std::array{"none", "error", "full_disk", "crash"}.at(static_cast<std::size_t>(each.param));
}

const auto faults = testing::Values(Fault::error, Fault::full_disk, Fault::crash);
INSTANTIATE_TEST_SUITE_P(, ABakeWithAFault, faults, name_of);
INSTANTIATE_TEST_SUITE_P(, ASaveWithAFault, faults, name_of);

}  // namespace
}  // namespace worldbake::test
