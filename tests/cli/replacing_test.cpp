// What a command may replace.
#include <filesystem>

#include "tests/cli/command_line.hpp"

namespace worldbake::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Replacing : public CommandLine {
 protected:
  Replacing() {
    folder.write("note.txt", "A note.");
    folder.write("m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    bake(R"(world: w
resources:
  note: {kind: raw, file: note.txt, resident: true}
  shape: {kind: mesh, file: m.obj, resident: true}
)");
  }

  static Words with(Words command, const Words& more) {
    command.insert(command.end(), more.begin(), more.end());
    return command;
  }

  std::string expect_kept(const std::string& file, const Words& command) const {
    const std::string before = folder.read(file);
    std::string errors = errors_of(1, command);
    EXPECT_EQ(folder.read(file), before) << testing::PrintToString(command);
    return errors;
  }

  // Each of these lacks only the path to write to.
  const std::vector<Words> source_readers{{"gen", "cpp", ".", "-o"},
                                          {"gen", "json-schema", ".", "-o"},
                                          {"bake", ".", "-o", "baked", "--depfile"}};
  const std::vector<Words> bake_readers{{"report", "baked", "-o"},
                                        {"extract", "baked", "shape", "-o"}};
  std::vector<Words> all_writers() const {
    std::vector<Words> all{{"gen", "man", "-o"},
                           {"gen", "completion", "bash", "-o"},
                           {"gen", "completion", "zsh", "-o"}};
    all.insert(all.end(), source_readers.begin(), source_readers.end());
    all.insert(all.end(), bake_readers.begin(), bake_readers.end());
    return all;
  }
};

TEST_F(Replacing, AFileThatWasReadIsKeptByAnyNameEvenWithForce) {
  for (const auto& [file, commands] :
       {std::pair("world.yaml", source_readers), std::pair("baked/manifest.wbm", bake_readers)}) {
    fs::create_symlink(file, folder.path() / "soft");
    fs::create_hard_link(folder.path() / file, folder.path() / "hard");
    for (const Words& command : commands) {
      for (const char* name : {file, "soft", "hard"}) {
        expect_kept(name, with(command, {name, "--force"}));
      }
    }
    fs::remove(folder.path() / "soft");
    fs::remove(folder.path() / "hard");
  }
}

TEST_F(Replacing, AFileOfAnotherKindNeedsForce) {
  folder.write("out", "baked/manifest.wbm: \\\n  world.yaml\n\tworldbake bake . -o baked\n");
  for (const Words& command : all_writers()) {
    EXPECT_THAT(expect_kept("out", with(command, {"out"})), HasSubstr("--force"));
  }
  for (const Words& command : all_writers()) {
    const std::string before = folder.read("out");
    expect_kept("out", with(command, {"out"}));
    output_of(with(command, {"out", "--force"}));
    EXPECT_NE(folder.read("out"), before);
  }
}

TEST_F(Replacing, AnEmptyFileADeviceAndAFileOfTheSameKindNeedNone) {
  for (const Words& command : all_writers()) {
    folder.write("out", "");
    output_of(with(command, {"out"}));
    const std::string written = folder.read("out");
    folder.write("out", written + "older:\n");
    output_of(with(command, {"out"}));
    EXPECT_EQ(folder.read("out"), written);
    output_of(with(command, {"/dev/null"}));
  }
}

TEST_F(Replacing, ARawResourceReplacesOnlyItself) {
  output_of({"extract", "baked", "note", "-o", "note.txt"});
  folder.write("note.txt", "A newer note.");
  expect_kept("note.txt", {"extract", "baked", "note", "-o", "note.txt"});
}

TEST_F(Replacing, ARefusedDepfileLeavesTheBakeAsItWas) {
  folder.write("note.txt", "A newer note.");
  for (const char* depfile : {"note.txt", "baked/manifest.wbm"}) {
    expect_kept("baked/manifest.wbm",
                {"bake", ".", "-o", "baked", "--depfile", depfile, "--force"});
  }
}

TEST_F(Replacing, AnotherWorldsBakeNeedsForceUnlessItIsDamaged) {
  const FileContents first = contents_of(folder.path() / "baked");
  folder.write("other.yaml", "world: other");
  output_of({"bake", "other.yaml", "-o", "own"});
  EXPECT_THAT(errors_of(1, {"bake", "other.yaml", "-o", "baked"}),
              testing::AllOf(HasSubstr("'w'"), HasSubstr("--force")));
  EXPECT_EQ(contents_of(folder.path() / "baked"), first);
  output_of({"bake", "other.yaml", "-o", "baked", "--force"});
  EXPECT_EQ(contents_of(folder.path() / "baked"), contents_of(folder.path() / "own"));

  folder.write("baked/manifest.wbm", folder.read("baked/manifest.wbm").substr(0, 100));
  output_of({"bake", ".", "-o", "baked"});
  EXPECT_EQ(contents_of(folder.path() / "baked"), first);
}

TEST_F(Replacing, ABakeRemovesNoSourceThatHasABakedName) {
  const std::string source = "baked/0123456789abcdef.wbc";
  folder.write(source, "A source.");
  fs::create_symlink(source, folder.path() / "link");
  for (const std::string path : {source.c_str(), "link"}) {
    folder.write("world.yaml", "{world: w, resources: {r: {kind: raw, file: " + path + "}}}");
    expect_kept(source, {"bake", ".", "-o", "baked", "--force"});
  }
}

}  // namespace
}  // namespace worldbake::test
