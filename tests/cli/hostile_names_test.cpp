// Whatever a world calls things, the names stay text, and a bake touches only its own files.
#include <fmt/format.h>

#include "tests/cli/command_line.hpp"
#include "tests/support/in_process.hpp"

namespace worldbake::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::AnyOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class HostileNames : public CommandLine {
 protected:
  std::vector<std::string> all_files() const {
    std::vector<std::string> paths;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder.path())) {
      paths.push_back(entry.path().lexically_relative(folder.path()).string());
    }
    return paths;
  }
};

TEST_F(HostileNames, CannotLeaveTheOutputFolder) {
  folder.write("a/world.yaml", R"(world: ../../w
types: {..: {}}
resources: {../../../r: {kind: raw, file: world.yaml, resident: true}}
level: ..
chunks: {..\..\c: {objects: [{id: .., type: ..}]}})");
  output_of({"bake", "a", "-o", "a/b/baked", "--no-cache"});
  EXPECT_THAT(all_files(), testing::Each(AnyOf(
                               "a", "a/world.yaml", "a/b", "a/b/baked",
                               testing::MatchesRegex("a/b/baked/([0-9a-f]{16}|manifest)\\.wb."))));
}

TEST_F(HostileNames, CannotActOnATerminalThroughAnyCommand) {
  folder.write("motto", "");
  bake(R"(world: "w\x9B2J"
types: {"T\x9B2J": {fields: {"f\x9B": {type: string, default: "\e[2J\x7F\x9B\r"}}}}
resources: {motto: {kind: raw, file: motto, resident: true}}
level: yard
chunks: {crypt: {objects: [{id: "o\x9B", type: "T\x9B2J"}]}, "c\x9B": {objects: [{type: "T\x9B2J"}]}})");
  folder.write("none.yaml", "world: w");
  output_of({"bake", "none.yaml", "-o", "none"});
  for (const Words& command : reading_commands("baked", "manifest.wbm", "none")) {
    EXPECT_THAT(output_of(command), Not(AnyOf(HasSubstr("\x1b"), HasSubstr("\x7F"),
                                              HasSubstr("\xC2\x9B"), HasSubstr("\r"))))
        << command.front();
  }
  EXPECT_EQ(json_of({"dump", "baked", "--id", "o\xC2\x9B"})["objects"][0]["fields"].front(),
            "\x1b[2J\x7F\xC2\x9B\r");
}

TEST_F(HostileNames, CannotStartALineWithAWorkflowCommand) {
  folder.write("world.yaml", "world: w\ninclude: '*.yml'");
  folder.write("::error::forged.yml", "nonsense: 1");
  EXPECT_THAT(errors_of(1, {"check", "."}), StartsWith("./::error::forged.yml:1:1: error"));
}

TEST_F(HostileNames, CannotSpeakToMake) {
  for (const char* name : {".IGNORE", "a;b", "$(shell x)", "a=b", "a%"}) {
    folder.write(name, "");
    bake(fmt::format("world: w\nresources: {{r: {{kind: raw, file: '{}', resident: on}}}}", name),
         {"--depfile", "d", "--allow", name});
    EXPECT_THAT(folder.read("d"), AllOf(Not(HasSubstr(name)), HasSubstr("worldbake-always-bakes")));
  }
  EXPECT_THAT(errors_of(2, {"bake", ".", "-o", "a=c", "--depfile", "d"}), HasSubstr("can spell"));
  errors_of(3, {"bake", ".", "-o", "new", "--depfile", "world.yaml/d"});
  EXPECT_FALSE(fs::exists(folder.path() / "new"));
}

TEST_F(HostileNames, ThatLookLikeOddNumbersLeaveAJsonSchemaWhole) {
  for (const std::string text : {"2e308", "1e-324", "0e38"}) {
    folder.write("world.yaml",
                 "world: w\ntypes: {T: {fields: {s: {type: string, default: " + text + "}}}}");
    EXPECT_THAT(json_of({"gen", "json-schema", ".", "-o", "-"}).dump(),
                HasSubstr("\"default\":\"" + text + '"'));
  }
}

TEST_F(HostileNames, OfLinksInTheCacheLeadNoWriteElsewhere) {
  folder.write("other/size", "mine");
  fs::create_directories(folder.path() / ".worldbake/worldbake-entries");
  fs::create_symlink("../../other/size", folder.path() / ".worldbake/worldbake-entries/.gitignore");
  bake("world: w");
  fs::remove_all(folder.path() / ".worldbake/worldbake-entries");
  fs::create_symlink("../other", folder.path() / ".worldbake/worldbake-entries");
  bake("world: w");
  EXPECT_EQ(contents_of(folder.path() / "other"), (FileContents{{"size", "mine"}}));
}

using SharedValues = CommandLine;

TEST_F(SharedValues, ThatMultiplyStopAToolAtItsLimit) {
  std::string world = "world: w\nstructs:\n  S0: {}\n";
  for (int depth = 1; depth <= 30; ++depth) {
    world += fmt::format("  S{}: {{fields: {{s: {{type: list<S{}>, default: [{{}}, {{}}]}}}}}}\n",
                         depth, depth - 1);
  }
  bake(world + "types: {T: {fields: {s: S30}}}\nobjects: [{type: T}]");
  EXPECT_THAT(errors_of(1, {"dump", "baked"}), HasSubstr("expands past the limit"));
}

}  // namespace
}  // namespace worldbake::test
