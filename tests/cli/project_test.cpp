// What a bake may read. Each test has the world in `game/world`, and a private file above `game`.
#include <filesystem>

#include <fmt/format.h>

#include "tests/cli/command_line.hpp"

namespace worldbake::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class ProjectRule : public CommandLine {
 protected:
  ProjectRule() {
    folder.write("private.txt", "SECRET: [");
    folder.write("game/world/world.yaml", "world: w");
  }

  void make_checkout(const std::string& top = "game") const {
    folder.write(top + "/.git/config", "SECRET: [");
  }

  void link(const std::string& name, const std::string& target) const {
    fs::remove(folder.path() / name);
    fs::create_symlink(target, folder.path() / name);
  }

  void write_world(std::string_view rest) const {
    folder.write("game/world/world.yaml", fmt::format("world: w\n{}\n", rest));
  }

  void use_resource(std::string_view path, std::string_view kind = "raw") const {
    write_world(
        fmt::format("resources: {{r: {{kind: {}, file: '{}', resident: true}}}}", kind, path));
  }

  void use_map(std::string_view content) const {
    write_world("include: m.tmx");
    folder.write("game/world/m.tmx",
                 fmt::format(R"(<map orientation="orthogonal" width="1" height="1" tilewidth="1" )"
                             R"(tileheight="1">{}</map>)",
                             content));
  }

  void write_image(std::string_view name) const {
    using namespace std::string_view_literals;
    folder.write(name, "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\30\0abc"sv);
  }

  void write_gltf(std::string_view name, std::string_view buffer) const {
    folder.write(name, fmt::format(R"({{"asset": {{"version": "2.0"}},
      "buffers": [{{"uri": "{}", "byteLength": 36}}],
      "bufferViews": [{{"buffer": 0, "byteLength": 36}}],
      "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}}],
      "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
      "nodes": [{{"mesh": 0}}], "scenes": [{{"nodes": [0]}}]}})",
                                   buffer));
  }

  static Words bake_with(Words more = {}) {
    more.insert(more.begin(), {"bake", "game/world", "-o", "baked"});
    return more;
  }

  std::string expect_refusal(const Words& more = {}) const {
    std::string errors = errors_of(1, bake_with(more));
    EXPECT_THAT(errors, AllOf(HasSubstr("--allow"), Not(HasSubstr("SECRET"))));
    return errors;
  }

  std::string baked_resource(const Words& more = {}) const {
    output_of(bake_with(more));
    return output_of({"extract", "baked", "r", "-o", "-"});
  }

  const std::string corners =
      std::string(12, '\0') + std::string(12, '?') + std::string(8, '@') + std::string(4, '\0');
};

TEST_F(ProjectRule, NoPathOrLinkLeadsOutOfTheCheckoutOrToAHiddenFile) {
  make_checkout();
  folder.write("game/world/.env", "SECRET: [");
  folder.write("game-notes/a.txt", "SECRET: [");
  link("game/world/link.txt", "../../private.txt");
  link("game/world/config.txt", "../.git/config");
  link("game/world/up", "../..");
  for (const char* path : {"../../private.txt", "/../../private.txt", "../.git/config", ".env",
                           "../../game-notes/a.txt", "link.txt", "config.txt", "up/private.txt"}) {
    SCOPED_TRACE(path);
    use_resource(path);
    expect_refusal();
    write_world(fmt::format("include: {}", path));
    expect_refusal();
    write_world(
        fmt::format("types: {{T: {{fields: {{f: resource<raw>}}}}}}\n"
                    "objects: [{{type: T, fields: {{f: {}}}}}]",
                    path));
    expect_refusal();
  }
}

TEST_F(ProjectRule, AllOfTheCheckoutMayBeReadByAnyWay) {
  make_checkout(".");
  link("game/world/link.txt", "../../private.txt");
  const std::string detour = "../../../" + folder.path().filename().string() + "/private.txt";
  for (const std::string path : {"../../private.txt", "link.txt", detour.c_str()}) {
    use_resource(path);
    EXPECT_EQ(baked_resource(), "SECRET: [") << path;
  }
}

TEST_F(ProjectRule, AMessageTellsNothingOfWhatIsOutside) {
  make_checkout();
  link("game/world/link.txt", "../../private.txt");
  link("game/world/up", "../..");
  folder.write("game/world/.secret", "");
  folder.write("vault/plans.yaml", "");
  const auto messages = [&] {
    std::string all;
    for (const char* path : {"../../private.txt", "../../privat.txt", "../../PRIVATE.txt",
                             "link.txt", "UP/private.txt", "secret", "../../*", "../../vault/*",
                             "up/**", "u*/vault/*", "UP/*/*.yaml"}) {
      write_world(fmt::format("include: '{}'", path));
      all += errors_of(1, bake_with());
    }
    // A `**` follows no link to a folder above it, so this matches the root file alone.
    write_world("include: '**/*.yaml'");
    all += errors_of(0, bake_with());
    return all;
  };
  const std::string with_files = messages();
  write_world("include: '.*'");
  EXPECT_THAT(expect_refusal(), Not(HasSubstr("secret")));
  for (const char* name : {"private.txt", "vault", "game/world/.secret"}) {
    fs::remove_all(folder.path() / name);
  }
  EXPECT_EQ(messages(), with_files);
}

TEST_F(ProjectRule, AllowAddsAFolderButNotWhatIsHiddenInIt) {
  make_checkout();
  folder.write("game/.art/a.txt", "art");
  use_resource("../.art/a.txt");
  EXPECT_EQ(baked_resource({"--allow", "game/world", "--allow", "game/.art"}), "art");
  expect_refusal({"--allow", "."});
  use_resource("../../private.txt");
  EXPECT_EQ(baked_resource({"--allow", "."}), "SECRET: [");
  output_of({"check", "--allow", ".", "game/world"});
  output_of({"gen", "cpp", "--allow", ".", "game/world", "-o", "-"});
  output_of({"gen", "json-schema", "--allow", ".", "game/world", "-o", "-"});
  EXPECT_THAT(errors_of(2, bake_with({"--allow", "nowhere"})), HasSubstr("'nowhere'"));
}

TEST_F(ProjectRule, APathOnTheCommandLineIsAllowed) {
  make_checkout();
  folder.write("game/.made/world.yaml", "{world: w, include: more.yaml}");
  folder.write("game/.made/more.yaml", "{}");
  output_of({"check", "game/.made"});
  output_of({"check", "game/.made/world.yaml"});

  folder.write("elsewhere.yaml", "world: SECRET");
  link("game/world/world.yaml", "../../elsewhere.yaml");
  EXPECT_THAT(output_of({"check", "game/world/world.yaml"}), HasSubstr("SECRET"));
  expect_refusal();
}

TEST_F(ProjectRule, ARebakeRefusesWhatACleanBakeWould) {
  make_checkout();
  write_world("include: a.yaml\ntypes: {T: {fields: {f: resource<raw>}}}");
  folder.write("game/world/a.yaml", "objects: [{type: T, fields: {f: link.txt}}]");
  folder.write("game/same.txt", "SECRET: [");
  link("game/world/link.txt", "../same.txt");
  output_of(bake_with());
  link("game/world/link.txt", "../../private.txt");
  expect_refusal();
  output_of(bake_with({"--allow", "."}));
  expect_refusal();
}

TEST_F(ProjectRule, ACachedMeshIsRefusedOnceItsBufferLeadsOutside) {
  make_checkout();
  use_resource("m.gltf", "mesh");
  write_gltf("game/world/m.gltf", "m.bin");
  folder.write("game/world/m.bin", corners);
  folder.write("m.bin", corners);
  output_of(bake_with());
  link("game/world/m.bin", "../../m.bin");
  expect_refusal();
}

TEST_F(ProjectRule, ASubmoduleBelongsToTheOuterCheckoutAndNothingElseDoes) {
  make_checkout(".");
  use_resource("../../private.txt");
  folder.write("game/.git", "gitdir: ../.git/modules/game\n");
  EXPECT_EQ(baked_resource(), "SECRET: [");

  folder.write("game/.git", "gitdir: ../.git/modules/game/worktrees/game\n");
  folder.write(".git/modules/game/worktrees/game/commondir", "../..\n");
  expect_refusal();

  fs::remove(folder.path() / "game/.git");
  make_checkout();
  expect_refusal();
  folder.write(".gitmodules", "[submodule \"game\"]\n\tpath = game\n");
  EXPECT_EQ(baked_resource(), "SECRET: [");
}

TEST_F(ProjectRule, OtherVersionControlSystemsHaveCheckoutsToo) {
  use_resource("../../private.txt");
  expect_refusal();
  for (const std::string mark : {".hg", ".svn", ".jj", ".plastic", "_darcs"}) {
    folder.write(mark + "/file", "SECRET");
    use_resource("../../private.txt");
    EXPECT_EQ(baked_resource(), "SECRET: [") << mark;
    use_resource("../../" + mark + "/file");
    expect_refusal();
    fs::remove_all(folder.path() / mark);
  }
}

TEST_F(ProjectRule, OnlyWithNoCheckoutMayArtLieAnywhere) {
  write_image("art/a.tga");
  write_gltf("art/m.gltf", "m.bin");
  folder.write("art/m.bin", corners);
  folder.write(
      "art/s.tsx",
      R"(<tileset name="s" tilewidth="1" tileheight="1"><image source="a.tga"/></tileset>)");
  folder.write("art/t.tx", R"(<template><object name="t"/></template>)");
  for (const int exit_code : {0, 1}) {
    const auto said = exit_code == 0 ? testing::Matcher<std::string>("") : HasSubstr("--allow");
    use_resource("../../art/a.tga", "texture");
    EXPECT_THAT(errors_of(exit_code, bake_with()), said);
    use_resource("../../art/m.gltf#0", "mesh");
    EXPECT_THAT(errors_of(exit_code, bake_with()), said);
    for (const char* content :
         {R"(<tileset firstgid="1" source="../../art/s.tsx"/>)",
          R"(<objectgroup><object id="1" template="../../art/t.tx"/></objectgroup>)",
          R"(<imagelayer name="i"><image source="../../art/a.tga"/></imagelayer>)"}) {
      use_map(content);
      EXPECT_THAT(errors_of(exit_code, bake_with()), said) << content;
    }
    make_checkout();
  }
}

TEST_F(ProjectRule, WithNoCheckoutNoOtherFileCanPassForArt) {
  folder.write("game/beside.txt", "beside");
  use_resource("../beside.txt");
  EXPECT_EQ(baked_resource(), "beside");

  folder.write("key.json", R"({"type": "SECRET", "and": "more than 36 bytes"})");
  link("game/world/key.obj", "../../key.json");
  use_resource("key.obj", "mesh");
  expect_refusal();
  write_gltf("game/world/m.gltf", "../../key.json");
  use_resource("m.gltf", "mesh");
  expect_refusal();
  link("game/world/key.tsx", "../../key.json");
  use_map(R"(<tileset firstgid="1" source="key.tsx"/>)");
  expect_refusal();
  link("game/world/key.tiled-project", "../../private.txt");
  use_map("");
  expect_refusal();
}

TEST_F(ProjectRule, AnEditorsWorldCannotTakeInAMapFromOutside) {
  make_checkout();
  write_world("include: w.world");
  link("game/world/m_0_0.tmx", "../../private.txt");
  folder.write("game/world/w.world", R"({"maps": [{"fileName": "m_0_0.tmx"}]})");
  expect_refusal();
  folder.write("game/world/w.world", R"json({"patterns": [{"regexp": "m_(\\d)_(\\d)"}]})json");
  expect_refusal();
}

TEST_F(ProjectRule, AnInferredFileThatLeadsOutsideIsNullWithAWarning) {
  use_map(R"(<objectgroup><object id="1" type="Sign"><properties>
    <property name="text" type="file" value="../../private.txt"/></properties></object></objectgroup>)");
  EXPECT_THAT(errors_of(0, bake_with()), AllOf(HasSubstr("warning"), HasSubstr("--allow")));
  const nlohmann::json dump = json_of({"dump", "baked", "--type", "Sign"});
  EXPECT_EQ(dump["objects"][0]["fields"].at("text"), nullptr);
  EXPECT_EQ(dump["resources"].size(), 0U);
}

TEST_F(ProjectRule, TheSearchForATiledProjectStopsAtTheTopOfTheCheckout) {
  use_map(R"(<objectgroup><object id="1" type="Door"/></objectgroup>)");
  folder.write("other.tiled-project", R"({"propertyTypes": [{"name": "Door", "type": "class",
    "members": [{"name": "hp", "type": "int", "value": 777}]}]})");
  const auto fields = [&](const Words& more = {}) {
    output_of(bake_with(more));
    return json_of({"dump", "baked", "--type", "Door"})["objects"][0]["fields"];
  };
  EXPECT_EQ(fields().value("hp", 0), 777);
  make_checkout();
  EXPECT_EQ(fields().value("hp", 0), 0);
  EXPECT_EQ(fields({"--allow", "."}).value("hp", 0), 0);
  fs::rename(folder.path() / "other.tiled-project", folder.path() / "game/own.tiled-project");
  EXPECT_EQ(fields().value("hp", 0), 777);
}

TEST_F(ProjectRule, OtherFilesOnTheWayToATiledProjectCauseNoRebake) {
  use_map("");
  output_of(bake_with());
  for (const char* name : {"notes.txt", "game/notes.txt", "game/world/notes.txt"}) {
    folder.write(name, "");
    EXPECT_EQ(json_of(bake_with({"--json"}))["sources_parsed"], 0) << name;
  }
}

TEST_F(ProjectRule, AGitLfsPointerIsNeitherARawResourceNorABuffer) {
  folder.write("game/world/m.bin", "version https://git-lfs.github.com/spec/v1\nsize 48213\n");
  use_resource("m.bin");
  EXPECT_THAT(errors_of(1, bake_with()), HasSubstr("git lfs pull"));
  write_gltf("game/world/m.gltf", "m.bin");
  use_resource("m.gltf", "mesh");
  EXPECT_THAT(errors_of(1, bake_with()), HasSubstr("git lfs pull"));
}

}  // namespace
}  // namespace worldbake::test
