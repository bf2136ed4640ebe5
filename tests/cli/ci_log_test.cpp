// What GitHub's runner makes of the program's output.
#include "tests/cli/command_line.hpp"

namespace worldbake::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

using CiLog = CommandLine;

auto has_no_command() {
  return AllOf(Not(HasSubstr("##[")), Not(ContainsRegex("(^|\n) *::")));
}

TEST_F(CiLog, AnnotationsNameAFileByItsPlainAbsolutePath) {
  folder.write("game/world/world.yaml", "world: w\ninclude: [../common/a.yaml]");
  folder.write("game/common/a.yaml", "objects: [{type: Nope}]");
  const std::filesystem::path game = std::filesystem::canonical(folder.path() / "game");
  EXPECT_THAT(run_worldbake(game, {"check", "./world", "--diagnostics", "github"}).errors,
              StartsWith("::error file=" + game.string() + "/common/a.yaml,line=1,"));
}

TEST_F(CiLog, MessagesPassOnNoCommandFromASource) {
  folder.write("world.yaml", "world: w\ninclude: '*.yml'");
  folder.write("##[error]a.yml", "objects: [{type: '###[group]'}]  ##[endgroup]");
  for (const char* form : {"text", "json", "github"}) {
    EXPECT_THAT(errors_of(1, {"check", ".", "--diagnostics", form}), Not(HasSubstr("##["))) << form;
  }
  EXPECT_THAT(errors_of(1, {"check", "."}),
              HasSubstr("| objects: [{type: '##♯[group]'}]  #♯[endgroup]\n"
                        "      |                  ^\n"));
  EXPECT_EQ(nlohmann::json::parse(errors_of(1, {"check", ".", "--diagnostics", "json"}))["file"],
            "##[error]a.yml");
}

TEST_F(CiLog, AFileNameStartsNoCommandAfterAnyKindOfSpace) {
  folder.write("world.yaml", "world: w\ninclude: '*.yml'");
  folder.write("\u2003::error::a.yml", "nonsense: 1");
  EXPECT_THAT(errors_of(1, {"check", "."}), StartsWith("./\u2003::error::a.yml:1:1: error"));
}

TEST_F(CiLog, TablesAndJsonPassOnNoCommandFromAName) {
  folder.write("::error::a ##[error]b", "");
  bake(R"(world: "##[error]w"
types: {T: {fields: {file: resource<raw>}}}
objects: [{id: "##[error]o", type: T, fields: {file: "::error::a ##[error]b"}}])");
  for (const char* command : {"inspect", "budget", "dump"}) {
    EXPECT_THAT(output_of({command, "baked"}), has_no_command()) << command;
  }
  EXPECT_EQ(json_of({"dump", "baked"})["objects"][0]["id"], "##[error]o");
}

}  // namespace
}  // namespace worldbake::test
