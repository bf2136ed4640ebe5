#include "baker/input/folder/source_folder.hpp"

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/stat.h>

#include "baker/base/support/limits.hpp"
#include "tests/support/scratch_folder.hpp"

namespace worldbake::baker {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

/// Each method gives its result, or else the text of its error.
class SourceFolderTest : public testing::Test {
 protected:
  SourceFolderTest() {
    for (const char* name : {"world/art/Crate.glb", "world/areas/b.yaml", "world/areas/a.yaml",
                             "world/areas/.old.yaml", "world/areas/.trash/d.yaml",
                             "world/areas/deep/c.yaml", "world/top.yaml", "common/e.yaml"}) {
      scratch_.write(name, "bytes\r\n");
    }
  }

  fs::path path(std::string_view relative) const { return scratch_.path() / "world" / relative; }

  std::string find(std::string_view written, const std::string& from = "") const {
    const SourceFile file{"file.yaml", from, ""};
    Diagnostics diagnostics;
    const auto found = folder_.find_file(written, {&file, 0}, "mesh", diagnostics);
    return found ? *found : first_error(diagnostics);
  }

  std::vector<std::string> match(std::string_view pattern) const {
    const SourceFile file;
    Diagnostics diagnostics;
    const std::vector<std::string> files = folder_.match(pattern, {&file, 0}, diagnostics);
    return diagnostics.failed() ? std::vector{first_error(diagnostics)} : files;
  }

  std::string read(std::string_view world_path) const {
    const SourceFile file;
    Diagnostics diagnostics;
    const auto bytes = folder_.read(world_path, {&file, 0}, diagnostics);
    return bytes ? *bytes : first_error(diagnostics);
  }

 private:
  static std::string first_error(const Diagnostics& diagnostics) {
    return diagnostics.report().messages.at(0).text;
  }

  test::ScratchFolder scratch_;
  SourceFolder folder_{Root(path("").string())};
};

TEST_F(SourceFolderTest, APathIsRelativeToItsFileUnlessItStartsWithASlash) {
  EXPECT_EQ(find("./deep//c.yaml", "areas"), "areas/deep/c.yaml");
  EXPECT_EQ(find("..\\art\\Crate.glb", "areas"), "art/Crate.glb");
  EXPECT_EQ(find("/art/Crate.glb", "areas/deep"), "art/Crate.glb");
  EXPECT_EQ(find("../../common/e.yaml", "areas"), "../common/e.yaml");
}

TEST_F(SourceFolderTest, AFileHasOneNameEvenByWayOfTheParentFolder) {
  EXPECT_EQ(find("../world/top.yaml", "../common"), "top.yaml");
  EXPECT_THAT(match("../*/*.yaml"), ElementsAre("../common/e.yaml", "top.yaml"));
}

TEST_F(SourceFolderTest, WrongLetterCaseGivesTheRealName) {
  const auto names_crate = AllOf(HasSubstr("case"), HasSubstr("'art/Crate.glb'"));
  EXPECT_THAT(find("art/crate.glb"), names_crate);
  EXPECT_THAT(find("ART/Crate.glb"), names_crate);
  EXPECT_THAT(match("Art/*.glb"), ElementsAre(names_crate));
  EXPECT_THAT(match("**/*.GLB"), ElementsAre(names_crate));
}

TEST_F(SourceFolderTest, ANearMissGetsASuggestion) {
  EXPECT_EQ(find("art/Crat.glb"), "no mesh 'art/Crat.glb'; did you mean 'Crate.glb'?");
  EXPECT_THAT(find("art/Crate.glb", "areas"), HasSubstr("did you mean '/art/Crate.glb'?"));
  EXPECT_THAT(match("aeras/*.yaml"), ElementsAre(HasSubstr("did you mean 'areas'?")));
  EXPECT_THAT(match("areas/*.json"), ElementsAre("no file matches 'areas/*.json'"));
}

TEST_F(SourceFolderTest, OnlyARegularFileIsAFile) {
  ASSERT_EQ(mkfifo(path("pipe").c_str(), 0600), 0);
  fs::create_symlink("nowhere", path("link"));
  EXPECT_THAT(find("art"), HasSubstr("is a folder"));
  EXPECT_THAT(find("pipe"), HasSubstr("not a regular file"));
  EXPECT_THAT(find("link"), HasSubstr("broken link"));
  EXPECT_THAT(find(""), HasSubstr("empty"));
  EXPECT_THAT(read("art"), HasSubstr("is a folder"));
  EXPECT_THAT(read("pipe"), HasSubstr("not a regular file"));
}

TEST_F(SourceFolderTest, WildcardsMatchInOrderAndSkipDotNames) {
  EXPECT_THAT(match("areas/*.yaml"), ElementsAre("areas/a.yaml", "areas/b.yaml"));
  EXPECT_THAT(match("areas/**"), ElementsAre("areas/a.yaml", "areas/b.yaml", "areas/deep/c.yaml"));
  EXPECT_THAT(match("**/**/c*a*l"), ElementsAre("areas/deep/c.yaml"));
  EXPECT_THAT(match("areas/.*.yaml"), ElementsAre(HasSubstr("'areas/.*.yaml' leads to a hidden")));
  EXPECT_THAT(match("areas/.trash/d.yaml"), ElementsAre(HasSubstr("leads to a hidden")));
}

TEST_F(SourceFolderTest, LinksAreFollowedButNeverInCirclesOrTwice) {
  fs::create_directory_symlink("..", path("areas/up"));
  fs::create_directory_symlink("deep", path("areas/also_deep"));
  fs::create_directory_symlink("../../common", path("areas/linked"));
  fs::create_directory_symlink("../world/areas", path("../common/back"));
  EXPECT_THAT(match("areas/**/*.yaml"), ElementsAre("areas/a.yaml", "areas/b.yaml",
                                                    "areas/deep/c.yaml", "areas/linked/e.yaml"));
}

TEST_F(SourceFolderTest, ReadingGivesTheBytesUnchanged) {
  EXPECT_EQ(read("top.yaml"), "bytes\r\n");
  EXPECT_THAT(read("gone.yaml"), AllOf(HasSubstr("cannot read"), HasSubstr("No such file")));
}

TEST_F(SourceFolderTest, AFilePastTheLimitIsRefused) {
  fs::resize_file(path("top.yaml"), limits::file_bytes + 1);
  EXPECT_THAT(read("top.yaml"), HasSubstr("limit of 1 GiB"));
}

TEST(SourceFolder, LocatesFilesFromTheWorkingFolder) {
  EXPECT_EQ(SourceFolder(Root("world.yaml")).locate("a/b.yaml"), "a/b.yaml");
  EXPECT_EQ(SourceFolder(Root(".")).locate("a/b.yaml"), "a/b.yaml");
  EXPECT_EQ(SourceFolder(Root("game/world.yaml")).locate("b.yaml"), "game/b.yaml");
  EXPECT_EQ(SourceFolder(Root("/")).locate("b.yaml"), "/b.yaml");
}

}  // namespace
}  // namespace worldbake::baker
