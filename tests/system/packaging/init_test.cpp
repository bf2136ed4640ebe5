#include <filesystem>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/program.hpp"
#include "tests/support/scratch_folder.hpp"

namespace worldbake::test {
namespace {

using testing::HasSubstr;

std::ptrdiff_t count_entries(const std::filesystem::path& folder) {
  return std::distance(std::filesystem::recursive_directory_iterator(folder), {});
}

TEST(Init, WritesAWorldThatPassesEveryCheck) {
  const ScratchFolder folder;
  ASSERT_EQ(run_worldbake(folder.path(), {"init", "new/game"}).exit_code, 0);
  const Outcome check = run_worldbake(folder.path(), {"check", "new/game/world", "--werror"});
  EXPECT_EQ(check.exit_code, 0) << check.errors;
}

TEST(Init, WritesNothingIfAFileIsInTheWay) {
  for (const char* name : {"main.cpp", "world/levels/main.yaml", "world"}) {
    const ScratchFolder folder;
    folder.write(name, "mine");
    const std::ptrdiff_t before = count_entries(folder.path());
    const Outcome outcome = run_worldbake(folder.path(), {"init", "."});
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_THAT(outcome.errors, HasSubstr(name));
    EXPECT_EQ(folder.read(name), "mine");
    EXPECT_EQ(count_entries(folder.path()), before);
  }
}

TEST(Init, DoesNotWriteThroughALink) {
  const ScratchFolder folder;
  std::filesystem::create_symlink("elsewhere.cpp", folder.path() / "main.cpp");
  EXPECT_EQ(run_worldbake(folder.path(), {"init", "."}).exit_code, 1);
  EXPECT_EQ(count_entries(folder.path()), 1);
}

TEST(Init, KeepsTheUsersIgnoreFile) {
  const ScratchFolder folder;
  folder.write(".gitignore", "mine");
  EXPECT_EQ(run_worldbake(folder.path(), {"init", "."}).exit_code, 0);
  EXPECT_EQ(folder.read(".gitignore"), "mine");
  EXPECT_THAT(folder.read("main.cpp"), HasSubstr("int main("));
}

TEST(Init, FinishesAProjectThatItBegan) {
  const ScratchFolder folder;
  ASSERT_EQ(run_worldbake(folder.path(), {"init", "."}).exit_code, 0);
  std::filesystem::remove(folder.path() / "main.cpp");
  EXPECT_EQ(run_worldbake(folder.path(), {"init", "."}).exit_code, 0);
  EXPECT_THAT(folder.read("main.cpp"), HasSubstr("int main("));
}

}  // namespace
}  // namespace worldbake::test
