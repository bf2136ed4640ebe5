// What all commands share: exit codes, help, and the forms of messages.
#include <filesystem>

#include "tests/cli/command_line.hpp"

namespace worldbake::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::Not;
using Program = CommandLine;

constexpr std::string_view good = "world: w\ntypes: {T: {}}\nobjects: [{type: T}]\n";
constexpr std::string_view bad = R"(world: w
types:
  Vehicle: {fields: {wheels: {type: i32, max: 4}}}
objects:
  - {id: "größe", type: Vehicle, fields: {wheels: 7}}
)";

TEST_F(Program, HasAVersionAndHelpWithExamplesForEachCommand) {
  EXPECT_THAT(output_of({"--version"}), MatchesRegex("worldbake [0-9]+\\.[0-9]+\\.[0-9]+\n"));
  const std::string help = output_of({"--help"});
  for (const std::string name : {"bake", "check", "gen", "inspect", "dump", "extract", "verify",
                                 "budget", "why", "simulate", "init"}) {
    EXPECT_THAT(help, HasSubstr("\n  worldbake " + name));
    const Words words = name == "gen" ? Words{name, "cpp", "--help"} : Words{name, "--help"};
    EXPECT_THAT(output_of(words), AllOf(HasSubstr("Usage: worldbake " + name),
                                        HasSubstr("Examples:\n  worldbake " + name)));
  }
}

TEST_F(Program, ExitsWithTwoForAWrongCommandLine) {
  EXPECT_THAT(errors_of(2, {}), HasSubstr("a command is needed"));
  EXPECT_THAT(errors_of(2, {"bak"}), HasSubstr("did you mean 'bake'"));
  EXPECT_THAT(errors_of(2, {"gen"}), HasSubstr("worldbake gen --help"));
  EXPECT_THAT(errors_of(2, {"bake", "."}), HasSubstr("--output"));
  EXPECT_THAT(errors_of(2, {"bake", ".", "-o", ""}), HasSubstr("empty"));
  EXPECT_THAT(errors_of(2, {"bake", ".", "--outpt=x"}), HasSubstr("did you mean '--output'"));
  EXPECT_THAT(errors_of(2, {"bake", ".", "-o", "x", "-j", "0"}), HasSubstr("--jobs"));
  EXPECT_THAT(errors_of(2, {"bake", ".", "-o", "x", "--compression", "23"}), HasSubstr("22"));
  EXPECT_THAT(errors_of(2, {"check", ".", "--diagnostics", "xml"}), HasSubstr("github"));
  EXPECT_THAT(errors_of(2, {"verify", "a", "b"}), HasSubstr("unexpected argument 'b'"));
}

TEST_F(Program, ExitsWithThreeWhenItCannotWrite) {
  bake(good);
  EXPECT_THAT(errors_of(3, {"bake", ".", "-o", "world.yaml/baked"}), HasSubstr("world.yaml/baked"));
  const Outcome full =
      run_program(folder.path(), {"sh", "-c", "\"$0\" dump baked >/dev/full", worldbake_program()});
  EXPECT_EQ(full.exit_code, 3);
  EXPECT_THAT(full.errors, HasSubstr("standard output"));
}

TEST_F(Program, SumsUpABakeInOneLineOrAsJson) {
  folder.write("world.yaml", good);
  const Outcome plain = run({"bake", ".", "-o", "baked"});
  EXPECT_THAT(plain.output, MatchesRegex("Baked w: 1 object, 1 chunk, 0 resources, [^\n]*\n"));
  EXPECT_EQ(plain.errors, "");
  const nlohmann::json totals = json_of({"bake", ".", "-o", "baked", "--json", "--no-cache"});
  std::uintmax_t stored = 0;
  for (const auto& entry : std::filesystem::directory_iterator(folder.path() / "baked")) {
    stored += entry.file_size();
  }
  EXPECT_EQ(totals["stored_bytes"], stored);
  EXPECT_EQ(totals["objects"], 1);
  EXPECT_EQ(totals["chunks_built"], 1);
}

TEST_F(Program, ChecksWithoutWritingAnything) {
  folder.write("world.yaml", good);
  EXPECT_THAT(output_of({"check", "."}), HasSubstr("Checked w"));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
  folder.write("world.yaml", std::string(good) + "settings: {budget: 1KiB}");
  EXPECT_THAT(errors_of(1, {"check", "."}), HasSubstr("over its budget"));
}

TEST_F(Program, ShowsAMessageWithItsLineAndACaret) {
  folder.write("world.yaml", bad);
  EXPECT_EQ(errors_of(1, {"check", "world.yaml"}),
            "world.yaml:5:51: error: Vehicle.wheels is 7, above its maximum of 4\n"
            "    5 |   - {id: \"größe\", type: Vehicle, fields: {wheels: 7}}\n"
            "      |                                                   ^\n"
            "world.yaml:3:22: note: declared here\n");
}

TEST_F(Program, GivesMessagesToToolsAndToPullRequests) {
  folder.write("a,b:c%.yaml", bad);
  const auto message =
      nlohmann::json::parse(errors_of(1, {"check", "a,b:c%.yaml", "--diagnostics", "json"}));
  EXPECT_EQ(message["severity"], "error");
  EXPECT_EQ(message["file"], "a,b:c%.yaml");
  EXPECT_EQ(message["column"], 51);
  EXPECT_EQ(message["notes"][0]["line"], 3);
  EXPECT_EQ(errors_of(1, {"check", "a,b:c%.yaml", "--diagnostics", "github"}),
            "::error file=" + std::filesystem::canonical(folder.path()).string() +
                "/a%2Cb%3Ac%25.yaml,line=5,col=51::Vehicle.wheels is 7, above its maximum "
                "of 4%0Aa,b:c%25.yaml:3:22: note: declared here\n");
}

TEST_F(Program, KeepsNamesFromActingOnATerminalOrAnAnnotation) {
  folder.write("world.yaml",
               "world: w\nobjects: [{type: \"\\e[2J\\r\\n::stop-commands::x\\u202E\"}]");
  for (const char* form : {"text", "github"}) {
    EXPECT_THAT(errors_of(1, {"check", ".", "--diagnostics", form}),
                AllOf(Not(HasSubstr("\x1b")), Not(HasSubstr("\r")), Not(HasSubstr("\n::stop")),
                      Not(HasSubstr("\xE2\x80\xAE"))));
  }
}

TEST_F(Program, MakesWarningsErrorsOnRequest) {
  bake(
      "world: w\ntypes: {T: {fields: {hp: {type: i32, was: life}}}}\nobjects: [{type: T, fields: "
      "{life: 1}}]");
  EXPECT_THAT(errors_of(0, {"check", "."}), HasSubstr(": warning: "));
  EXPECT_THAT(errors_of(1, {"bake", ".", "-o", "strict", "--werror"}), HasSubstr(": error: "));
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "strict"));
}

TEST_F(Program, UsesColourOnlyOnATerminalAndNotUnderNoColor) {
  folder.write("world.yaml", bad);
  const auto on_a_terminal = [&](const std::string& setting) {
    return run_program(folder.path(),
                       {"env", setting, "python3", "-c", "import pty, sys; pty.spawn(sys.argv[1:])",
                        worldbake_program(), "check", "."})
        .output;
  };
  EXPECT_THAT(on_a_terminal("NO_COLOR="), HasSubstr("\x1b[1;31merror:"));
  EXPECT_THAT(on_a_terminal("NO_COLOR=1"), HasSubstr("world.yaml:5:51: error: "));
}

}  // namespace
}  // namespace worldbake::test
